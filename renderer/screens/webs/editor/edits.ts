import { clearInterest, elementById, type HptElement, setContains } from '../../../../engine/webs/hpt.ts'
import { setFrequencies } from '../../../../engine/webs/record/interest.ts'
import type { Draft } from './use-draft.ts'

export function editElement(draft: Draft, id: number, edit: (element: HptElement) => void): void {
  const hpt = structuredClone(draft.hpt)
  const element = elementById(hpt, id)
  if (!element) return
  const { visits } = element
  edit(element)
  if (element.visits !== visits) setFrequencies(hpt)
  setContains(hpt.root)
  draft.setHpt(hpt)
}

export function switchOn(element: HptElement): void {
  Object.assign(element, { isDestination: true, pinned: true, recency: 1 })
}

/** It keeps its name and interest. A recency of 0 would say that it had lapsed. */
export function switchOff(element: HptElement): void {
  Object.assign(element, { isDestination: false, pinned: undefined, recency: element.recency || undefined })
}

/** The element stays, as an ordinary part of the page's layout. */
export const removeDestination: (element: HptElement) => void = clearInterest
