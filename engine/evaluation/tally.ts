import { sum } from '../numbers.ts'
import { type ByCategory, byCategory, type Category, NONE } from '../scheme/categories.ts'
import type { BlockGold } from '../training/example.ts'

/** For each of `categories`, the weight that was rightly given it, wrongly given it, and missed. */
export interface Tally {
  categories: readonly Category[]
  right: Float64Array
  wrong: Float64Array
  missed: Float64Array
}

/** Gold that may carry a method's answer, where that is not the same for a whole block. */
export type AnsweredGold = BlockGold & { said?: Category }

function emptyTally(categories: readonly Category[]): Tally {
  const [right, wrong, missed] = [0, 1, 2].map(() => new Float64Array(categories.length))
  return { categories, right, wrong, missed }
}

/** Gold that accepts several categories counts only against a category outside them. */
export function tallyOf(categories: readonly Category[], gold: AnsweredGold[], byBlock: readonly Category[]): Tally {
  const tally = emptyTally(categories)
  const add = (sums: Float64Array, category: Category, weight: number): void => {
    if (categories.includes(category)) sums[categories.indexOf(category)] += weight
  }
  for (const { block, accepted, unasked, weight, said = byBlock[block] } of gold) {
    if (unasked?.includes(said)) continue
    const isRight = accepted.includes(said)
    if (isRight && accepted.length === 1) add(tally.right, said, weight)
    if (!isRight) add(tally.wrong, said, weight)
    if (!isRight && (said === undefined || said === NONE || accepted.length === 1))
      add(tally.missed, accepted[0], weight)
  }
  return tally
}

export function sumTallies(categories: readonly Category[], tallies: Tally[]): Tally {
  const total = emptyTally(categories)
  for (const { right, wrong, missed } of tallies)
    for (let at = 0; at < categories.length; at++) {
      total.right[at] += right[at]
      total.wrong[at] += wrong[at]
      total.missed[at] += missed[at]
    }
  return total
}

export interface Score {
  precision: number
  recall: number
  f1: number
  /** The weight of the category in gold. With none, the other three mean nothing. */
  support: number
}

export function scoresOfTally(tally: Tally): ByCategory<Score> {
  return byCategory(tally.categories, (_, at) => {
    const [right, wrong, missed] = [tally.right[at], tally.wrong[at], tally.missed[at]]
    return {
      precision: right && right / (right + wrong),
      recall: right && right / (right + missed),
      f1: right && (2 * right) / (2 * right + wrong + missed),
      support: right + missed,
    }
  })
}

/** The mean F1 of the categories that gold has. */
export function macroF1(tally: Tally): number {
  const present = Object.values(scoresOfTally(tally)).filter(({ support }) => support > 0)
  return sum(present.map(({ f1 }) => f1)) / (present.length || 1)
}
