import { builtInMethod, DEFAULT_METHOD, type Method, type Ranker } from '../../engine/methods/rank.ts'
import { answersInRoles } from '../../engine/methods/roles.ts'
import { DEFAULT_SETTINGS, type RankSettings } from '../../engine/methods/settings.ts'
import type { Model } from '../../engine/model/model.ts'
import type { Scheme } from '../../engine/scheme/scheme.ts'
import { readModel } from './model-files.ts'

export interface RankerChoice {
  /** `learned` by default. */
  method?: Method
  /** A model or its file; the shipped model by default. */
  model?: Model | string
  settings?: RankSettings
  /** The scheme to answer in; the model's own by default. */
  scheme?: Scheme
}

export async function loadRanker(choice: RankerChoice = {}): Promise<Ranker> {
  const { method = DEFAULT_METHOD, model, settings = DEFAULT_SETTINGS, scheme } = choice
  // Told its scheme, a method that reads no model works on when the file is missing or damaged.
  const needsModel = !scheme || builtInMethod(method).scores
  const ranker: Ranker = {
    method: builtInMethod(method).name,
    model: typeof model === 'object' ? model : await readModel(needsModel ? model : undefined),
    settings,
    scheme,
  }
  return answersInRoles(ranker) ? ranker : { ...ranker, fallback: await readModel() }
}
