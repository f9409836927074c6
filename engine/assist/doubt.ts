import type { Ranking } from '../graph/graph.ts'
import { methodNamed } from '../methods/rank.ts'
import { sum } from '../numbers.ts'
import { type ByCategory, NONE } from '../scheme/categories.ts'
import type { Scheme } from '../scheme/scheme.ts'
import type { Selection } from './selection.ts'

/** As when the best category has 90% and the next 10%. Several blocks can make it up together. */
const DOUBTFUL = 0.2
const LEAST_DOUBT = 0.05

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

/** The prediction, and the category that comes next. */
function rivalsOf(scores: ByCategory<number>): string {
  return Object.keys(scores)
    .toSorted((a, b) => scores[b] - scores[a])
    .slice(0, 2)
    .join('|')
}

/** Blocks this near each other, and torn between the same two categories, are one question, up to so many. */
const LONGEST_GAP = 6
const LARGEST_PART = 40

/** What deserves a look, with the part that is likely to hold most errors first. Each begins at its most doubtful block. */
export function doubtfulParts(open: Open): Selection[] {
  const parts: number[][] = []
  const growing = new Map<string, number[]>()
  for (const [block, own] of open.entries()) {
    if (!own || own.doubt < LEAST_DOUBT) continue
    const rivals = rivalsOf(own.scores)
    const part = growing.get(rivals) ?? []
    if (part.length < LARGEST_PART && block - part[part.length - 1] <= LONGEST_GAP) part.push(block)
    else growing.set(rivals, parts[parts.push([block]) - 1])
  }
  const doubtOf = (block: number): number => open[block]?.doubt ?? 0
  return parts
    .map((blocks) => ({ blocks, doubt: sum(blocks.map(doubtOf)) }))
    .filter(({ doubt }) => doubt >= DOUBTFUL)
    .sort((a, b) => b.doubt - a.doubt)
    .map(({ blocks }) => ({ blocks, focus: blocks.reduce((a, b) => (doubtOf(b) > doubtOf(a) ? b : a)) }))
}
