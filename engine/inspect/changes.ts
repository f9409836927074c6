import { prepareRanking, type Ranker } from '../methods/rank.ts'
import type { Category } from '../scheme/categories.ts'
import type { Inspection } from './inspection.ts'

export interface Change {
  block: number
  from: Category
  to: Category
}

/** The blocks that `compared` puts in another category. Seeds are left out: they hold their blocks under any settings. */
export function changesOf({ segmented, settings, unseeded }: Inspection, compared: Ranker): Change[] {
  if (JSON.stringify(settings) === JSON.stringify(compared.settings)) return []
  const before = prepareRanking(segmented, compared).rank().categories
  return unseeded().flatMap((to, block) => (to === before[block] ? [] : { block, from: before[block], to }))
}
