import { topsOf } from '../methods/learned/propagate.ts'
import { restartMargins } from '../model/margins.ts'
import type { Model } from '../model/model.ts'
import { seededRandom } from '../random.ts'
import type { Forest } from '../trees/forest.ts'
import type { Example } from './example.ts'
import { type ForestOptions, type Lesson, learnerOf } from './learner.ts'
import { type Report, within } from './progress.ts'
import { classWeights, RESTART_OPTIONS, recordOf } from './train.ts'

const OPTIONS: ForestOptions = { ...RESTART_OPTIONS, rounds: 30, rate: 0.25, depth: 4, caution: 2, featureShare: 0.3 }

/** Someone who labels only the advertisements does not mean that all is advertising, so the rest holds its ground. */
const UNLABELLED_WEIGHT = 0.15

/** With this many sites, what was learned counts half on others. */
const HALF_TRUSTED_SITES = 40

function addedForest(base: Model, examples: Example[], random: () => number, report: Report): Forest {
  if (!examples.length) return { depth: 1, features: [], thresholds: [], values: [] }
  const lessons = examples.map((example): Lesson => {
    const { site, table, accepted } = example
    const margins = restartMargins(base, example)
    const guesses = topsOf(margins)
    const targets = Float32Array.from(accepted, (bits, block) => bits || 1 << guesses[block])
    const weights = classWeights(example).map(
      (weight) => weight || UNLABELLED_WEIGHT * Math.min(1, 200 / accepted.length),
    )
    return { site, table, margins, targets, weights, rows: 1000 }
  })
  return learnerOf(lessons, OPTIONS, random).fit((done) => report(done, 'Learning from the labels'))
}

/**
 * The base model with trees added that mend its errors on these pages. A few sites say little about the web at large,
 * so the trees count in full only on those sites, and elsewhere by how many sites there are.
 */
export function adaptModel(base: Model, examples: Example[], seed: number, report: Report): Model {
  const random = seededRandom(seed)
  const training = recordOf(examples, seed)
  const sites = training.sites.length
  const adaptation = {
    training,
    elsewhere: Number((sites / (sites + HALF_TRUSTED_SITES)).toFixed(3)),
    layout: addedForest(
      base,
      examples.filter(({ hasLayout }) => hasLayout),
      random,
      within(report, 0, 0.5),
    ),
    plain: addedForest(
      base,
      examples.filter(({ hasLayout }) => !hasLayout),
      random,
      within(report, 0.5, 1),
    ),
  }
  return { ...base, adaptations: [...base.adaptations, adaptation] }
}
