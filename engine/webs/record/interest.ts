import { type Address, addressOf, destinationsOf, elementsOf, type Hpt, type Interest } from '../hpt.ts'
import type { EntryPoint } from '../web.ts'

/** With β = 1 the paper's filter would never move, so the past weighs at most this much. */
const MAX_BETA = 0.8
/** What a session without a visit takes off a destination's recency. */
const RECENCY_STEP = 0.1

const rounded = (value: number): number => Math.round(value * 1000) / 1000

/** The paper's `t_new = t_old · β + τ · (1 − β)`, where β is the recency from before the visit. */
export function filterTime(timeSpent: number | undefined, seconds: number, recencyBefore: number): number {
  if (timeSpent === undefined) return rounded(seconds)
  const beta = Math.min(recencyBefore, MAX_BETA)
  return rounded(timeSpent * beta + seconds * (1 - beta))
}

export function setFrequencies(hpt: Hpt): void {
  const visited = elementsOf(hpt.root).filter(({ visits }) => visits)
  const total = visited.reduce((sum, { visits = 0 }) => sum + visits, 0)
  for (const element of visited) element.frequency = rounded((element.visits ?? 0) / total)
}

/** Counts a visit to an element of `hpt`, and returns its recency from before. */
export function noteVisit(hpt: Hpt, element: Interest): number {
  const before = element.recency ?? 0
  Object.assign(element, { isDestination: true, recency: 1, visits: (element.visits ?? 0) + 1 })
  setFrequencies(hpt)
  return before
}

/** At the end of a session, the destinations that it did not visit fade, and lapse at 0 unless they are pinned. */
export function decay({ templates }: EntryPoint, visited: Set<Address>): void {
  for (const hpt of templates) {
    for (const element of destinationsOf(hpt)) {
      if (visited.has(addressOf(hpt, element))) continue
      element.recency = Math.max(0, rounded((element.recency ?? 1) - RECENCY_STEP))
      if (!element.recency && !element.pinned) element.isDestination = false
    }
  }
}
