import type { Method } from '../../engine/graph/graph.ts'
import type { Ranker } from '../../engine/methods/rank.ts'
import { DEFAULT_SETTINGS, type RankSettings } from '../../engine/methods/settings.ts'
import { readModel } from './model-files.ts'

export interface RankerChoice {
  /** `learned` by default. */
  method?: Method
  /** A model file; the shipped model by default. */
  model?: string
  settings?: RankSettings
}

export async function loadRanker({
  method = 'learned',
  model,
  settings = DEFAULT_SETTINGS,
}: RankerChoice = {}): Promise<Ranker> {
  return { method, model: await readModel(model), settings }
}
