import type { Ranking } from '../graph/graph.ts'
import { methodNamed } from '../methods/rank.ts'
import { sum } from '../numbers.ts'
import { type ByCategory, NONE } from '../scheme/categories.ts'
import type { Scheme } from '../scheme/scheme.ts'
import { DOUBTFUL } from './doubtful-parts.ts'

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
