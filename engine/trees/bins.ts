import { rowCount, type Table } from './forest.ts'

export const BINS = 32
const SAMPLE = 6000

/** A table whose cells are replaced by the number of their column's cuts that they exceed. */
export interface BinnedTable {
  width: number
  bins: Uint8Array
  cuts: number[][]
}

function cutsOf(sorted: Float32Array, isExact: boolean): number[] {
  // Most features are nearly always at their least, and cuts spent on that value would be wasted.
  const start = sorted.findIndex((value) => value > sorted[0])
  if (start < 0) return []
  const cuts = new Set<number>()
  for (let cut = 0; cut < BINS - 1; cut++) {
    let at = start + Math.floor((cut * (sorted.length - start)) / (BINS - 1))
    const value = sorted[at]
    while (sorted[at] === value) at--
    const middle = (sorted[at] + value) / 2
    // Few digits keep the model file small.
    if (!isExact) cuts.add(Number(middle.toPrecision(3)))
    else cuts.add(Math.fround(middle) < value ? Math.fround(middle) : sorted[at])
  }
  return [...cuts]
}

/** The last `own` columns are a user's, whose values may differ only in their later digits, as years do. */
export function binTable(table: Table, own = 0): BinnedTable {
  const { width, cells } = table
  const rows = rowCount(table)
  const stride = Math.ceil(rows / SAMPLE)
  const bins = new Uint8Array(cells.length)
  const cuts = Array.from({ length: width }, (_, column) => {
    const sample = new Float32Array(Math.ceil(rows / stride))
    for (let at = 0; at < sample.length; at++) sample[at] = cells[at * stride * width + column]
    return cutsOf(sample.sort(), column >= width - own)
  })
  const exact = cuts.map((column) => new Float32Array(column))
  for (let row = 0; row < rows; row++)
    for (let column = 0; column < width; column++) {
      const value = cells[row * width + column]
      const limits = exact[column]
      let bin = 0
      while (bin < limits.length && value > limits[bin]) bin++
      bins[row * width + column] = bin
    }
  return { width, bins, cuts }
}
