import { mainBlocks } from '../extract/main-text.ts'
import { LEARNED, learnedScores } from '../methods/learned/learned.ts'
import { WALK_OFF } from '../methods/outside/name.ts'
import { methodsFor, prepareRanking, type Ranker, segmentFor } from '../methods/rank.ts'
import type { RankSettings } from '../methods/settings.ts'
import { type Model, mainTextOf } from '../model/model.ts'
import { sum } from '../numbers.ts'
import type { OutsidePage } from '../page/outside.ts'
import { type Category, NONE } from '../scheme/categories.ts'
import { topsOf } from '../scheme/category-table.ts'
import { roleProbabilities } from '../scheme/roles.ts'
import { segmentPage } from '../segment/segment.ts'
import { type ExamplePage, examplePageOf, hasBlockGold } from '../training/example-page.ts'
import type { LabelledPage } from '../training/labelled-page.ts'
import { acceptedShare, type ByHand, scoreByHand } from './by-hand.ts'
import { type Estimate, estimate, resampleSites } from './estimate.ts'
import { answeredGold } from './outside.ts'
import {
  macroEstimate,
  type PageAnswers,
  type Scoreboard,
  type Scoring,
  scoreboardOf,
  talliesOf,
} from './scoreboard.ts'
import { type AnsweredGold, macroF1 } from './tally.ts'
import { wordF1 } from './word-f1.ts'

export interface ScoredPage extends ExamplePage {
  /** By method and block: the answers of the methods that use no model, and so need the page itself. */
  answers: Record<string, Category[]>
  /** By name, for the outside predictions that have the page. */
  outside?: Map<string, AnsweredGold[]>
}

export interface Conditions extends Scoring {
  settings: RankSettings
}

export function scoredPageOf(
  labelled: LabelledPage,
  { scheme, settings }: Omit<Conditions, 'seed'>,
  predicted: ReadonlyMap<string, OutsidePage> = new Map(),
): ScoredPage {
  const answersBy = (method: string): Category[] => {
    const ranker: Ranker = { method, scheme, settings, model: { stages: [] } }
    return prepareRanking(segmentFor(labelled.page, ranker), ranker).rank().categories
  }
  const modelless = labelled.gold.length ? methodsFor(scheme).filter(({ scores }) => !scores) : []
  const answers = Object.fromEntries(modelless.map(({ name }) => [name, answersBy(name)]))
  const outside = new Map(
    [...predicted].map(([name, own]) => [name, answeredGold(segmentPage(labelled.page, scheme), labelled.gold, own)]),
  )
  return { ...examplePageOf(labelled, scheme, settings), answers, outside }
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
    /**
     * Each method that can answer in the scheme, `walkOff`, which is `learned` by its restarts alone, and the outside
     * predictions. If no model was scored, all that needs one is absent, here and below.
     */
    methods: Record<string, Scoreboard>
    /** The share of gold's weight that is accepted predictions. */
    acceptedShare: number
    /** If some is, and enough is not. */
    byHand?: ByHand
    /** The macro F1 of `learned` less that of `walkOff`, on the same resamplings. */
    walkGain?: Estimate
    /** The macro F1 of `learned` on the same pages stripped of their layout. */
    withoutLayout?: Estimate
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

/** By name. Outside predictions say nothing of a page that they lack. */
function modellessAnswers(pages: ScoredPage[]): Record<string, PageAnswers[]> {
  const own = Object.keys(pages[0].answers).map((name) => [
    name,
    pages.map((page) => ({ page, gold: page.examples[0].gold, said: page.answers[name] })),
  ])
  const outside = [...new Set(pages.flatMap((page) => [...(page.outside?.keys() ?? [])]))].map((name) => [
    name,
    pages.map((page) => {
      const gold = page.outside?.get(name) ?? page.examples[0].gold.map((each) => ({ ...each, said: NONE }))
      return { page, gold, said: [] }
    }),
  ])
  return Object.fromEntries([...own, ...outside])
}

function boardsOf(answers: Record<string, PageAnswers[]>, conditions: Conditions): NonNullable<SetScores['blocks']> {
  return {
    methods: Object.fromEntries(Object.entries(answers).map(([name, own]) => [name, scoreboardOf(own, conditions)])),
    acceptedShare: acceptedShare(Object.values(answers)[0].flatMap(({ gold }) => gold)),
    byHand: scoreByHand(answers, conditions),
  }
}

function blockScores(trials: Trial[], conditions: Conditions, base?: Model): SetScores['blocks'] {
  const modelless = modellessAnswers(trials.map(({ page }) => page))
  const builtIn: Record<string, PageAnswers[]> = {}
  for (const { name, scores } of methodsFor(conditions.scheme)) {
    builtIn[name] = scores
      ? trials.map(({ page, model }) => {
          const [example] = page.examples
          return { page, gold: example.gold, said: topsOf(scores(example, { ...conditions, model })) }
        })
      : modelless[name]
  }
  const [walked, unwalked] = [builtIn[LEARNED.name], learnedAnswers(trials, conditions, { walk: false })]
  const macroOf = (own: PageAnswers[]): Estimate => macroEstimate(talliesOf(own, conditions))
  const without = talliesOf(unwalked, conditions)
  const [gain, ...gains] = talliesOf(walked, conditions).map(
    (tally, sample) => macroF1(tally) - macroF1(without[sample]),
  )
  const untrained = base && trials.map(({ page }) => ({ page, model: base }))
  return {
    ...boardsOf({ [LEARNED.name]: walked, [WALK_OFF]: unwalked, ...builtIn, ...modelless }, conditions),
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

/** Only the methods that use no model, for pages on which no model at hand can be scored. */
export function scoreSetsWithoutModel(sets: string[], pages: ScoredPage[], conditions: Conditions): SetScores[] {
  return sets.flatMap((name) => {
    const own = pages.filter((page) => page.set === name && hasBlockGold(page))
    const answers = own.length ? modellessAnswers(own) : {}
    if (!Object.keys(answers).length) return []
    const sites = new Set(own.map(({ site }) => site)).size
    return { name, pages: own.length, sites, blocks: boardsOf(answers, conditions) }
  })
}
