import { stat } from 'node:fs/promises'
import { resolve } from 'node:path'
import { LRUCache } from 'lru-cache'
import {
  DEFAULT_METHOD,
  isOutside,
  type Method,
  methodsFor,
  type PreparedRanking,
  prepareRanking,
  type Ranker,
} from '../../engine/methods/rank.ts'
import { checkSettings } from '../../engine/methods/settings.ts'
import { ownNamesOf } from '../../engine/model/model.ts'
import { hasNames } from '../../engine/page/own-data.ts'
import type { SegmentedPage } from '../../engine/segment/blocks.ts'
import { segmentPage } from '../../engine/segment/segment.ts'
import manifest from '../../package.json' with { type: 'json' }
import { unlessMissing } from '../disk/durable.ts'
import { hashOf } from '../hash.ts'
import { readModel } from '../ranking/model-files.ts'
import { loadRanker } from '../ranking/ranker.ts'
import type { Preferences } from './preferences.ts'
import { type RunningModel, runningFiles, runningModel } from './running-model.ts'
import { settingsInUse } from './saved-settings.ts'
import type { Workspace } from './workspace.ts'

interface PreparedPage {
  segmented: SegmentedPage
  prepared: PreparedRanking
  /** Absent for the shipped model. */
  modelFile?: string
}

// Every key is a hash of what its value depends on, so workspaces can share these.
const rankers = new LRUCache<string, Promise<Ranker>>({ max: 4 })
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

/** The method that the user chose, unless it cannot answer in the workspace's scheme. */
export function methodInUse({ scheme, predictions }: Workspace, { method }: Preferences): Method {
  return methodsFor(scheme, predictions.methods).some(({ name }) => name === method) ? method : DEFAULT_METHOD
}

/** A visit is one stay of a labeller on a page. It keeps the running model that it began with. */
const visits = new LRUCache<string, Promise<RunningModel | undefined>>({ max: 16 })

interface Choice {
  method: Method
  /** Absent for the shipped model. */
  modelFile?: string
  running?: RunningModel
  settings: unknown
  key: string
}

async function choiceOf(workspace: Workspace, preferences: Preferences, visit?: string): Promise<Choice> {
  const latest = await (visit ? cached(visits, visit, () => runningModel(workspace)) : runningModel(workspace))
  const running = preferences.model === undefined && !latest?.edition.heldBack ? latest : undefined
  const chosen = preferences.model ? resolve(workspace.modelsFolder, preferences.model) : undefined
  const changed = chosen ? (await stat(chosen).catch(unlessMissing))?.mtimeMs : running?.edition.key
  const settings = settingsInUse(workspace, preferences)?.settings
  const method = methodInUse(workspace, preferences)
  const brought = workspace.predictions.keyOf(method)
  return {
    method,
    modelFile: running ? runningFiles(workspace.folder).model : chosen,
    running,
    settings,
    key: hashOf(
      JSON.stringify([
        manifest.version,
        method,
        brought,
        chosen,
        changed,
        settings,
        workspace.scheme,
        workspace.predictions.ownKey,
      ]),
      16,
    ),
  }
}

function rankerOf({ scheme }: Workspace, { key, method, modelFile, running, settings }: Choice): Promise<Ranker> {
  const model = running?.model ?? modelFile
  return cached(rankers, key, async () => ({
    ...(await loadRanker({
      method: isOutside(method) ? DEFAULT_METHOD : method,
      model,
      scheme,
      settings: settings ? checkSettings(settings) : undefined,
    })),
    // Nobody chose the running model, so it must not keep a page from being labelled.
    spare: running && hasNames(ownNamesOf(running.model)) ? await readModel() : undefined,
  }))
}

/** Changes whenever `chosenRanker` would give another ranker. */
export async function rankerKey(workspace: Workspace): Promise<string> {
  return (await choiceOf(workspace, workspace.preferences)).key
}

/** Undefined for the shipped model. */
export async function modelFileInUse(workspace: Workspace): Promise<string | undefined> {
  return (await choiceOf(workspace, workspace.preferences)).modelFile
}

/** A method with what it needs of one of the workspace's pages, to lay over a ranker. */
export async function methodOn(
  workspace: Workspace,
  id: string,
  method: Method,
): Promise<Pick<Ranker, 'method' | 'outside'>> {
  if (!isOutside(method)) return { method }
  return { method, outside: (await workspace.predictions.read(method, id, workspace.scheme)) ?? null }
}

/** The ranker that the user's preferences name, for any page. Outside predictions give way to the default method. */
export async function chosenRanker(workspace: Workspace, preferences = workspace.preferences): Promise<Ranker> {
  return rankerOf(workspace, await choiceOf(workspace, preferences))
}

/** In the blocks that the workspace's scheme is about. */
export async function segmentedPage(workspace: Workspace, id: string): Promise<SegmentedPage> {
  const { scheme } = workspace
  const { ownKey } = workspace.predictions
  return cached(segmentations, `${workspace.page(id).capture} ${scheme.sparse} ${ownKey && ownKey + id}`, async () =>
    segmentPage(await workspace.readPage(id), scheme),
  )
}

/** A page made ready for the chosen ranker. */
export async function preparedPage(workspace: Workspace, id: string, visit?: string): Promise<PreparedPage> {
  const choice = await choiceOf(workspace, workspace.preferences, visit)
  const ranker = await rankerOf(workspace, choice)
  return cached(preparations, `${workspace.page(id).capture} ${choice.key}`, async () => {
    const segmented = await segmentedPage(workspace, id)
    const onPage = { ...ranker, ...(await methodOn(workspace, id, choice.method)) }
    return { segmented, prepared: prepareRanking(segmented, onPage), modelFile: choice.modelFile }
  })
}
