import { type TruthOptions, truthOf } from '../../engine/labels/truth.ts'
import { segmentPage } from '../../engine/segment/segment.ts'
import { goldOf } from '../../engine/training/gold.ts'
import type { LabelledPage } from '../../engine/training/labelled-page.ts'
import type { PageRecord } from '../workspace/page-store.ts'
import type { Workspace } from '../workspace/workspace.ts'
import type { PageReader } from './gold-folder.ts'

const nameOf = ({ title, url, source }: PageRecord): string => title || url || source

/** A page with the labels that count; undefined if it has none. */
export async function workspacePage(
  workspace: Workspace,
  record: PageRecord,
  options: TruthOptions,
): Promise<LabelledPage | undefined> {
  const { id, site } = record
  const { scheme } = workspace
  const page = await workspace.readPage(id)
  const gold = goldOf(segmentPage(page, scheme), truthOf(page, workspace.eventsOn(id), options), scheme)
  return gold.length ? { id, name: nameOf(record), set: workspace.folder, site: site || id, page, gold } : undefined
}

/** Those that somebody has labelled, whether or not the labels count. */
export function pagesWithLabels(workspace: Workspace): { page: string; name: string }[] {
  return workspace
    .pages()
    .filter(({ id }) => workspace.eventsOn(id).some(({ type }) => type === 'label' || type === 'settle'))
    .map((record) => ({ page: record.id, name: nameOf(record) }))
}

export function workspacePages(workspace: Workspace, options: TruthOptions): PageReader[] {
  const touched = workspace.pages().filter(({ id }) => workspace.eventsOn(id).length)
  return touched.map((record) => () => workspacePage(workspace, record, options))
}
