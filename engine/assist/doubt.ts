import type { Ranking } from '../graph/graph.ts'
import { sum } from '../numbers.ts'
import type { ByCategory } from '../scheme/categories.ts'
import { CATEGORIES } from '../scheme/paper-scheme.ts'
import type { SegmentedPage } from '../segment/blocks.ts'
import { partsAlike, type Selection } from './selection.ts'

/** As when the best category has 80% and the next 20%. */
const DOUBTFUL = 0.4

/** From 0, where one category has all the score, to 1, where the best two are level. */
function blockDoubt(scores: ByCategory<number>): number {
  const sorted = Object.values(scores).sort((a, b) => b - a)
  const total = sum(sorted)
  return total > 0 ? 1 - (sorted[0] - sorted[1]) / total : 1
}

/** The mean, so that a page is not first in the queue merely for being long. */
export function pageDoubt({ scores }: Ranking): number {
  return sum(scores.map(blockDoubt)) / (scores.length || 1)
}

/** By block id. The paper's ranks are no probabilities and always lie close, so its closest fifth is what is doubted. */
export function doubtsOf({ method, scores }: Ranking): number[] {
  const doubts = scores.map(blockDoubt)
  if (method !== 'paper') return doubts
  const cut = doubts.toSorted((a, b) => a - b)[Math.floor(0.8 * doubts.length)]
  return doubts.map((doubt) => (doubt >= cut ? DOUBTFUL + (1 - DOUBTFUL) * doubt : 0))
}

/** By block id; undefined for a block that needs no look, as it is labelled or hidden. */
type Open = readonly ({ scores: ByCategory<number>; doubt: number } | undefined)[]

function rivalsOf(scores: ByCategory<number>): string {
  return CATEGORIES.toSorted((a, b) => scores[b] - scores[a])
    .slice(0, 2)
    .sort()
    .join()
}

/** The doubtful blocks, least certain first. A region torn throughout between the same two is one question. */
export function doubtfulParts(segmented: SegmentedPage, open: Open): Selection[] {
  const rivals = open.map((each) => (each && each.doubt >= DOUBTFUL ? rivalsOf(each.scores) : undefined))
  const order = [...open.keys()].sort((a, b) => (open[b]?.doubt ?? 0) - (open[a]?.doubt ?? 0))
  return partsAlike(segmented, rivals, order)
}
