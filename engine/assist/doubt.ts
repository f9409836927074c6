import type { Ranking } from '../graph/graph.ts'
import { methodNamed } from '../methods/rank.ts'
import { sum } from '../numbers.ts'
import { type ByCategory, NONE } from '../scheme/categories.ts'
import type { Scheme } from '../scheme/scheme.ts'
import type { SegmentedPage } from '../segment/blocks.ts'
import { partsAlike, type Selection } from './selection.ts'

/** As when the best category has 80% and the next 20%. */
const DOUBTFUL = 0.4

/** From 0, where one category has all the score, to 1, where the best two are level. */
function blockDoubt(scores: ByCategory<number>): number {
  const sorted = Object.values(scores).sort((a, b) => b - a)
  const total = sum(sorted)
  return total > 0 ? 1 - (sorted[0] - (sorted[1] ?? 0)) / total : 1
}

/**
 * The mean, so that a page is not first in the queue merely for being long. Under a sparse scheme it is that of the
 * most doubtful blocks, one for each category, and under another a block without a prediction is wholly in doubt.
 */
export function pageDoubt({ categories, scores }: Ranking, scheme: Scheme): number {
  const doubts = scores.map((own, block) => (categories[block] === NONE && !scheme.sparse ? 1 : blockDoubt(own)))
  const counted = scheme.sparse ? doubts.sort((a, b) => b - a).slice(0, scheme.categories.length) : doubts
  return sum(counted) / (counted.length || 1)
}

/** By block id. Scores that are no probabilities always lie close, so there the closest fifth is what is doubted. */
export function doubtsOf({ method, scores }: Ranking): number[] {
  const doubts = scores.map(blockDoubt)
  if (methodNamed(method).offers.probabilities) return doubts
  const cut = doubts.toSorted((a, b) => a - b)[Math.floor(0.8 * doubts.length)]
  return doubts.map((doubt) => (doubt >= cut ? DOUBTFUL + (1 - DOUBTFUL) * doubt : 0))
}

/** By block id; undefined for a block that needs no look, as it is labelled or hidden. */
type Open = readonly ({ scores: ByCategory<number>; doubt: number } | undefined)[]

function rivalsOf(scores: ByCategory<number>): string {
  return Object.keys(scores)
    .toSorted((a, b) => scores[b] - scores[a])
    .slice(0, 2)
    .sort()
    .join('|')
}

/** The doubtful blocks, least certain first. A region torn throughout between the same two is one question. */
export function doubtfulParts(segmented: SegmentedPage, open: Open): Selection[] {
  const rivals = open.map((each) => (each && each.doubt >= DOUBTFUL ? rivalsOf(each.scores) : undefined))
  const order = [...open.keys()].sort((a, b) => (open[b]?.doubt ?? 0) - (open[a]?.doubt ?? 0))
  return partsAlike(segmented, rivals, order)
}
