import { messageOf, UserError } from '../errors.ts'
import type { Model } from '../model/model.ts'
import { sum } from '../numbers.ts'
import { seededRandom, shuffled } from '../random.ts'
import { isOwnScheme } from '../scheme/paper-names.ts'
import { checkLabels, hasBlockGold } from '../training/example-page.ts'
import { sharedOwn } from '../training/own-names.ts'
import { type Report, within } from '../training/progress.ts'
import { seenBy } from '../training/seen.ts'
import { trainModel } from '../training/train.ts'
import { count } from '../wording.ts'
import type { Estimate } from './estimate.ts'
import {
  type Conditions,
  learnedAnswers,
  type ScoredPage,
  type SetScores,
  scoreSets,
  scoreSetsWithoutModel,
  type Trial,
} from './evaluate.ts'
import { type Fold, foldsOf } from './folds.ts'
import { macroEstimate, talliesOf } from './scoreboard.ts'

const CURVE_SHARES = [1 / 8, 1 / 4, 1 / 2]

export interface CurvePoint {
  /** The mean number of pages that a fold's model was trained on. */
  pages: number
  /** Of `learned`, over all sets together. */
  macroF1: Estimate
}

export interface LeftOutPage {
  page: string
  name: string
  reason: 'siteSeen' | 'pageSeen' | 'noLabels'
}

export interface Evaluation extends Conditions {
  format: 'pagewalk-evaluation'
  version: 1
  /** How the models were made: from nothing, from a base model, or not at all because one was given. */
  training: 'scratch' | 'adapted' | 'none'
  sets: SetScores[]
  /** The pages that each fold's model was tested on, and never saw the sites of. */
  folds: { page: string; name: string; site: string }[][]
  /** The labelled pages that no score counts. */
  leftOut: LeftOutPage[]
  /** Empty unless asked for. */
  curve: CurvePoint[]
  notes: string[]
}

interface CrossValidation extends Conditions {
  /** What each fold's training starts from. Without one it starts from nothing. */
  base?: Model
  folds: number
  curve: boolean
}

const SAME_SITES = 'The scores are for new pages of the same sites, and say nothing of other sites.'

const setsOf = (pages: ScoredPage[]): string[] => [...new Set(pages.map(({ set }) => set))]

const headOf = ({
  seed,
  scheme,
  settings,
}: Conditions): Omit<Evaluation, 'training' | 'sets' | 'folds' | 'leftOut' | 'curve' | 'notes'> => ({
  format: 'pagewalk-evaluation',
  version: 1,
  seed,
  scheme,
  settings,
})

const unscoredNotes = (pages: number): string[] =>
  pages ? [`Not scored: ${count(pages, 'page')} of sites that the model was trained on.`] : []

const leftOutAs = (reason: LeftOutPage['reason'], pages: ScoredPage[]): LeftOutPage[] =>
  pages.map(({ id, name }) => ({ page: id, name, reason }))

const trialsOf = (folds: Fold<ScoredPage>[], models: Model[]): Trial[] =>
  folds.flatMap(({ test }, fold) => test.map((page) => ({ page, model: models[fold] })))

/** A share of the sites, among them at least one with labelled blocks. A larger share holds the smaller. */
function someSites(pages: ScoredPage[], share: number, seed: number): ScoredPage[] {
  const order = shuffled(pages, seededRandom(seed))
  const sites = [...new Set([...order.filter(hasBlockGold).slice(0, 1), ...order].map(({ site }) => site))]
  const kept = new Set(sites.slice(0, Math.ceil(share * sites.length)))
  return pages.filter(({ site }) => kept.has(site))
}

function curvePoint(trials: Trial[], pages: number, conditions: Conditions): CurvePoint {
  const labelled = trials.filter(({ page }) => hasBlockGold(page))
  return { pages, macroF1: macroEstimate(talliesOf(learnedAnswers(labelled, conditions), conditions)) }
}

