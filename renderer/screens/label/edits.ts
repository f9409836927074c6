import { bannerAround } from '../../../engine/assist/banner.ts'
import { type Groups, mergeGroups, splitGroups } from '../../../engine/assist/regroup.ts'
import { leavesOfBlocks, NOTHING, nodesOfBlocks } from '../../../engine/assist/selection.ts'
import type { Verdict } from '../../../engine/assist/sheet.ts'
import { UserError } from '../../../engine/errors.ts'
import { anchorOf } from '../../../engine/labels/anchors.ts'
import type { Edit, PageEvent } from '../../../engine/labels/events.ts'
import { acceptEvents, finishEvent, labelEvents } from '../../../engine/labels/label-events.ts'
import { flagsOf, statusOf, unaskedOf } from '../../../engine/labels/page-state.ts'
import { type Category, LEFT_OUT, NONE } from '../../../engine/scheme/categories.ts'
import { count } from '../../../engine/wording.ts'
import { show, useShell } from '../../shell/state.ts'
import { toast } from '../../ui/toasts.tsx'
import type { Way } from './outbox.ts'
import { choose, currentPage, hint, type OpenPage, outbox, rankAgain, useSession } from './session.ts'
import { goTo } from './trail.ts'
import { hasCategory, isShown } from './view-options.ts'

/** One step of undo. */
function record({ history: { labeller } }: OpenPage, events: PageEvent[]): void {
  if (!events.length) return
  hint(undefined)
  outbox.post(labeller, events)
}

function edit(eventsOf: (open: OpenPage, id: string, blocks: number[]) => PageEvent[]): void {
  const open = seenPage()
  if (open) record(open, eventsOf(open, open.contents.record.id, useSession.getState().selection.blocks))
}

function seenPage(): OpenPage | undefined {
  return useSession.getState().unseen ? undefined : currentPage()
}

/** Records an edit whose effect is out of sight, and tells of it with an Undo of its own. */
export function recordElsewhere({ history: { labeller } }: OpenPage, events: PageEvent[], message: string): void {
  const id = outbox.post(labeller, events)
  toast(message, { label: 'Undo', run: () => outbox.inTurn(() => outbox.revert(id)) })
}

export const SELECT_FIRST = 'Select a block first: click one, or press N for the next that needs a look.'

/** Null clears. */
export function label(category: Category | null): void {
  edit(({ sheet: { segmented, labels } }, id, blocks) => {
    if (!blocks.length) hint(SELECT_FIRST)
    const isSo = (leaf: number): boolean =>
      category ? labels.get(leaf)?.category === category && labels.get(leaf)?.origin === 'given' : !labels.has(leaf)
    if (leavesOfBlocks(segmented, blocks).every(isSo)) return []
    return labelEvents(id, segmented.page, nodesOfBlocks(segmented, blocks), category)
  })
}

function acceptances(
  { contents, sheet, advice }: OpenPage,
  categoryFor: (verdict: Verdict, block: number) => Category | undefined,
): PageEvent[] {
  if (!advice) return []
  return acceptEvents(contents.record.id, sheet.segmented, sheet.verdicts.map(categoryFor), sheet.labels, advice.via)
}

export function acceptSelection(): void {
  edit((open, _, blocks) => {
    const selected = new Set(blocks)
    if (!blocks.some((block) => open.sheet.verdicts[block].kind)) hint('Nothing is predicted here. Give it a category.')
    return acceptances(open, ({ category }, block) => (selected.has(block) ? category : undefined))
  })
}

/** Whether finishing the page would say what the log says already. */
function isFinished({ events, history: { labeller }, scheme }: OpenPage): boolean {
  const last = events.filter((event) => event.type === 'status').findLast((event) => event.labeller.name === labeller)
  return (
    last?.status === 'done' && Boolean(last.sparse) === scheme.sparse && !unaskedOf(events, labeller, scheme).length
  )
}

function leave(open: OpenPage, events: PageEvent[]): void {
  record(open, events)
  if (goTo('next to do')) useSession.setState({ unseen: true })
  else toast('No other page is left to label.', { label: 'Pages', run: () => show({ screen: 'pages' }) })
}

/** Marks the page as done and goes on. With `accept`, whatever is shown on unlabelled blocks becomes their label. */
export async function finish(accept: boolean): Promise<void> {
  const seen = seenPage()
  // Predictions that have not been on the screen yet cannot have been reviewed.
  if (accept && !seen?.advice) return hint('Nothing is predicted yet. D finishes the page with your own labels.')
  if (!seen) return
  await rankAgain()
  const open = currentPage()
  if (open?.contents !== seen.contents) return
  const { scheme, sheet, advice } = open
  if (accept && !scheme.sparse && sheet.verdicts.length && !sheet.verdicts.some(({ kind }) => kind))
    return hint('There is nothing to accept yet. Label a block, or press S to skip the page.')
  const categoryFor = (verdict: Verdict): Category | undefined => {
    if (verdict.category === NONE) return undefined
    // Left unlabelled, a prediction that was out of sight would pass for a negative.
    if (!isShown(verdict)) return scheme.sparse && hasCategory(verdict) ? LEFT_OUT : undefined
    return accept ? verdict.category : undefined
  }
  const events = acceptances(open, categoryFor)
  const done = finishEvent(open.contents.record.id, scheme, accept ? advice?.via : undefined)
  leave(open, events.length || !isFinished(open) ? [...events, done] : [])
  const spared = sheet.verdicts.filter((verdict) => !verdict.label && !isShown(verdict) && hasCategory(verdict)).length
  const unknown = sheet.verdicts.filter(({ kind }) => !kind).length
  if (spared && scheme.sparse) toast(`Left out ${count(spared, 'hidden prediction')} on that page.`)
  else if (accept && spared) toast(`Left ${count(spared, 'hidden block')} on that page unlabelled.`)
  else if (accept && unknown) toast(`Left ${count(unknown, 'block')} on that page unlabelled, with nothing predicted.`)
}

