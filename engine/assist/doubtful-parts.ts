import { sum } from '../numbers.ts'
import type { ByCategory } from '../scheme/categories.ts'
import type { Selection } from './selection.ts'

/** As when the best category has 90% and the next 10%. Several blocks can make it up together. */
export const DOUBTFUL = 0.2
const LEAST_DOUBT = 0.1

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
