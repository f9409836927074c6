import { UserError } from '../errors.ts'
import type { RankSettings } from '../methods/settings.ts'
import type { Model } from '../model/model.ts'
import { seededRandom, shuffled } from '../random.ts'
import { adaptModel } from '../training/adapt.ts'
import { type Report, within } from '../training/progress.ts'
import { seenBy } from '../training/seen.ts'
import { growTreeOn, trainModel } from '../training/train.ts'
import { count } from '../wording.ts'
import { hasBlockGold, learnedAnswers, type SetScores, scoreSets, type Trial } from './evaluate.ts'
import { type Fold, foldsOf } from './folds.ts'
import { type Estimate, macroEstimate, talliesOf } from './scoreboard.ts'
import { checkLabels, examplesOf, type Study } from './study.ts'

const CURVE_SHARES = [1 / 8, 1 / 4, 1 / 2]

export interface CurvePoint {
  /** The mean number of pages that a fold's model was trained on. */
  pages: number
  /** Of `learned`, over all sets together. */
  macroF1: Estimate
}

export interface Evaluation {
  format: 'pagewalk-evaluation'
  version: 1
  seed: number
  settings: RankSettings
  /** How the models were made: from nothing, from a base model, or not at all because one was given. */
  training: 'scratch' | 'adapted' | 'none'
  sets: SetScores[]
  /** The pages that each fold's model was tested on, and never saw the sites of. */
  folds: { page: string; name: string; site: string }[][]
  /** Empty unless asked for. */
  curve: CurvePoint[]
  notes: string[]
}

interface CrossValidation {
  /** What each fold's training starts from. Without one it starts from nothing. */
  base?: Model
  folds: number
  seed: number
  curve: boolean
}

const setsOf = (studies: Study[]): string[] => [...new Set(studies.map(({ set }) => set))]

function trainedOn(...models: Model[]): (study: Study) => boolean {
  const isSeen = seenBy(...models)
  return ({ examples }) => isSeen(examples[0])
}

const unscoredNotes = (pages: number): string[] =>
  pages ? [`Not scored: ${count(pages, 'page')} of sites that the model was trained on.`] : []

function fit(studies: Study[], { base, seed }: CrossValidation, report: Report): Model {
  const examples = examplesOf(studies)
  if (!studies.some((study) => hasBlockGold({ study })))
    throw new UserError('A fold has no labelled blocks to learn from. Label pages of more sites.')
  if (!base) return trainModel(examples, seed, report)
  // The paper's baseline is the tree that these labels alone grow.
  const treeFor = (hasLayout: boolean): Model['plain']['tree'] =>
    growTreeOn(examples.filter((example) => example.hasLayout === hasLayout))
  const model = adaptModel(base, examples, seed, report)
  return { ...model, layout: { ...model.layout, tree: treeFor(true) }, plain: { ...model.plain, tree: treeFor(false) } }
}

/** A share of the sites, among them at least one with labelled blocks. A larger share holds the smaller. */
function someSites(studies: Study[], share: number, seed: number): Study[] {
  const order = shuffled(studies, seededRandom(seed))
  const sites = [
    ...new Set([...order.filter((study) => hasBlockGold({ study })).slice(0, 1), ...order].map(({ site }) => site)),
  ]
  const kept = new Set(sites.slice(0, Math.ceil(share * sites.length)))
  return studies.filter(({ site }) => kept.has(site))
}

function curvePoint(folds: Fold<Study>[], models: Model[], seed: number): CurvePoint {
  const trials = folds
    .flatMap(({ test }, fold) => test.map((study) => ({ study, model: models[fold] })))
    .filter(hasBlockGold)
  const pages = folds.reduce((sum, { train }) => sum + train.length, 0) / folds.length
  return { pages, macroF1: macroEstimate(talliesOf(learnedAnswers(trials), seed)) }
}

/** Scores each page by a model that never saw its site. Also gives those models, by fold. */
export function crossValidate(
  studies: Study[],
  asked: CrossValidation,
  report: Report,
): { evaluation: Evaluation; models: Model[] } {
  const notes: string[] = []
  const seen = new Set(asked.base ? studies.filter(trainedOn(asked.base)) : [])
  const options = { ...asked }
  if (seen.size > studies.length / 2) {
    notes.push('The model has seen most of these sites, so each fold was trained from scratch.')
    options.base = undefined
    seen.clear()
  }
  const { base, seed } = options
  notes.push(...unscoredNotes(seen.size), ...checkLabels(studies, !base))
  const folds = foldsOf(studies, options.folds, seed).map(({ train, test }) => ({
    train,
    test: test.filter((study) => !seen.has(study)),
  }))

  const shares = [...(options.curve ? CURVE_SHARES : []), 1]
  const work = folds.length * shares.reduce((sum, share) => sum + share)
  let done = 0
  const curve: CurvePoint[] =
    base && options.curve
      ? [
          curvePoint(
            folds.map(({ test }) => ({ test, train: [] })),
            folds.map(() => base),
            seed,
          ),
        ]
      : []
  let models: Model[] = []
  for (const share of shares) {
    const smaller = folds.map(({ test, train }) => ({ test, train: someSites(train, share, seed) }))
    models = smaller.map(({ train }, fold) => {
      done += share
      const step = `${share < 1 ? 'Learning curve, fold' : 'Fold'} ${fold + 1} of ${folds.length}`
      return fit(train, options, within(report, (0.95 * (done - share)) / work, (0.95 * done) / work, step))
    })
    const point = options.curve ? curvePoint(smaller, models, seed) : undefined
    if (point && point.pages !== curve.at(-1)?.pages) curve.push(point)
  }

  report(0.95, 'Scoring')
  const trials: Trial[] = folds.flatMap(({ test }, fold) => test.map((study) => ({ study, model: models[fold] })))
  const evaluation: Evaluation = {
    format: 'pagewalk-evaluation',
    version: 1,
    seed,
    settings: studies[0].settings,
    training: base ? 'adapted' : 'scratch',
    sets: scoreSets(setsOf(studies), trials, seed, base),
    folds: folds.map(({ test }) => test.map(({ id, name, site }) => ({ page: id, name, site }))),
    curve,
    notes,
  }
  return { evaluation, models }
}

/** Scores a model as it is, on the pages whose sites neither it nor its rivals have seen. */
export function testModel(studies: Study[], model: Model, rivals: Model[], seed: number): Evaluation {
  const isSeen = trainedOn(model, ...rivals)
  const trials = studies.filter((study) => !isSeen(study)).map((study) => ({ study, model }))
  if (!trials.length)
    throw new UserError(
      'The model was trained on the sites of all these pages, so a score on them would mean nothing. Cross-validate instead.',
    )
  const sets = scoreSets(setsOf(studies), trials, seed)
  return {
    format: 'pagewalk-evaluation',
    version: 1,
    seed,
    settings: studies[0].settings,
    training: 'none',
    sets,
    folds: [],
    curve: [],
    notes: unscoredNotes(studies.length - trials.length),
  }
}
