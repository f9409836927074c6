import { randomUUID } from 'node:crypto'
import { carriedEvents } from '../../engine/assist/unfold.ts'
import type { PageEvent } from '../../engine/labels/events.ts'
import { assignmentOf } from '../../engine/labels/page-state.ts'
import { viewportOf } from '../../engine/page/page.ts'
import { leavesOf } from '../../engine/page/tree.ts'
import type { Capturer } from '../browser/capturer.ts'
import { unfoldSnapshot } from '../browser/unfold.ts'
import type { Workspace } from './workspace.ts'

export interface Unfolded {
  /** The page that has taken the other's place. */
  id: string
  /** Those that it has gained. */
  leaves: number[]
}

/**
 * Labels count a capture's leaves, so a capture never changes. An unfolded one takes its place instead, with all that
 * was said of it, in one edit that can be undone. Undefined if nothing is folded.
 */
export async function unfoldPage(
  workspace: Workspace,
  capturer: Capturer,
  folded: string,
  near?: number,
): Promise<Unfolded | undefined> {
  const before = await workspace.readSnapshot(folded)
  const after = await capturer.withSavedTab((tab) => unfoldSnapshot(tab, before, near), viewportOf(before.page))
  if (!after) return undefined
  const options = { source: workspace.page(folded).source, keepDuplicate: true, keepRemoved: true }
  const { record, duplicate } = await workspace.addPage(after, options)
  const { id } = record
  const leaves = leavesOf(after.page, 0).filter((leaf) => !before.page.nodes[leaf].leaf)
  // Someone was quicker, and their labels on it must stand.
  if (duplicate && !workspace.history.isRemoved(id)) return { id, leaves }
  const { predictions, scheme } = workspace
  for (const [name, outside] of await predictions.readAll(folded, scheme))
    await predictions.write(name, id, outside, scheme)
  // Being an assignment, this edit is never undone, so it is the state that undoing the next one returns to.
  await workspace.record([
    { type: 'remove', page: id, removed: true, successor: folded },
    { type: 'assign', page: id, ...assignmentOf(workspace.eventsOn(folded)) },
  ])
  // By id, so that the labels of a retired or merged category can still be had back.
  const carried = carriedEvents(workspace.history.eventsOn(folded), before.page, after.page, id)
  const events: PageEvent[] = [
    { type: 'remove', page: folded, removed: true, successor: id },
    { type: 'remove', page: id, removed: false },
    ...carried,
  ]
  const { labeller, history } = workspace
  await workspace.adopt([
    { id: randomUUID(), time: history.timeFor(labeller.name, events, Date.now()), labeller, events },
  ])
  return { id, leaves }
}
