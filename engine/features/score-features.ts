import { prefixSums } from '../numbers.ts'
import { blockCount, type CategoryTable, columnOf } from '../scheme/category-table.ts'
import type { Table } from '../trees/forest.ts'
import { SCOPES } from './scopes.ts'

/** For each of `SCOPES`, the first block and the end of each block's span. */
export type Spans = Int32Array[]

/** Each completes "How likely CATEGORY is …". Model files know them by their places. */
const MEASURES = [
  'by its words',
  'for the block before',
  'for the block after',
  ...Object.values(SCOPES).map((scope) => `in ${scope}`),
  'against the page’s likeliest block',
  'for the blocks before it together',
]

export const scoreFeatureCount = (categories: number): number => categories * MEASURES.length

export function describeScoreFeature(categories: readonly string[], column: number): string {
  return `How likely “${categories[Math.floor(column / MEASURES.length)]}” is ${MEASURES[column % MEASURES.length]}`
}

/** The blocks' features, followed by what a first guess says of each block and of those around it. */
export function withScoreFeatures(table: Table, guess: CategoryTable, spans: Spans): Table {
  const rows = blockCount(guess)
  const width = table.width + scoreFeatureCount(guess.categories.length)
  const cells = new Float32Array(rows * width)
  for (let row = 0; row < rows; row++)
    cells.set(table.cells.subarray(row * table.width, (row + 1) * table.width), row * width)
  for (const [index, category] of guess.categories.entries()) {
    const own = columnOf(guess, category)
    const sum = prefixSums(rows, (block) => own[block])
    const likeliest = own.reduce((most, probability) => Math.max(most, probability), Number.MIN_VALUE)
    for (let block = 0; block < rows; block++) {
      let at = block * width + table.width + index * MEASURES.length
      cells[at++] = own[block]
      cells[at++] = block > 0 ? own[block - 1] : 0
      cells[at++] = block + 1 < rows ? own[block + 1] : 0
      for (const ends of spans)
        cells[at++] = sum(ends[2 * block], ends[2 * block + 1]) / (ends[2 * block + 1] - ends[2 * block])
      cells[at++] = own[block] / likeliest
      cells[at] = sum(0, block)
    }
  }
  return { width, cells }
}
