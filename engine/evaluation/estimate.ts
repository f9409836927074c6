import { groupBy } from '../group-by.ts'
import { seededRandom } from '../random.ts'

/** A figure with its 95% interval. */
export interface Estimate {
  value: number
  low: number
  high: number
}

const RESAMPLES = 500

/** Resamples whole sites, since the pages and blocks of one site stand or fall together. */
export function resampleSites<T extends { page: { site: string } }>(items: T[], seed: number): T[][] {
  const sites = [...groupBy(items, ({ page }) => page.site).values()]
  const random = seededRandom(seed)
  return Array.from({ length: RESAMPLES }, () => sites.flatMap(() => sites[Math.floor(random() * sites.length)]))
}

export function estimate(value: number, resampled: number[]): Estimate {
  const sorted = resampled.toSorted((a, b) => a - b)
  const at = (share: number): number => sorted[Math.round(share * (sorted.length - 1))] ?? value
  return { value, low: at(0.025), high: at(0.975) }
}
