import { mainBlocks } from '../extract/main-text.ts'
import { learnedScores } from '../methods/learned/learned.ts'
import { topsOf } from '../methods/learned/propagate.ts'
import { scoresByTree } from '../methods/tree/tree.ts'
import { type Model, partFor } from '../model/model.ts'
import {
  type Answer,
  type Estimate,
  estimate,
  macroEstimate,
  resampleSites,
  type Scoreboard,
  scoreboardOf,
  talliesOf,
  wordF1,
} from './scoreboard.ts'
import type { Study } from './study.ts'
import { macroF1 } from './tally.ts'

/** A page with a model that never saw its site. */
export interface Trial {
  study: Study
  model: Model
}

export interface SetScores {
  /** The workspace or folder. */
  name: string
  pages: number
  sites: number
  /** Absent for a set that has only main texts. */
  blocks?: {
    /** `walkOff` is `learned` by its restarts alone. */
    methods: Record<'learned' | 'walkOff' | 'paper' | 'tree', Scoreboard>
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

export function learnedAnswers(trials: Trial[], { walk = true, layout = true } = {}): Answer[] {
  return trials.map(({ study, model }) => {
    const example = study.examples[layout ? 0 : study.examples.length - 1]
    const settings = walk ? study.settings : { ...study.settings, learned: { damping: 0, terms: {} } }
    return { study, gold: example.gold, said: topsOf(learnedScores(model, example, settings)) }
  })
}

export const hasBlockGold = ({ study }: Pick<Trial, 'study'>): boolean => study.examples[0].gold.length > 0

function blockScores(trials: Trial[], seed: number, base?: Model): SetScores['blocks'] {
  const answersBy = (say: (trial: Trial) => Uint8Array): Answer[] =>
    trials.map((trial) => ({ study: trial.study, gold: trial.study.examples[0].gold, said: say(trial) }))
  const learned = learnedAnswers(trials)
  const walkOff = learnedAnswers(trials, { walk: false })
  const paper = answersBy(({ study }) => study.paper ?? new Uint8Array(study.blocks.length))
  const tree = answersBy(({ study: { examples }, model }) =>
    topsOf(scoresByTree(model[partFor(examples[0].hasLayout)].tree, examples[0].table)),
  )
  const without = talliesOf(walkOff, seed)
  const [gain, ...gains] = talliesOf(learned, seed).map((tally, sample) => macroF1(tally) - macroF1(without[sample]))
  return {
    methods: {
      learned: scoreboardOf(learned, seed),
      walkOff: scoreboardOf(walkOff, seed),
      paper: scoreboardOf(paper, seed),
      tree: scoreboardOf(tree, seed),
    },
    walkGain: estimate(gain, gains),
    withoutLayout: macroEstimate(talliesOf(learnedAnswers(trials, { layout: false }), seed)),
    beforeTraining:
      base && macroEstimate(talliesOf(learnedAnswers(trials.map(({ study }) => ({ study, model: base }))), seed)),
  }
}

function mainTextScore(trials: Trial[], seed: number): Estimate | undefined {
  const scored = trials.flatMap(({ study, model }) => {
    const [example] = study.examples
    if (!example.mainText) return []
    const blocks = mainBlocks(
      model.mainText,
      example.table,
      learnedScores(model, example, study.settings),
      example.mainText,
    )
    return { study, f1: wordF1(blocks.map((block) => study.blocks[block].text).join('\n'), study.mainText ?? '') }
  })
  const mean = (sample: typeof scored): number => sample.reduce((sum, { f1 }) => sum + f1, 0) / sample.length
  return scored.length ? estimate(mean(scored), resampleSites(scored, seed).map(mean)) : undefined
}

/** The scores of each workspace or folder, in the order of `sets`. */
export function scoreSets(sets: string[], trials: Trial[], seed: number, base?: Model): SetScores[] {
  return sets.flatMap((name) => {
    const own = trials.filter(({ study }) => study.set === name)
    if (!own.length) return []
    const labelled = own.filter(hasBlockGold)
    return {
      name,
      pages: own.length,
      sites: new Set(own.map(({ study }) => study.site)).size,
      blocks: labelled.length ? blockScores(labelled, seed, base) : undefined,
      mainText: mainTextScore(own, seed),
    }
  })
}
