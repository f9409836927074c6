import type { LikenessKeys } from '../features/likeness.ts'
import { groupBy } from '../group-by.ts'
import { pairWeight, SEED_MEASURES, type SeedPair, seedPairer } from '../methods/learned/seed-edges.ts'
import { sum } from '../numbers.ts'
import { shuffled } from '../random.ts'
import type { Category } from '../scheme/categories.ts'
import { type CategoryTable, rowOf, topsOf } from '../scheme/category-table.ts'

/** A page to simulate corrections on. */
export interface CorrectedPage {
  keys: LikenessKeys
  /** By a model that never saw its site. */
  probabilities: CategoryTable
  /** By block; empty where gold says nothing. */
  accepted: (readonly Category[])[]
}

export interface SeedFitting {
  /** In log-odds: how much surer than even a loose likeness must be to change a block. Spoiling one is worse than leaving one. */
  margin: number
  /** What having no answer is worth against 1 for a right one. */
  abstention?: number
}

/** One block, with the edges that the labels so far give it. */
interface Case {
  pairs: SeedPair[]
  isRight: boolean[]
  /** The probability of a right answer without them. */
  prior: number
  weight: number
}

const CORRECTIONS = 10
const CASES_A_STEP = 40
const SIMULATIONS = 3
const EPOCHS = 4
const LEARNING_RATE = 0.15
const REGULARISATION = 2e-5

/** A labeller mends one wrong block after another, now and then confirms a right one, and sees what spreads by `weights`. */
function simulate(page: CorrectedPage, weights: number[], fitting: SeedFitting, random: () => number): Case[] {
  const { probabilities, accepted } = page
  const pairsFor = seedPairer(page.keys, probabilities, ['advertisement'])
  const predicted = topsOf(probabilities)
  const known = [...accepted.keys()].filter((block) => accepted[block].length)
  const seeds = new Map<number, Category>()
  const cases: Case[] = []
  let shown = predicted
  for (let step = 0; step < CORRECTIONS; step++) {
    const wrong = known.filter((block) => !seeds.has(block) && !accepted[block].includes(shown[block]))
    if (!wrong.length) break
    const among = random() < 0.15 ? known : wrong
    const seed = among[Math.floor(random() * among.length)]
    seeds.set(seed, accepted[seed].includes(predicted[seed]) ? predicted[seed] : accepted[seed][0])
    shown = [...predicted]
    const fresh: Case[] = []
    for (const [block, pairs] of groupBy(pairsFor(seeds), (pair) => pair.block)) {
      const scores = rowOf(probabilities, block).slice()
      const prior = sum(accepted[block].map((category) => scores[probabilities.categories.indexOf(category)] ?? 0))
      for (const pair of pairs)
        scores[probabilities.categories.indexOf(seeds.get(pair.seed) ?? '')] += pairWeight(pair, weights)
      shown[block] = probabilities.categories[scores.indexOf(Math.max(...scores))]
      if (!accepted[block].length || pairs.every((pair) => pair.seed !== seed)) continue
      const isRight = pairs.map((pair) => accepted[block].includes(seeds.get(pair.seed) ?? ''))
      fresh.push({ pairs, isRight, weight: 1, prior: fitting.abstention ?? prior })
    }
    const share = Math.min(1, CASES_A_STEP / fresh.length)
    for (const own of shuffled(fresh, random).slice(0, CASES_A_STEP))
      cases.push({ ...own, weight: own.weight / Math.sqrt(share) })
  }
  return cases
}

/**
 * Weights for `SEED_MEASURES`, by AdaGrad on the log loss of one step of the walk: from a block it restarts by the
 * model with weight 1, or goes to a seed with the weight of that edge.
 */
export function fitSeedWeights(pages: CorrectedPage[], fitting: SeedFitting, random: () => number): number[] {
  const weights = SEED_MEASURES.map((measure): number => (measure === 'Any edge' ? -3 : 0))
  const squares = weights.map(() => 1)
  for (let round = 0; round < SIMULATIONS; round++) {
    const cases = pages.flatMap((page) => simulate(page, weights, fitting, random))
    for (let epoch = 0; epoch < EPOCHS; epoch++)
      for (const { pairs, isRight, prior, weight } of shuffled(cases, random)) {
        const edges = pairs.map((pair) => pairWeight(pair, weights))
        const all = 1 + sum(edges)
        const right = prior + sum(edges.filter((_, at) => isRight[at])) + 1e-4
        const errors = edges.map((edge, at) => weight * edge * (1 / all - +isRight[at] / right))
        for (let term = 0; term < weights.length; term++) {
          let gradient = REGULARISATION * weights[term]
          for (let at = 0; at < pairs.length; at++) gradient += errors[at] * pairs[at].measures[term]
          squares[term] += gradient * gradient
          weights[term] -= (LEARNING_RATE * gradient) / Math.sqrt(squares[term])
        }
      }
  }
  weights[SEED_MEASURES.indexOf('The two are only loosely alike')] -= fitting.margin
  return weights.map((weight) => Number(weight.toFixed(2)))
}
