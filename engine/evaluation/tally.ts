import { type ByCategory, byCategory, CATEGORIES } from '../scheme/categories.ts'
import { firstOf, isSingle } from '../training/labelled-page.ts'

/** Gold weight on one block. */
export interface BlockGold {
  /** -1 for gold that lies in no block. */
  block: number
  accepted: number
  weight: number
}

/** For each category in turn, the weight that was rightly given it, wrongly given it, and missed. */
export type Tally = Float64Array

const emptyTally = (): Tally => new Float64Array(3 * CATEGORIES.length)

/** Gold that accepts several categories counts only against a category outside them. */
export function tallyOf(gold: BlockGold[], said: ArrayLike<number>): Tally {
  const tally = emptyTally()
  for (const { block, accepted, weight } of gold) {
    const right = block >= 0 && accepted & (1 << said[block])
    if (right && isSingle(accepted)) tally[3 * said[block]] += weight
    if (!right && block >= 0) tally[3 * said[block] + 1] += weight
    if (!right && (block < 0 || isSingle(accepted))) tally[3 * firstOf(accepted) + 2] += weight
  }
  return tally
}

export function sumTallies(tallies: Tally[]): Tally {
  const sum = emptyTally()
  for (const tally of tallies) for (let at = 0; at < sum.length; at++) sum[at] += tally[at]
  return sum
}

export interface Score {
  precision: number
  recall: number
  f1: number
  /** The weight of the category in gold. With none, the other three mean nothing. */
  support: number
}

export function scoresOfTally(tally: Tally): ByCategory<Score> {
  return byCategory((_, index) => {
    const [right, wrong, missed] = tally.subarray(3 * index)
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
  return present.reduce((sum, { f1 }) => sum + f1, 0) / (present.length || 1)
}
