import { UserError } from '../../engine/errors.ts'
import type { Evaluation } from '../../engine/evaluation/cross-validate.ts'
import type { LogEvent } from '../../engine/labels/events.ts'
import { assignmentOf, statusOf } from '../../engine/labels/page-state.ts'
import type { Workspace } from './workspace.ts'

/** Whether the window must show no prediction for this page. Finishing it changes nothing, since it can be relabelled. */
export function isBlindPage(workspace: Workspace, id: string): boolean {
  return workspace.preferences.blind || workspace.history.isAssignedBlind(id)
}

export function refuseBlindPage(workspace: Workspace, id: string): void {
  if (isBlindPage(workspace, id))
    throw new UserError('You are labelling this page blind, and this view would give the predictions away.')
}

/** For a page that is fetched afresh, and whose predictions are much those of the workspace's copy. */
export function refuseBlindAddress(workspace: Workspace, url: string): void {
  for (const record of workspace.store.records.values())
    if (record.url === url && !workspace.history.isRemoved(record.id)) refuseBlindPage(workspace, record.id)
}

/** Whether a labeller may not yet compare a page's labels with the others'. */
export function isWithheld(workspace: Workspace, id: string, viewer: string): boolean {
  return workspace.preferences.blind || awaitsBlindLabels(workspace, id, viewer)
}

/** Whether a page is assigned to a labeller to be labelled blind, and they have yet to finish it. */
export function awaitsBlindLabels(workspace: Workspace, id: string, viewer: string): boolean {
  if (!workspace.history.isAssignedBlind(id)) return false
  const events = workspace.eventsOn(id)
  return assignmentOf(events).to.includes(viewer) && ['new', 'started'].includes(statusOf(events, viewer))
}

/** A mistake gives away both a prediction and a label. The scores still count them. */
export function dropBlindMistakes(workspace: Workspace, { sets }: Evaluation): void {
  for (const board of sets.flatMap(({ blocks }) => Object.values(blocks?.methods ?? {})))
    board.mistakes = board.mistakes.filter(({ page }) => !isBlindPage(workspace, page))
}

/** Leaves out all that an edit does to a page that is assigned blind, if it accepts anything there. */
export function withoutBlindAcceptances({ history }: Workspace, events: LogEvent[]): LogEvent[] {
  const accepting = events.flatMap((event) =>
    (event.type === 'label' && event.origin === 'accepted') || (event.type === 'status' && event.via) ? event.page : [],
  )
  const barred = new Set(accepting.filter((page) => history.isAssignedBlind(page)))
  return events.filter((event) => !('page' in event && barred.has(event.page)))
}