/** Scores each page by a model that never saw its site. Also gives those models, by fold. */
export function crossValidate(
  given: ScoredPage[],
  asked: CrossValidation,
  report: Report,
): { evaluation: Evaluation; models: Model[] } {
  const { scheme, seed } = asked
  const notes: string[] = []
  // A study of one's own may well be about a single site. Its pages then stand for sites.
  const isOneSite = isOwnScheme(scheme) && given.length > 1 && given.every(({ site }) => site === given[0].site)
  const pages = isOneSite ? given.map((page) => ({ ...page, site: page.id })) : given
  if (isOneSite) notes.push(`All pages are of one site, so the folds are of pages. ${SAME_SITES}`)
  let { base } = asked
  const isSeen = seenBy(...(base ? [base] : [])).site
  const seen = new Set(pages.filter(({ examples }) => isSeen(examples[0])))
  if (seen.size > pages.length / 2) {
    const why = `The model has seen the sites of ${seen.size} of the ${pages.length} pages`
    try {
      checkLabels(pages, scheme, true)
    } catch (refusal) {
      throw new UserError(`${why}, so a fair score must start from scratch. ${messageOf(refusal)}`)
    }
    notes.push(`${why}, so each fold was trained from scratch.`)
    base = undefined
    seen.clear()
  }
  notes.push(...unscoredNotes(seen.size), ...checkLabels(pages, scheme, !base))
  const folds = foldsOf(pages, asked.folds, seed)
    .map(({ train, test }) => ({
      train,
      test: test.filter((page) => !seen.has(page)),
    }))
    .filter(({ test }) => test.length)

  const own = sharedOwn(pages)
  const shares = [...(asked.curve ? CURVE_SHARES : []), 1]
  const work = folds.length * sum(shares)
  const untrained = base && asked.curve ? trialsOf(folds, new Array(folds.length).fill(base)) : undefined
  const curve: CurvePoint[] = untrained ? [curvePoint(untrained, 0, asked)] : []
  let done = 0
  let models: Model[] = []
  for (const share of shares) {
    const taught = folds.map(({ train }) => someSites(train, share, seed))
    models = taught.map((train, fold) => {
      if (!train.some(hasBlockGold))
        throw new UserError('A fold has no labelled blocks to learn from. Label pages of more sites.')
      done += share
      const step = `${share < 1 ? 'Learning curve, fold' : 'Fold'} ${fold + 1} of ${folds.length}`
      const ofFold = within(report, (0.95 * (done - share)) / work, (0.95 * done) / work, step)
      // The paper's baseline is the tree that these labels alone grow.
      return trainModel(train, { scheme, base, seed, own, ownTree: true }, ofFold)
    })
    const mean = sum(taught.map(({ length }) => length)) / folds.length
    if (asked.curve && mean !== curve.at(-1)?.pages) curve.push(curvePoint(trialsOf(folds, models), mean, asked))
  }

  report(0.95, 'Scoring')
  const evaluation: Evaluation = {
    ...headOf(asked),
    training: base ? 'adapted' : 'scratch',
    sets: scoreSets(setsOf(pages), trialsOf(folds, models), asked, base),
    folds: folds.map(({ test }) => test.map(({ id, name, site }) => ({ page: id, name, site }))),
    leftOut: leftOutAs('siteSeen', [...seen]),
    curve,
    notes,
  }
  return { evaluation, models }
}

/**
 * Scores a model as it is, on the pages whose sites neither it nor its rivals have seen. If there are none, a scheme of
 * one's own is scored on the pages that they have not seen.
 */
export function testModel(pages: ScoredPage[], model: Model, rivals: Model[], conditions: Conditions): Evaluation {
  const seen = seenBy(model, ...rivals)
  const ofNewSites = pages.filter(({ examples }) => !seen.site(examples[0]))
  const byPage = !ofNewSites.length && isOwnScheme(conditions.scheme)
  const tested = byPage ? pages.filter(({ examples }) => !seen.page(examples[0])) : ofNewSites
  if (!tested.length)
    throw new UserError(
      'The model was trained on the sites of all these pages, so a score on them would mean nothing. Cross-validate instead.',
    )
  const trials = tested.map((page) => ({ page, model }))
  const scored = new Set(tested)
  const leftOut = leftOutAs(
    byPage ? 'pageSeen' : 'siteSeen',
    pages.filter((page) => !scored.has(page)),
  )
  const left = leftOut.length
  const notes = byPage
    ? [SAME_SITES, ...(left ? [`Not scored: ${count(left, 'page')} that the model was trained on.`] : [])]
    : unscoredNotes(left)
  const sets = scoreSets(setsOf(pages), trials, conditions)
  return { ...headOf(conditions), training: 'none', sets, folds: [], leftOut, curve: [], notes }
}

/** Scores outside predictions on every page, with no training. The model stands beside them if it has seen none. */
export function testPredictions(pages: ScoredPage[], model: Model | undefined, conditions: Conditions): Evaluation {
  const isSeen = seenBy(...(model ? [model] : [])).site
  if (model && !pages.some(({ examples }) => isSeen(examples[0]))) return testModel(pages, model, [], conditions)
  const why = model ? 'was trained on sites of these pages' : 'knows none of these categories'
  const notes = [`The model ${why}, so the methods that use it are not scored. Cross-validate (--folds) to score them.`]
  const sets = scoreSetsWithoutModel(setsOf(pages), pages, conditions)
  return { ...headOf(conditions), training: 'none', sets, folds: [], leftOut: [], curve: [], notes }
}
