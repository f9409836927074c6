import { existsSync } from 'node:fs'
import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import { UserError } from '../../engine/errors.ts'
import type { Evaluation } from '../../engine/evaluation/cross-validate.ts'
import { writeDurably } from '../disk/durable.ts'
import { removeFolder } from '../disk/retrying.ts'
import { readVersioned } from '../disk/versioned.ts'
import { ownFolderOf } from '../workspace/preferences.ts'
import type { Workspace } from '../workspace/workspace.ts'

const VERSION = 1
const FILE = 'evaluation.json'

export interface Evaluated {
  evaluation: Evaluation
  /** The model that each fold started from. */
  base: string
  /** Empty for the defaults. */
  settingsName: string
  modelLabelled: boolean
  /** When it began, which also names the folder of its folds' models. */
  time: number
}

const folderOf = ({ folder }: Workspace): string => join(ownFolderOf(folder), 'evaluation')

export function lastEvaluation(workspace: Workspace): Promise<Evaluated | undefined> {
  const schema = z.custom<Evaluated>((value) => (value as Evaluated)?.evaluation?.format === 'pagewalk-evaluation')
  return readVersioned(join(folderOf(workspace), FILE), VERSION, schema)
}

/** `evaluate` leaves its folds' models in the folder that it is given. If it fails, the last evaluation stays. */
export async function keepEvaluation(
  workspace: Workspace,
  evaluate: (foldModels: string) => Promise<Omit<Evaluated, 'time'>>,
): Promise<void> {
  const [folder, time] = [folderOf(workspace), Date.now()]
  const evaluated = await evaluate(join(folder, String(time)))
  await writeDurably(join(folder, FILE), JSON.stringify({ version: VERSION, ...evaluated, time }))
  for (const name of await readdir(folder)) if (Number(name) < time) await removeFolder(join(folder, name))
}

/** A fold of the evaluation that began at `time`. */
export interface EvaluatedFold {
  time: number
  fold: number
}

export function foldModelFile(workspace: Workspace, { time, fold }: EvaluatedFold): string {
  const file = join(folderOf(workspace), String(Number(time)), `${Number(fold)}.json`)
  if (!existsSync(file))
    throw new UserError('A later evaluation has replaced this one. Open the block from Model again.')
  return file
}
