import type { Estimate } from '../../../engine/evaluation/estimate.ts'

export function modelTitle(name: string): string {
  return name ? name.replace(/\.json$/, '') : 'Shipped model'
}

export const fileNameOf = (title: string): string => `${title.trim().replace(/\.json$/, '')}.json`

/** Blocks of long pages weigh less than 1, and one of those must still show. */
export const amountOf = (weight: number): string =>
  (weight > 0 ? Math.max(1, Math.round(weight)) : 0).toLocaleString('en')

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
