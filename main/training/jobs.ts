import { join } from 'node:path'
import { UserError } from '../../engine/errors.ts'
import { crossValidate, type Evaluation, testModel, testPredictions } from '../../engine/evaluation/cross-validate.ts'
import { scoredPageOf } from '../../engine/evaluation/evaluate.ts'
import { checkFactors } from '../../engine/methods/learned/term-names.ts'
import { DEFAULT_SETTINGS, type RankSettings } from '../../engine/methods/settings.ts'
import { type Model, schemeOf } from '../../engine/model/model.ts'
import { hasNames } from '../../engine/page/own-data.ts'
import { type Scheme, sharesCategories } from '../../engine/scheme/scheme.ts'
import { checkLabels, type ExamplePage, examplePageOf } from '../../engine/training/example-page.ts'
import { sharedOwn } from '../../engine/training/own-names.ts'
import { type Report, within } from '../../engine/training/progress.ts'
import { trainModel } from '../../engine/training/train.ts'
import { readModel, type TrainingSummary, trainingsOf, writeModel } from '../ranking/model-files.ts'
import type { Capture } from './gold-folder.ts'
import { type LabelSources, openLabelledPages } from './labelled-pages.ts'
import { openOutsidePredictions } from './outside-predictions.ts'

interface Request extends LabelSources {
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
  /** Files of outside predictions, by name. Nothing is then trained, unless an option of training is given too. */
  predictions?: Map<string, string>
  /** Train nothing, and score the outside predictions that the workspaces keep. */
  untrained?: boolean
}

/** The share of a job that goes to reading pages. */
const READING = 0.3

/** A model that knows none of a scheme's categories is nothing to start from. */
export async function baseFor(
  scheme: Scheme,
  { base, fromScratch }: Pick<Request, 'base' | 'fromScratch'>,
): Promise<Model | undefined> {
  const model = fromScratch ? undefined : await readModel(base)
  if (!model || sharesCategories(schemeOf(model), scheme)) return model
  if (base) throw new UserError(`The model ${base} knows none of these labels’ categories.`)
  return undefined
}

/** A file or a factor that was asked for must not go unused without a word. */
function checkOwn(
  pages: ExamplePage[],
  { columns, settings = DEFAULT_SETTINGS }: Pick<Request, 'columns' | 'settings'>,
): void {
  const without = columns && !hasNames(sharedOwn(pages)) && pages.find(({ examples }) => !examples[0].own)
  if (without) throw new UserError(`${columns} has nothing for ${without.name}. Every labelled page needs an entry.`)
  checkFactors(settings, sharedOwn(pages).terms)
}

export async function train(request: TrainRequest, capture: Capture, report: Report): Promise<Trained> {
  const { seed = 1, settings = DEFAULT_SETTINGS } = request
  const { scheme, notes, read } = await openLabelledPages(request, capture)
  const base = await baseFor(scheme, request)
  const pages = await read((page) => examplePageOf(page, scheme, settings), within(report, 0, READING))
  checkOwn(pages, { columns: request.columns })
  notes.push(...checkLabels(pages, scheme, !base))
  const model = trainModel(pages, { scheme, base, seed }, within(report, READING, 1))
  await writeModel(request.out, model, { keep: true })
  return { training: trainingsOf(model)[model.stages.length - 1], notes }
}

export async function evaluate(request: EvaluateRequest, capture: Capture, report: Report): Promise<Evaluation> {
  const { seed = 1, folds = 5, curve = false, settings = DEFAULT_SETTINGS, foldModels } = request
  const given = request.asItIs ? await readModel(request.base) : undefined
  const { scheme, notes, candidates, workspaces, read } = await openLabelledPages(
    request,
    capture,
    given && schemeOf(given),
  )
  const base = await baseFor(scheme, request)
  const conditions = { scheme, settings, seed }
  const outside = await openOutsidePredictions(request.predictions ?? new Map(), workspaces, scheme)
  const pages = await read(
    async (page) => scoredPageOf(page, conditions, await outside.on(page)),
    within(report, 0, READING),
  )
  notes.push(...outside.notes())
  const counted = new Set(pages.map(({ id }) => id))
  const uncounted = candidates.filter(({ page }) => !counted.has(page))
  checkOwn(pages, request)
  const noted = (evaluation: Evaluation): Evaluation => ({
    ...evaluation,
    leftOut: [...evaluation.leftOut, ...uncounted.map((page) => ({ ...page, reason: 'noLabels' as const }))],
    notes: [...notes, ...evaluation.notes],
  })
  const asksToTrain =
    !given && (request.folds || request.fromScratch || request.base || request.columns || curve || foldModels)
  if (request.untrained || (request.predictions?.size && !asksToTrain))
    return noted(testPredictions(pages, base, conditions))
  if (given) {
    const rivals = await Promise.all((request.rivals ?? []).map((file) => readModel(file)))
    return noted(testModel(pages, given, rivals, conditions))
  }
  if (!base && !(await baseFor(scheme, {})))
    notes.push('The shipped model knows none of these categories, so each fold was trained from scratch.')
  const { evaluation, models } = crossValidate(pages, { ...conditions, base, folds, curve }, within(report, READING, 1))
  if (foldModels)
    for (const [fold, model] of models.entries()) await writeModel(join(foldModels, `${fold}.json`), model)
  return noted(evaluation)
}
