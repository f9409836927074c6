import type { Estimate } from '../../../engine/evaluation/estimate.ts'

export const SCORED_METHODS = ['learned', 'tree', 'paper'] as const

export type ScoredMethod = (typeof SCORED_METHODS)[number]

export function modelTitle(name: string): string {
  return name ? name.replace(/\.json$/, '') : 'Shipped model'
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
