import { learnedScores } from '../methods/learned/learned.ts'
import type { Ranker } from '../methods/rank.ts'
import { sum } from '../numbers.ts'
import { topsOf } from '../scheme/category-table.ts'
import { counterpart, namesOf, type Scheme } from '../scheme/scheme.ts'
import type { Example } from '../training/example.ts'
import { macroF1, sumTallies, type Tally, tallyOf } from './tally.ts'

/** A tally that outlasts renaming and merging. */
export type Counts = [categoryId: string, right: number, wrong: number, missed: number][]

/** How a finished page was ranked before anything was learned from it: test, then train. */
export interface PageTrial {
  page: string
  /** The pages that the running model had learned from by then. With none, the shipped model stood in for it. */
  trainedOn: number
  /** The page's leaves that have a category, and those of them that are accepted predictions. */
  labels: number
  accepted: number
  running: Counts
  /** Absent if the shipped model knows none of the categories. */
  shipped?: Counts
}

/** A single page says little, so each figure is of this many. */
export const POOLED_PAGES = 10

const FEWEST_TO_JUDGE = 3
const TOLERATED_LOSS = 0.02

export function countsOf(example: Example, ranker: Omit<Ranker, 'method'> & { scheme: Scheme }): Counts {
  const { scheme } = ranker
  const { right, wrong, missed } = tallyOf(namesOf(scheme), example.gold, topsOf(learnedScores(example, ranker)))
  return scheme.categories.flatMap(
    ({ id }, at): Counts => (right[at] + wrong[at] + missed[at] ? [[id, right[at], wrong[at], missed[at]]] : []),
  )
}

/** In today's scheme. What has been retired since is left out. */
export function pooled(counts: Counts[], scheme: Scheme): Tally {
  const names = namesOf(scheme)
  const total = sumTallies(names, [])
  for (const [id, right, wrong, missed] of counts.flat()) {
    const at = names.indexOf(counterpart(scheme, { id, name: '' }) ?? '')
    if (at < 0) continue
    total.right[at] += right
    total.wrong[at] += wrong
    total.missed[at] += missed
  }
  return total
}

export interface PooledScore {
  running: number
  shipped?: number
  /** The share of the labels that are accepted predictions. */
  accepted: number
}

/** The macro F1 on these pages together. Undefined if they have no block of any category. */
export function pooledScore(trials: PageTrial[], scheme: Scheme): PooledScore | undefined {
  const [running, shipped] = (['running', 'shipped'] as const).map((model) =>
    pooled(
      trials.map((trial) => trial[model] ?? []),
      scheme,
    ),
  )
  if (!sum([...running.right, ...running.missed])) return undefined
  return {
    running: macroF1(running),
    shipped: trials.every((trial) => trial.shipped) ? macroF1(shipped) : undefined,
    accepted: sum(trials.map(({ accepted }) => accepted)) / (sum(trials.map(({ labels }) => labels)) || 1),
  }
}

/** Whether the running model has lately done clearly worse than the shipped one would have. */
export function doesHarm(trials: PageTrial[], scheme: Scheme): boolean {
  const latest = trials.filter(({ trainedOn }) => trainedOn).slice(-POOLED_PAGES)
  const { running = 0, shipped = 0 } = pooledScore(latest, scheme) ?? {}
  return latest.length >= FEWEST_TO_JUDGE && running < shipped - TOLERATED_LOSS
}
