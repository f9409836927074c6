import type { PageInput } from '../features/input.ts'
import { contentMargins, type TextContext, textTable } from '../features/main-text-features.ts'
import { softmax } from '../numbers.ts'
import type { CategoryTable } from '../scheme/category-table.ts'
import { type Forest, forestMargins } from '../trees/forest.ts'
import type { Outline } from './outline.ts'
import { completed, smooth } from './structures.ts'

const CERTAIN_COPY = 0.85

/** The likeliest blocks, and as many of them as makes the expected F1 of their text greatest. */
function likeliest(probabilities: Float64Array, letters: Float32Array): boolean[] {
  const expected = probabilities.reduce((sum, probability, block) => sum + probability * letters[block], 0)
  let [right, taken, best, least] = [0, 0, 0, 1]
  for (const block of [...probabilities.keys()].sort((a, b) => probabilities[b] - probabilities[a])) {
    right += probabilities[block] * letters[block]
    taken += letters[block]
    if (right / (taken + expected) > best) [best, least] = [right / (taken + expected), probabilities[block]]
  }
  return Array.from(probabilities, (probability, block) => probability >= least && letters[block] > 0)
}

/** Each block's probability of being main text, which is content without its bylines, buttons and readers' comments. */
function mainTextProbabilities(
  forest: Forest | undefined,
  input: PageInput,
  roles: CategoryTable,
  context: TextContext,
): Float64Array {
  const margins = contentMargins(roles)
  const added = forest && forestMargins(forest, textTable(input, roles, context), 1)
  return softmax(
    margins.map((margin, block) => margin + (added?.[block] ?? margin)),
    1,
  )
}

/** A page often holds the same text twice, for wide and narrow screens. The likeliest copy takes the probability of all. */
function poolCopies(probabilities: Float64Array, originals: Int32Array): void {
  const pools = new Map<number, number[]>()
  for (const [block, original] of originals.entries())
    if (original !== block && !pools.get(original)?.push(block)) pools.set(original, [original, block])
  for (const copies of pools.values()) {
    const best = copies.reduce((a, b) => (probabilities[b] > probabilities[a] + 0.1 ? b : a))
    const any = 1 - copies.reduce((none, copy) => none * (1 - probabilities[copy]), 1)
    // Where every copy is all but certain, the author meant to repeat it.
    for (const copy of copies) if (probabilities[copy] < CERTAIN_COPY) probabilities[copy] = 0
    probabilities[best] = any
  }
}

/** The blocks of the main text, in document order, from each block's probability. */
export function chooseBlocks(given: Float64Array, outline: Outline): number[] {
  const { letters, originals, title, comments } = outline
  const outsideThreads = (probability: number, block: number): number => (comments.inThread[block] ? 0 : probability)
  const probabilities = smooth(given, outline).map(outsideThreads)
  poolCopies(probabilities, originals)
  const chosen = completed(likeliest(probabilities, letters), probabilities, outline)
  // Comments and second copies have no probability left, and no structure brings them back.
  return chosen.flatMap((isChosen, block) =>
    isChosen && probabilities[block] > 0 && letters[block] > 0 && block !== title ? block : [],
  )
}

export function mainBlocks(
  forest: Forest | undefined,
  input: PageInput,
  roles: CategoryTable,
  outline: Outline,
): number[] {
  return chooseBlocks(mainTextProbabilities(forest, input, roles, outline), outline)
}
