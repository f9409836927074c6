import { type ByCategory, NONE } from '../scheme/categories.ts'
import { type CategoryTable, columnOf, fromColumns } from '../scheme/category-table.ts'
import type { UsualCount } from './model.ts'

export const logCount = (blocks: number): number => Math.log(blocks + 0.5)

/** How far, in log-odds, a model's guesses for all the blocks of a page are often off together. */
const PAGE_DEVIATION = 2
const LONGEST_SHIFT = 10

/** The likeliest shift of all the blocks' odds, given both the blocks and how many a page usually has. */
function shiftFor(odds: Float64Array, { mean, deviation }: UsualCount): number {
  const matter = odds.filter((own) => own > Math.exp(-1.5 * LONGEST_SHIFT))
  let [best, least] = [0, Number.POSITIVE_INFINITY]
  for (let shift = -LONGEST_SHIFT; shift <= LONGEST_SHIFT; shift += 0.25) {
    const factor = Math.exp(-shift)
    const expected = matter.reduce((sum, own) => sum + 1 / (1 + factor / own), 0)
    const cost = (shift / PAGE_DEVIATION) ** 2 + ((logCount(expected) - mean) / deviation) ** 2
    if (cost < least) [best, least] = [shift, cost]
  }
  // Many faint guesses can make up the count. Where a page nearly always has one, the likeliest of them stands.
  const forOne = 0.25 - Math.log(matter.reduce((most, own) => Math.max(most, own), 0))
  const isExpected = mean - 1.5 * deviation > logCount(0)
  return isExpected && forOne < LONGEST_SHIFT / 2 ? Math.max(best, forOne) : best
}

/** Margins that are raised on a page with fewer of a category than is usual, and lowered on one with more. */
export function towardUsualCounts(margins: CategoryTable, counts: ByCategory<UsualCount>): CategoryTable {
  if (!margins.categories.includes(NONE)) return margins
  const none = columnOf(margins, NONE)
  return fromColumns(margins.categories, (category) => {
    const own = columnOf(margins, category)
    if (!Object.hasOwn(counts, category)) return own
    const shift = shiftFor(
      own.map((margin, block) => Math.exp(margin - none[block])),
      counts[category],
    )
    return own.map((margin) => margin + shift)
  })
}
