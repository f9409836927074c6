import { stat } from 'node:fs/promises'
import { join } from 'node:path'
import { UserError } from '../../engine/errors.ts'
import { crossValidate, type Evaluation, testModel } from '../../engine/evaluation/cross-validate.ts'
import { checkLabels, examplesOf, type Study, studyOf } from '../../engine/evaluation/study.ts'
import type { TruthOptions } from '../../engine/labels/truth.ts'
import { DEFAULT_SETTINGS, type RankSettings } from '../../engine/methods/settings.ts'
import { adaptModel } from '../../engine/training/adapt.ts'
import { type Report, within } from '../../engine/training/progress.ts'
import { trainModel } from '../../engine/training/train.ts'
import { unlessMissing } from '../disk/durable.ts'
import { readModel, type TrainingSummary, trainingsOf, writeModel } from '../ranking/model-files.ts'
import { isWorkspace } from '../workspace/format.ts'
import { describeDamage } from '../workspace/log-folder.ts'
import { Workspace } from '../workspace/workspace.ts'
import { type Capture, goldFolderPages, type PageReader } from './gold-folder.ts'
import { workspacePages } from './workspace-pages.ts'

interface Request extends TruthOptions {
  /** Workspaces and folders of gold files. */
  folders: string[]
  /** Of the gold folders' pages that declare none and are not UTF-8. */
  encoding?: string
  /** The model file to start from; the shipped model by default. */
  base?: string
  fromScratch?: boolean
  /** 1 by default. */
  seed?: number
  /** Training takes only their word lists. */
  settings?: RankSettings
}

export interface TrainRequest extends Request {
  /** The model file to write. */
  out: string
}

export interface Trained {
  training: TrainingSummary
  notes: string[]
}

export interface EvaluateRequest extends Request {
  /** Score the base model as it is, with no training and no folds. */
  asItIs?: boolean
  /** Model files, or undefined for the shipped one, whose sites are left out too, so that their scores compare. */
  rivals?: (string | undefined)[]
  /** 5 by default. A `folds.json` overrules it. */
  folds?: number
  curve?: boolean
  /** A folder in which to leave each fold's model, as 0.json, 1.json and so on. */
  foldModels?: string
}

/** The share of a job that goes to reading pages. */
const READING = 0.3

export async function readStudies(
  request: Request,
  withPaper: boolean,
  capture: Capture,
  report: Report,
): Promise<{ studies: Study[]; notes: string[] }> {
  const notes: string[] = []
  let readers: PageReader[] = []
  for (const folder of new Set(request.folders)) {
    if (!(await stat(folder).catch(unlessMissing))?.isDirectory()) throw new UserError(`There is no folder ${folder}.`)
    const workspace = (await isWorkspace(folder)) ? await Workspace.open(folder) : undefined
    notes.push(...(workspace?.damage.map(describeDamage) ?? []))
    readers = readers.concat(
      workspace ? workspacePages(workspace, request) : await goldFolderPages(folder, capture, request.encoding),
    )
  }
  const studies: Study[] = []
  for (const [index, read] of readers.entries()) {
    report(index / readers.length, `Reading page ${index + 1} of ${readers.length}`)
    const labelled = await read()
    if (labelled) studies.push(studyOf(labelled, withPaper, request.settings ?? DEFAULT_SETTINGS))
  }
  if (studies.length) return { studies, notes }
  const whose = request.labeller === undefined ? '' : ` from ${request.labeller}`
  const hint = request.models ? '' : ' Model-labelled labels count only when asked for, and labels in dispute never do.'
  throw new UserError(`Too few labels: no page has any${whose}.${hint}`)
}

export async function train(request: TrainRequest, capture: Capture, report: Report): Promise<Trained> {
  const { fromScratch = false, seed = 1 } = request
  const base = fromScratch ? undefined : await readModel(request.base)
  const { studies, notes } = await readStudies(request, false, capture, within(report, 0, READING))
  notes.push(...checkLabels(studies, fromScratch))
  const learning = within(report, READING, 1)
  const model = base
    ? adaptModel(base, examplesOf(studies), seed, learning)
    : trainModel(examplesOf(studies), seed, learning)
  await writeModel(request.out, model)
  return { training: trainingsOf(model)[model.adaptations.length], notes }
}

export async function evaluate(request: EvaluateRequest, capture: Capture, report: Report): Promise<Evaluation> {
  const { seed = 1, folds = 5, curve = false, foldModels } = request
  const base = request.fromScratch ? undefined : await readModel(request.base)
  const { studies, notes } = await readStudies(request, true, capture, within(report, 0, READING))
  const noted = (evaluation: Evaluation): Evaluation => ({ ...evaluation, notes: [...notes, ...evaluation.notes] })
  if (base && request.asItIs) {
    const rivals = await Promise.all((request.rivals ?? []).map((file) => readModel(file)))
    return noted(testModel(studies, base, rivals, seed))
  }
  const { evaluation, models } = crossValidate(studies, { base, folds, seed, curve }, within(report, READING, 1))
  if (foldModels)
    for (const [fold, model] of models.entries()) await writeModel(join(foldModels, `${fold}.json`), model)
  return noted(evaluation)
}