export function skip(): void {
  const open = seenPage()
  if (!open) return
  const isNew = statusOf(open.events, open.history.labeller) !== 'skipped'
  leave(open, isNew ? [{ type: 'status', page: open.contents.record.id, status: 'skipped' }] : [])
}

/** A null note takes the flag down. A flag that is up keeps its block, unless it is to point at the selection. */
export function flag(note: string | null, atSelection: boolean): void {
  edit(({ sheet: { segmented }, events, history }, page, blocks) => {
    if (note === null) return [{ type: 'flag', page, note }]
    const own = flagsOf(events).find(({ labeller }) => labeller === history.labeller)
    const [node] = atSelection ? nodesOfBlocks(segmented, blocks) : []
    return [{ type: 'flag', page, note, anchor: node === undefined ? own?.anchor : anchorOf(segmented.page, node) }]
  })
}

/** Takes the gold off the selection. The labellers' own labels count there again. */
export function reopen(): void {
  edit(({ sheet: { segmented, verdicts } }, page, blocks) => {
    const settled = blocks.filter((block) => verdicts[block].gold)
    const anchors = nodesOfBlocks(segmented, settled).map((node) => anchorOf(segmented.page, node))
    return anchors.map((anchor) => ({ type: 'settle', page, anchor, category: null }))
  })
}

function group(groupsOf: (open: OpenPage, blocks: number[]) => Groups): void {
  try {
    edit((open, page, blocks) => [{ type: 'group', page, groups: groupsOf(open, blocks) }])
  } catch (error) {
    if (!(error instanceof UserError)) throw error
    hint(error.message)
  }
}

export const merge = (): void => group(({ sheet }, blocks) => mergeGroups(sheet.segmented, blocks))

export const split = (): void =>
  group(({ contents, sheet }, blocks) => splitGroups(contents.segmented, sheet.segmented, blocks))

export function hide(): void {
  edit(({ sheet: { segmented } }, page, blocks) => {
    if (!blocks.length) return []
    const banner = bannerAround(segmented.page, nodesOfBlocks(segmented, blocks)[0])
    if (!banner.length) hint('This lies in the flow of the page, so it covers nothing.')
    else choose(NOTHING)
    return banner.map((node) => ({ type: 'hide', page, anchor: anchorOf(segmented.page, node), hidden: true }))
  })
}

export function unhide(): void {
  edit(({ sheet }, page) =>
    sheet.hidden.map((node) => ({ type: 'hide', page, anchor: anchorOf(sheet.segmented.page, node), hidden: false })),
  )
}

/** Goes to where an undo or a redo has acted, and tells of what cannot be seen there. */
function showEdit(changed: Pick<Edit, 'events'>, way: Way): void {
  const verb = way === 'undo' ? 'Undid' : 'Redid'
  const pages = [...new Set(changed.events.flatMap((event) => ('page' in event ? event.page : [])))]
  const [first] = changed.events
  if (first.type === 'remove' && first.successor) {
    toast(`${verb} the unfolding.`)
    show({ pageId: way === 'undo' ? first.page : first.successor })
  } else if (first.type === 'remove')
    toast(`${verb} the ${first.removed ? 'removal' : 'return'} of ${count(pages.length, 'page')}.`)
  else if (first.type === 'label' && first.via?.startsWith('page '))
    toast(`${verb} a correction on ${count(pages.length, 'other page')}.`)
  else {
    if (first.type === 'settle') toast(`${verb} the settling of a disagreement.`)
    else if (pages[0] !== useShell.getState().pageId)
      toast(`Came back to this page, and ${verb.toLowerCase()} its last edit.`)
    if (pages[0] !== useShell.getState().pageId) useSession.setState({ unseen: true })
    const nodes = changed.events.flatMap((event) => ('anchor' in event && event.anchor ? [event.anchor.node] : []))
    show({
      pageId: pages[0],
      nodes: nodes.length && !changed.events.some(({ type }) => type === 'status') ? nodes : undefined,
    })
  }
}

export async function travel(way: Way): Promise<void> {
  const changed = await outbox.travel(way)
  if (changed) showEdit(changed, way)
  else hint(`There is nothing to ${way}.`)
}
