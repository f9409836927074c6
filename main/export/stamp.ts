import type { RankerStamp } from '../../engine/formats/exported-page.ts'
import { methodNamed, type Ranker } from '../../engine/methods/rank.ts'
import manifest from '../../package.json' with { type: 'json' }
import { hashOf } from '../hash.ts'

export function stampOf({ method, settings, model: trained }: Ranker): RankerStamp {
  const hash = (value: object): string => hashOf(JSON.stringify(value), 16)
  const model = methodNamed(method).scores && hash(trained)
  return { version: manifest.version, method, model, settings, settingsHash: hash(settings) }
}
