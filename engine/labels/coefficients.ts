import { sum } from '../numbers.ts'

/** A square table of counts. */
export type Matrix = number[][]

export function emptyMatrix(size: number): Matrix {
  return Array.from({ length: size }, () => new Array(size).fill(0))
}

function margins(matrix: Matrix): { total: number; diagonal: number; rows: number[]; columns: number[] } {
  const rows = matrix.map(sum)
  const columns = matrix.map((_, column) => sum(matrix.map((row) => row[column])))
  return { total: sum(rows), diagonal: sum(matrix.map((row, at) => row[at])), rows, columns }
}

/** The share of a confusion matrix that lies on its diagonal. */
export function observedAgreement(confusion: Matrix): number | null {
  const { total, diagonal } = margins(confusion)
  return total ? diagonal / total : null
}

/**
 * Positive specific agreement (Hripcsak and Rothschild, 2005) on the first `positives` values: of all the times that
 * either labeller gave one of them, the share in which the other gave the same.
 */
export function positiveAgreement(confusion: Matrix, positives: number): number | null {
  const { rows, columns } = margins(confusion)
  const given = sum(rows.slice(0, positives)) + sum(columns.slice(0, positives))
  return given ? (2 * sum(confusion.slice(0, positives).map((row, at) => row[at]))) / given : null
}

/** Null where both labellers used one and the same category throughout, so that chance explains everything. */
export function cohensKappa(confusion: Matrix): number | null {
  const { total, diagonal, rows, columns } = margins(confusion)
  const chance = sum(rows.map((row, at) => row * columns[at]))
  return chance === total ** 2 ? null : (total * diagonal - chance) / (total ** 2 - chance)
}

/** Adds the values that the labellers gave one unit. A lone value cannot be paired, and adds nothing. */
export function addCoincidences(coincidences: Matrix, values: readonly number[]): void {
  for (const [first, a] of values.entries()) {
    for (const [second, b] of values.entries()) if (first !== second) coincidences[a][b] += 1 / (values.length - 1)
  }
}

/** For nominal data. Null where fewer than two values occur. */
export function krippendorffsAlpha(coincidences: Matrix): number | null {
  const { total, diagonal, rows } = margins(coincidences)
  if (rows.filter((row) => row > 0).length < 2) return null
  return 1 - ((total - 1) * (total - diagonal)) / (total ** 2 - sum(rows.map((row) => row ** 2)))
}

/** The 2×2 table of one category against all the others together. */
export function oneAgainstRest(matrix: Matrix, category: number): Matrix {
  const folded = emptyMatrix(2)
  for (const [a, row] of matrix.entries()) {
    for (const [b, count] of row.entries()) folded[a === category ? 0 : 1][b === category ? 0 : 1] += count
  }
  return folded
}

export function formatCoefficient(value: number | null): string {
  return value === null ? '–' : value.toFixed(3)
}
