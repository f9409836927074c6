import { readdir, readFile, stat } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { messageOf, UserError } from '../../engine/errors.ts'
import type { ModelIdentity } from '../../engine/formats/graphs/graph-file.ts'
import { type Model, schemeOf, type TrainingRecord } from '../../engine/model/model.ts'
import { formatModel, parseModel } from '../../engine/model/model-file.ts'
import type { Scheme } from '../../engine/scheme/scheme.ts'
import { decodeFile } from '../decoding.ts'
import { unlessMissing, writeDurably } from '../disk/durable.ts'
import { hashOf } from '../hash.ts'
import { datasetsFolder } from '../paths.ts'

export const shippedModelFile: string = join(datasetsFolder, 'model', 'model.json')

const LARGEST_MODEL = 64 * 2 ** 20

const tooLarge = (what: string): UserError =>
  new UserError(`${what} is larger than the limit of ${LARGEST_MODEL / 2 ** 20} MB for a model file.`)

let shipped: Promise<Model> | undefined

async function readModelFile(file: string): Promise<Model> {
  const stats = await stat(file).catch(unlessMissing)
  if (!stats?.isFile()) throw new UserError(`There is no model file ${file}.`)
  if (stats.size > LARGEST_MODEL) throw tooLarge(file)
  return parseModel(decodeFile(await readFile(file), file), file)
}

/** The shipped model by default. */
export function readModel(file?: string): Promise<Model> {
  if (file !== undefined) return readModelFile(file)
  shipped ??= readModelFile(shippedModelFile)
  return shipped
}

export async function identityOf(file?: string): Promise<ModelIdentity> {
  return { model: file ? basename(file) : 'shipped', modelSha256: hashOf(await readFile(file ?? shippedModelFile), 64) }
}

export async function writeModel(file: string, model: Model, options?: { keep: boolean }): Promise<void> {
  const text = formatModel(model)
  if (text.length > LARGEST_MODEL) throw tooLarge('The model')
  await writeDurably(file, text, options)
}

export interface TrainingSummary extends Omit<TrainingRecord, 'sites' | 'marks'> {
  sites: number
}

/** The first training, then each that was added to it. */
export function trainingsOf({ stages }: Model): TrainingSummary[] {
  return stages.map(({ training: { seed, pages, sites, blocks } }) => ({
    seed,
    pages,
    blocks,
    sites: sites.length,
  }))
}

/** How a model was trained and what it answers in, or why it cannot be used. */
export type AboutModel = { trainings: TrainingSummary[]; scheme: Scheme } | { error: string }

/** The shipped model by default. */
export function aboutModel(file?: string): Promise<AboutModel> {
  return readModel(file).then(
    (model) => ({ trainings: trainingsOf(model), scheme: schemeOf(model) }),
    (error) => ({ error: messageOf(error) }),
  )
}

/** A model file by its name in the folder. */
export type ListedModel = { name: string; time: string } & AboutModel

/** Newest first. */
export async function listModels(folder: string): Promise<ListedModel[]> {
  const names = ((await readdir(folder).catch(unlessMissing)) ?? []).filter((name) => name.endsWith('.json'))
  const listed: ListedModel[] = []
  for (const name of names) {
    const file = join(folder, name)
    listed.push({ name, time: (await stat(file)).mtime.toISOString(), ...(await aboutModel(file)) })
  }
  return listed.sort((a, b) => b.time.localeCompare(a.time))
}
