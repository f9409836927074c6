import { stat } from 'node:fs/promises'
import { resolve } from 'node:path'
import { LRUCache } from 'lru-cache'
import { type PreparedRanking, prepareRanking, type Ranker } from '../../engine/methods/rank.ts'
import { checkSettings } from '../../engine/methods/settings.ts'
import type { SegmentedPage } from '../../engine/segment/blocks.ts'
import { segmentPage } from '../../engine/segment/segment.ts'
import manifest from '../../package.json' with { type: 'json' }
import { unlessMissing } from '../disk/durable.ts'
import { hashOf } from '../hash.ts'
import { loadRanker } from '../ranking/ranker.ts'
import type { Preferences } from './preferences.ts'
import { settingsInUse } from './saved-settings.ts'
import type { Workspace } from './workspace.ts'

interface PreparedPage {
  segmented: SegmentedPage
  prepared: PreparedRanking
}

// Every key is a hash of what its value depends on, so workspaces can share these.
const rankers = new LRUCache<string, Promise<Ranker>>({ max: 2 })
const segmentations = new LRUCache<string, Promise<SegmentedPage>>({ max: 16 })
const preparations = new LRUCache<string, Promise<PreparedPage>>({ max: 4 })

function cached<Value>(
  cache: LRUCache<string, Promise<Value>>,
  key: string,
  make: () => Promise<Value>,
): Promise<Value> {
  let value = cache.get(key)
  if (!value) {
    value = make()
    cache.set(key, value)
    value.catch(() => cache.delete(key))
  }
  return value
}

interface Choice extends Pick<Preferences, 'method' | 'model'> {
  settings: unknown
  key: string
}

async function choiceOf(workspace: Workspace, preferences: Preferences): Promise<Choice> {
  const model = preferences.model && resolve(workspace.modelsFolder, preferences.model)
  const changed = model && (await stat(model).catch(unlessMissing))?.mtimeMs
  const settings = settingsInUse(workspace, preferences)?.settings
  const { method } = preferences
  return {
    method,
    model,
    settings,
    key: hashOf(JSON.stringify([manifest.version, method, model, changed, settings, workspace.scheme]), 16),
  }
}

/** Changes whenever `chosenRanker` would give another ranker. */
export async function rankerKey(workspace: Workspace): Promise<string> {
  return (await choiceOf(workspace, workspace.preferences)).key
}

/** The ranker that the user's preferences name. */
export async function chosenRanker(workspace: Workspace, preferences = workspace.preferences): Promise<Ranker> {
  const { key, method, model, settings } = await choiceOf(workspace, preferences)
  return cached(rankers, key, async () =>
    loadRanker({ method, model, scheme: workspace.scheme, settings: settings ? checkSettings(settings) : undefined }),
  )
}

export async function segmentedPage(workspace: Workspace, id: string): Promise<SegmentedPage> {
  return cached(segmentations, workspace.page(id).capture, async () => segmentPage(await workspace.readPage(id)))
}

/** A page made ready for the chosen ranker. */
export async function preparedPage(workspace: Workspace, id: string): Promise<PreparedPage> {
  const [key, ranker] = await Promise.all([rankerKey(workspace), chosenRanker(workspace)])
  return cached(preparations, `${workspace.page(id).capture} ${key}`, async () => {
    const segmented = await segmentedPage(workspace, id)
    return { segmented, prepared: prepareRanking(segmented, ranker) }
  })
}
