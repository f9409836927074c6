import type { HptElement, HptRegion } from '../hpt.ts'
import { Matcher } from './confidence.ts'

/** Two regions match from this confidence on: equal attributes alone are enough, as is equal content. */
const REGION_MATCH = 0.4
/** How far from its expected place among its siblings an element is looked for. */
const REACH = 12

interface Pair {
  old: HptElement
  now: HptElement
  confidence: number
}

/** Pairs the children of two regions, the surest first. Of equals, those at the same place go together. */
export function matchChildren(matcher: Matcher, olds: HptElement[], nows: HptElement[]): Pair[] {
  const pairs: (Pair & { order: number })[] = []
  olds.forEach((old, at) => {
    const fromEnd = at + nows.length - olds.length
    const places = new Set(
      [at, fromEnd].flatMap((middle) => Array.from({ length: 2 * REACH + 1 }, (_, k) => middle - REACH + k)),
    )
    for (const place of places) {
      const now = nows[place]
      if (!now || (old.kind === 'region') !== (now.kind === 'region')) continue
      if (old.kind === 'region' && matcher.matchAttributes(old, now as HptRegion) === 0) continue
      const confidence = matcher.match(old, now)
      if (confidence >= REGION_MATCH)
        pairs.push({ old, now, confidence, order: confidence - Math.abs(place - at) / 1000 })
    }
  })
  const taken = new Set<HptElement>()
  return pairs
    .sort((a, b) => b.order - a.order)
    .filter(({ old, now }) => !taken.has(old) && !taken.has(now) && taken.add(old).add(now))
}

/**
 * The paper's `templateMatch`: for each element of the template, the same element of today's page, if it has one.
 * Content that matches nothing is paired with unmatched content at the same place, which is how a change is seen.
 */
export function templateMatch(
  oldRoot: HptElement,
  nowRoot: HptRegion,
  leaveOut?: Set<HptElement>,
): Map<HptElement, HptElement> {
  const matcher = new Matcher()
  const matches = new Map<HptElement, HptElement>()
  const taken = new Set<HptElement>()
  const pair = (old: HptElement, now: HptElement): void => {
    matches.set(old, now)
    taken.add(now)
    if (old.kind !== 'region' || now.kind !== 'region') return
    const [olds, nows] = [old, now].map(({ children }) => children.filter((child) => !leaveOut?.has(child)))
    for (const found of matchChildren(matcher, olds, nows)) pair(found.old, found.now)
    olds.forEach((child, at) => {
      const other = nows[at]
      if (child.kind !== 'region' && other && other.kind !== 'region' && !matches.has(child) && !taken.has(other))
        pair(child, other)
    })
  }
  pair(oldRoot, nowRoot)
  return matches
}
