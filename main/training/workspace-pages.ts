import { goldOf } from '../../engine/labels/gold.ts'
import { type TruthOptions, truthOf } from '../../engine/labels/truth.ts'
import { segmentPage } from '../../engine/segment/segment.ts'
import type { Workspace } from '../workspace/workspace.ts'
import type { PageReader } from './gold-folder.ts'

/** The pages of a workspace with the labels that count. */
export function workspacePages(workspace: Workspace, options: TruthOptions): PageReader[] {
  const { scheme } = workspace
  const touched = workspace.pages().filter(({ id }) => workspace.eventsOn(id).length)
  return touched.map(({ id, title, url, source, site }) => async () => {
    const page = await workspace.readPage(id)
    const gold = goldOf(segmentPage(page, scheme), truthOf(page, workspace.eventsOn(id), options), scheme)
    return gold.length
      ? { id, name: title || url || source, set: workspace.folder, site: site || id, page, gold }
      : undefined
  })
}
