import { mainBlocks } from '../extract/main-text.ts'
import { learnedScores } from '../methods/learned/learned.ts'
import { methodsFor, prepareRanking, type Ranker, segmentFor } from '../methods/rank.ts'
import type { RankSettings } from '../methods/settings.ts'
import { type Model, mainTextOf } from '../model/model.ts'
import { sum } from '../numbers.ts'
import type { Category } from '../scheme/categories.ts'
import { topsOf } from '../scheme/category-table.ts'
import { roleProbabilities } from '../scheme/roles.ts'
import { type ExamplePage, examplePageOf, hasBlockGold } from '../training/example-page.ts'
import type { LabelledPage } from '../training/labelled-page.ts'
import { acceptedShare, type ByHand, scoreByHand } from './by-hand.ts'
import { type Estimate, estimate, resampleSites } from './estimate.ts'
import {
  macroEstimate,
  type PageAnswers,
  type Scoreboard,
  type Scoring,
  scoreboardOf,
  talliesOf,
} from './scoreboard.ts'
import { macroF1 } from './tally.ts'
import { wordF1 } from './word-f1.ts'

export interface ScoredPage extends ExamplePage {
  /** By method and block: the answers of the methods that use no model, and so need the page itself. */
  answers: Record<string, Category[]>
}

export interface Conditions extends Scoring {
  settings: RankSettings
}

export function scoredPageOf(labelled: LabelledPage, { scheme, settings }: Omit<Conditions, 'seed'>): ScoredPage {
  const answersBy = (method: string): Category[] => {
    const ranker: Ranker = { method, scheme, settings, model: { stages: [] } }
    return prepareRanking(segmentFor(labelled.page, ranker), ranker).rank().categories
  }
  const modelless = labelled.gold.length ? methodsFor(scheme).filter(({ scores }) => !scores) : []
  const answers = Object.fromEntries(modelless.map(({ name }) => [name, answersBy(name)]))
  return { ...examplePageOf(labelled, scheme, settings), answers }
}

/** A page with a model that never saw its site. */
export interface Trial {
  page: ScoredPage
  model: Model
}

export interface SetScores {
  /** The workspace or folder. */
  name: string
  pages: number
  sites: number
  /** Absent for a set that has only main texts. */
  blocks?: {
    /** Each method that can answer in the scheme, and `walkOff`, which is `learned` by its restarts alone. */
    methods: Record<string, Scoreboard>
    /** The share of gold's weight that is accepted predictions. */
    acceptedShare: number
    /** If some is, and enough is not. */
    byHand?: ByHand
    /** The macro F1 of `learned` less that of `walkOff`, on the same resamplings. */
    walkGain: Estimate
    /** The macro F1 of `learned` on the same pages stripped of their layout. */
    withoutLayout: Estimate
    /** The macro F1 of the model that training started from, if there was one. */
    beforeTraining?: Estimate
  }
  /** The mean word F1 of `extract`, for a set with main texts. */
  mainText?: Estimate
}

export function learnedAnswers(
  trials: Trial[],
  { scheme, settings: given }: Conditions,
  { walk = true, layout = true } = {},
): PageAnswers[] {
  const settings = walk ? given : { ...given, learned: { damping: 0, terms: {} } }
  return trials.map(({ page, model }) => {
    const example = page.examples[layout ? 0 : page.examples.length - 1]
    return { page, gold: example.gold, said: topsOf(learnedScores(example, { model, scheme, settings })) }
  })
}

function blockScores(trials: Trial[], conditions: Conditions, base?: Model): SetScores['blocks'] {
  const answers: Record<string, PageAnswers[]> = {}
  for (const { name, scores } of methodsFor(conditions.scheme)) {
    answers[name] = trials.map(({ page, model }) => {
      const [example] = page.examples
      const said = scores ? topsOf(scores(example, { ...conditions, model })) : page.answers[name]
      return { page, gold: example.gold, said }
    })
    if (name === 'learned') answers.walkOff = learnedAnswers(trials, conditions, { walk: false })
  }
  const macroOf = (own: PageAnswers[]): Estimate => macroEstimate(talliesOf(own, conditions))
  const without = talliesOf(answers.walkOff, conditions)
  const [gain, ...gains] = talliesOf(answers.learned, conditions).map(
    (tally, sample) => macroF1(tally) - macroF1(without[sample]),
  )
  const untrained = base && trials.map(({ page }) => ({ page, model: base }))
  return {
    methods: Object.fromEntries(Object.entries(answers).map(([name, own]) => [name, scoreboardOf(own, conditions)])),
    acceptedShare: acceptedShare(trials.flatMap(({ page }) => page.examples[0].gold)),
    byHand: scoreByHand(answers, conditions),
    walkGain: estimate(gain, gains),
    withoutLayout: macroOf(learnedAnswers(trials, conditions, { layout: false })),
    beforeTraining: untrained && macroOf(learnedAnswers(untrained, conditions)),
  }
}

function mainTextScore(trials: Trial[], conditions: Conditions): Estimate | undefined {
  const scored = trials.flatMap(({ page, model }) => {
    const [example] = page.examples
    if (!example.mainText) return []
    const roles = roleProbabilities(learnedScores(example, { ...conditions, model }), conditions.scheme)
    const blocks = mainBlocks(mainTextOf(model), example, roles, example.mainText)
    return { page, f1: wordF1(blocks.map((block) => page.blocks[block].text).join('\n'), page.mainText ?? '') }
  })
  const mean = (sample: typeof scored): number => sum(sample.map(({ f1 }) => f1)) / sample.length
  return scored.length ? estimate(mean(scored), resampleSites(scored, conditions.seed).map(mean)) : undefined
}

/** The scores of each workspace or folder, in the order of `sets`. */
export function scoreSets(sets: string[], trials: Trial[], conditions: Conditions, base?: Model): SetScores[] {
  return sets.flatMap((name) => {
    const own = trials.filter(({ page }) => page.set === name)
    if (!own.length) return []
    const labelled = own.filter(({ page }) => hasBlockGold(page))
    return {
      name,
      pages: own.length,
      sites: new Set(own.map(({ page }) => page.site)).size,
      blocks: labelled.length ? blockScores(labelled, conditions, base) : undefined,
      mainText: mainTextScore(own, conditions),
    }
  })
}
