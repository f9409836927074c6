import type { MouseEvent } from 'react'
import { partsAlike, type Selection, spanOf, step, toggled, widen } from '../../../engine/assist/selection.ts'
import type { Sheet } from '../../../engine/assist/sheet.ts'
import type { SegmentedPage } from '../../../engine/segment/blocks.ts'
import { session, useSession } from './session.ts'
import { isShown } from './view-options.ts'

/** `to` gives the new selection, or the reason why there is none. */
export function move(to: (segmented: SegmentedPage, selection: Selection, sheet: Sheet) => Selection | string): void {
  const sheet = session.current?.sheet
  const next = sheet && to(sheet.segmented, useSession.getState().reach, sheet)
  if (typeof next === 'string') session.hint(next)
  else if (next) session.choose(next)
}

export function stepBy(by: 1 | -1): void {
  move((segmented, selection, { verdicts }) => step(segmented, selection, by, (block) => isShown(verdicts[block])))
}

/** The next of some parts in the page's order, and after the last, the first. */
function after(parts: Selection[], { blocks }: Selection): Selection | undefined {
  return parts.find(({ focus }) => focus > (blocks.at(-1) ?? -1)) ?? parts[0]
}

export function nextSuggestion(): void {
  move((segmented, selection, { verdicts }) => {
    const suggested = verdicts.map((verdict) =>
      verdict.kind === 'suggestion' && isShown(verdict) ? verdict.category : undefined,
    )
    return after(partsAlike(segmented, suggested), selection) ?? 'Nothing is suggested on this page.'
  })
}

/** The questions that were looked at. Every correction sorts the rest again, so a place in their order would not do. */
let asked: { on?: SegmentedPage; parts: Selection[] } = { parts: [] }

export function nextQuestion(): void {
  move((segmented, selection, { questions, verdicts }) => {
    if (asked.on !== segmented) asked = { on: segmented, parts: [] }
    const open = questions.filter(({ focus }) => isShown(verdicts[focus]))
    const blind = session.current?.history.blind
    const seen = new Set(asked.parts.flatMap(({ blocks }) => blocks))
    const unknown = open.filter(({ focus }) => !verdicts[focus].doubtful)
    const next = open.find(({ focus }) => verdicts[focus].doubtful && !seen.has(focus)) ?? after(unknown, selection)
    asked.parts = next ? [...asked.parts, next] : []
    if (next) return next
    if (blind) return 'Every block has a label. Press Enter to finish the page.'
    return `${open.length ? 'You have seen every doubtful block' : 'No block is in doubt'}. Press Enter to accept the rest.`
  })
}

export function previousQuestion(): void {
  move((segmented, selection) => {
    if (asked.on !== segmented) return selection
    if (asked.parts.length > 1 && asked.parts.at(-1) === selection) asked.parts.pop()
    return asked.parts.at(-1) ?? selection
  })
}

/** Shift reaches from the focus to the target, Ctrl or ⌘ adds or removes it, and each further click widens. */
export function clicked(
  segmented: SegmentedPage,
  selection: Selection,
  target: Selection,
  event: MouseEvent,
): Selection {
  const { focus } = selection
  if (event.ctrlKey || event.metaKey) return toggled(selection, target.blocks)
  if (event.shiftKey && focus >= 0)
    return spanOf(focus, target.focus < focus ? target.blocks[0] : Math.max(focus, target.blocks.at(-1) ?? 0))
  return event.detail > 1 && selection.blocks.includes(target.focus) ? widen(segmented, selection) : target
}
