import { join } from 'node:path'
import { z } from 'zod'
import type { Model } from '../../engine/model/model.ts'
import { writeDurably } from '../disk/durable.ts'
import { readVersioned } from '../disk/versioned.ts'
import { readModel } from '../ranking/model-files.ts'
import { ownFolderOf } from './preferences.ts'
import type { Workspace } from './workspace.ts'

const VERSION = 1

const editionSchema = z.object({
  /** A hash of all that it was trained from. */
  key: z.string(),
  time: z.number(),
  /** The ids of the pages that it was trained on. */
  pages: z.array(z.string()),
  /** There were more finished pages than it could take. */
  sampled: z.boolean(),
  /** It has lately done worse than the shipped model, which therefore stays in use. */
  heldBack: z.boolean(),
  /** A sentence on the user's own columns and edge terms, if it reads any. */
  reads: z.string().optional(),
  notes: z.array(z.string()),
})

/** What is known of one training of the running model. */
export type Edition = z.infer<typeof editionSchema>

/** The model that is trained again after each finished page. */
export interface RunningModel {
  edition: Edition
  model: Model
}

/** Its files are the user's own. All of them can be made again from the labels. */
export function runningFiles(folder: string): Record<'model' | 'edition' | 'trials', string> {
  const own = (name: string): string => join(ownFolderOf(folder), 'running-model', name)
  return { model: own('running-model.json'), edition: own('edition.json'), trials: own('trials.json') }
}

/** Undefined if there is none, or if its files are damaged, which the next training mends. */
export async function readRunningModel(folder: string): Promise<RunningModel | undefined> {
  const files = runningFiles(folder)
  try {
    const edition = await readVersioned(files.edition, VERSION, editionSchema)
    return edition && { edition, model: await readModel(files.model) }
  } catch {
    return undefined
  }
}

export function writeEdition(folder: string, edition: Edition): Promise<void> {
  return writeDurably(runningFiles(folder).edition, JSON.stringify({ version: VERSION, ...edition }))
}

const latest = new WeakMap<Workspace, Promise<RunningModel | undefined>>()

export function runningModel(workspace: Workspace): Promise<RunningModel | undefined> {
  const running = latest.get(workspace) ?? readRunningModel(workspace.folder)
  latest.set(workspace, running)
  return running
}

export function setRunningModel(workspace: Workspace, running: RunningModel | undefined): void {
  latest.set(workspace, Promise.resolve(running))
}
