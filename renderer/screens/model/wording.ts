import type { Estimate } from '../../../engine/evaluation/estimate.ts'
import type { Mistake, Scoreboard } from '../../../engine/evaluation/scoreboard.ts'
import { sum } from '../../../engine/numbers.ts'
import { count } from '../../../engine/wording.ts'

export function modelTitle(name: string): string {
  return name ? name.replace(/\.json$/, '') : 'Shipped model'
}

export const fileNameOf = (title: string): string => `${title.trim().replace(/\.json$/, '')}.json`

/** Blocks of long pages weigh less than 1, and one of those must still show. */
export const amountOf = (weight: number): string =>
  (weight > 0 ? Math.max(1, Math.round(weight)) : 0).toLocaleString('en')

/** Of one cell of the confusion matrix, or else of all that lie off its diagonal. */
export function wrongWeight(
  { order, confusion }: Pick<Scoreboard, 'order' | 'confusion'>,
  cell?: Pick<Mistake, 'gold' | 'said'>,
): number {
  const isCounted = (row: number, column: number): boolean =>
    cell ? order[row] === cell.gold && order[column] === cell.said : row !== column
  return sum(confusion.flatMap((weights, row) => weights.filter((_, column) => isCounted(row, column))))
}

/** The list counts blocks and the matrix weighs them, so the two figures are given together where they differ. */
export function describeMistakes(listed: number, weight: number): string {
  const weighed = listed > Math.max(1, Math.round(weight)) ? `, which count as ${amountOf(weight)} above` : ''
  return `${count(listed, 'wrong block')}${weighed}.`
}

/** Without the leading zero, as scores are usually written. */
export function figure(value: number, digits = 3): string {
  return value
    .toFixed(digits)
    .replace(/^(-?)0/, '$1')
    .replace('-', '−')
}

export function interval({ low, high }: Estimate): string {
  return `${figure(low, 2)}–${figure(high, 2)}`
}
