import { statusOf } from '../../../engine/labels/page-state.ts'
import { hashOf } from '../../hash.ts'
import { awaitsBlindLabels } from '../../workspace/blind.ts'
import type { PageRecord } from '../../workspace/page-store.ts'
import type { Workspace } from '../../workspace/workspace.ts'

/** So many of the pages that were edited last come before all others. */
const RECENT_PAGES = 40

/**
 * Whether a person has finished the page, or brought its labels in by an import. A page that the user has still to
 * label blind is not, or its site's other pages would show what colleagues said of it.
 */
export function isFinished(workspace: Workspace, id: string, user: string): boolean {
  const { history } = workspace
  if (history.isRemoved(id) || awaitsBlindLabels(workspace, id, user)) return false
  const events = workspace.eventsOn(id).filter(({ labeller }) => labeller.kind === 'person')

  if (events.some((event) => event.type === 'label' && event.origin === 'imported')) return true
  const people = new Set(events.map(({ labeller }) => labeller.name))
  return [...people].some((name) => statusOf(events, name) === 'done')
}

export interface EditedPage {
  record: PageRecord
  /** Changes whenever its labels may have. */
  stamp: string
  /** Of its last edit. */
  time: string
}

/**
 * The order in which to take pages when not all can be learned from: the latest, then one of each site in turn. It
 * reads no page's events, and one more page hardly changes it.
 */
export function editedPages(workspace: Workspace): EditedPage[] {
  const { history } = workspace
  const pages = workspace.pages().flatMap((record) => {
    const edits = history.editsOn(record.id)
    const stamp = hashOf([record.capture, ...edits.map((edit) => edit.id + history.authorOf(edit).name)].join(), 16)
    return edits.length ? { record, stamp, time: edits[edits.length - 1].time } : []
  })
  pages.sort((a, b) => Date.parse(b.time) - Date.parse(a.time))
  const taken = new Map<string, number>()
  const older = pages
    .slice(RECENT_PAGES)
    // An id is a hash, so this is a fixed shuffle.
    .sort((a, b) => (a.record.id < b.record.id ? -1 : 1))
    .map((page) => {
      const turn = taken.get(page.record.site) ?? 0
      taken.set(page.record.site, turn + 1)
      return { page, turn }
    })
    .sort((a, b) => a.turn - b.turn)
  return [...pages.slice(0, RECENT_PAGES), ...older.map(({ page }) => page)]
}
