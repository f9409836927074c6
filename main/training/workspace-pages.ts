import { type TruthOptions, truthOf } from '../../engine/labels/truth.ts'
import { segmentPage } from '../../engine/segment/segment.ts'
import { type GoldNode, PAGE_WEIGHT } from '../../engine/training/labelled-page.ts'
import type { Workspace } from '../workspace/workspace.ts'
import type { PageReader } from './gold-folder.ts'

/** The pages of a workspace with the labels that count. The leaves of one block weigh 1 together. */
export function workspacePages(workspace: Workspace, options: TruthOptions): PageReader[] {
  const touched = workspace.pages().filter(({ id }) => workspace.eventsOn(id).length)
  return touched.map(({ id, title, url, source, site }) => async () => {
    const page = await workspace.readPage(id)
    const labels = truthOf(page, workspace.eventsOn(id), options)
    const blocks = segmentPage(page).blocks.filter(({ leaves }) => leaves.some((leaf) => labels.has(leaf)))
    const gold = blocks.flatMap(({ leaves }) =>
      leaves.flatMap((node): GoldNode[] => {
        const label = labels.get(node)
        return label
          ? [{ node, accepted: [label.category], weight: Math.min(1, PAGE_WEIGHT / blocks.length) / leaves.length }]
          : []
      }),
    )
    return gold.length
      ? { id, name: title || url || source, set: workspace.folder, site: site || id, page, gold }
      : undefined
  })
}
