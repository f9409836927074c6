import { sum } from '../../numbers.ts'
import type { OutsideBlock } from '../../page/outside.ts'
import { remembered } from '../../remembered.ts'
import { type Category, NONE } from '../../scheme/categories.ts'
import { type CategoryTable, emptyTable, rowOf } from '../../scheme/category-table.ts'
import { answersOf, namesOf, type Scheme } from '../../scheme/scheme.ts'
import type { SegmentedPage } from '../../segment/blocks.ts'
import { overlapsOf } from '../../segment/outside-blocks.ts'

/** For a block that does not say how sure it is: sure, but not beyond the reach of a label. */
const UNSTATED_CONFIDENCE = 0.9
/** Keeps the stated category ahead of a level one, through the rounding of the walk. */
const LEAD = 1e-4

/** By `answers`. Scores below 0 are taken for logits, and what scores leave of 1 goes to the answers that have none. */
function sharesOf({ category = NONE, scores, confidence }: OutsideBlock, answers: Category[]): number[] {
  const stated = new Map(Object.entries(scores ?? { [category]: confidence ?? UNSTATED_CONFIDENCE }))
  const values = answers.flatMap((answer) => stated.get(answer) ?? [])
  const [least, most] = [Math.min(...values), Math.max(...values)]
  const rest = Math.max(0, 1 - sum(values)) / (answers.length - values.length)
  const shares = answers.map((answer) => {
    const score = stated.get(answer)
    return least < 0 ? Math.exp((score ?? -Infinity) - most) : (score ?? rest)
  })
  // The category is the program's answer, whatever threshold or rule it applied to its scores.
  shares[answers.indexOf(category)] = Math.max(...shares) + LEAD
  const total = sum(shares)
  return shares.map((share) => share / total)
}

/** A block that several outside blocks share mixes theirs. One that none covers has `NONE`. */
export function outsideProbabilities(segmented: SegmentedPage, blocks: OutsideBlock[], scheme: Scheme): CategoryTable {
  const answers = answersOf(scheme)
  const answering = blocks.filter(({ category }) => category !== undefined)
  const overlaps = overlapsOf(segmented, answering).map((own) =>
    own.filter(({ block }) => answers.includes(block.category ?? NONE)),
  )
  const hasNone = scheme.sparse || overlaps.some(({ length }) => !length)
  const table = emptyTable(hasNone ? [...namesOf(scheme), NONE] : answers, overlaps.length)
  const sharesFor = remembered((block: OutsideBlock) => sharesOf(block, answers))
  for (const [id, own] of overlaps.entries()) {
    const row = rowOf(table, id)
    const total = sum(own.map(({ share }) => share))
    if (!own.length) row[row.length - 1] = 1
    for (const { block, share } of own)
      for (const [column, value] of sharesFor(block).entries()) row[column] += (value * share) / total
  }
  return table
}
