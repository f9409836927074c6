import { contentMargins, textTable } from '../extract/main-text.ts'
import { FEATURES } from '../features/features.ts'
import { propagator } from '../methods/learned/propagate.ts'
import { DEFAULT_SETTINGS } from '../methods/settings.ts'
import type { Model, ModelPart, TrainingRecord } from '../model/model.ts'
import { seededRandom } from '../random.ts'
import { type ByCategory, byCategory, CATEGORIES } from '../scheme/categories.ts'
import { type DecisionTree, growTree } from '../trees/decision-tree.ts'
import { chancesOf, type Forest } from '../trees/forest.ts'
import type { Example } from './example.ts'
import { fitGraphs } from './fit-graphs.ts'
import { firstOf, isSingle } from './labelled-page.ts'
import { type ForestOptions, type Lesson, learnerOf } from './learner.ts'
import { type Report, within } from './progress.ts'
import { DIRECTIONS, ruleMargins, startingMargins } from './rules.ts'

const COUNT = CATEGORIES.length

export const RESTART_OPTIONS: ForestOptions = {
  outputs: COUNT,
  directions: DIRECTIONS,
  rounds: 120,
  depth: 6,
  rate: 0.1,
  caution: 5,
  featureShare: 0.3,
  siteShare: 0.7,
  sampleSize: 2500,
  doubt: 0.02,
}

const TEXT_OPTIONS: ForestOptions = {
  outputs: 1,
  rounds: 300,
  depth: 5,
  rate: 0.05,
  caution: 5,
  featureShare: 0.2,
  siteShare: 0.6,
  sampleSize: 3000,
  doubt: 0,
}

/** Rare categories count for more, since each counts alike in the macro F1. */
const CATEGORY_WEIGHTS = [1, 1.5, 1, 3, 1]
/** A main text says only which blocks are content, and says that roughly. */
const MAIN_TEXT_WEIGHT = 0.2

/** The fortieth teaser of a page teaches less than the first, so a category's weight on one page is damped. */
export function classWeights({ accepted, weights }: Pick<Example, 'accepted' | 'weights'>): Float32Array {
  const totals = new Float32Array(1 << COUNT)
  for (const [block, bits] of accepted.entries()) totals[bits] += weights[block]
  return weights.map((weight, block) => {
    const bits = accepted[block]
    return isSingle(bits) ? weight * CATEGORY_WEIGHTS[firstOf(bits)] * ((totals[bits] + 5) / 30) ** -0.25 : weight
  })
}

const hasGold = ({ gold }: Example): boolean => gold.length > 0

const distinct = (hashes: number[]): number[] => [...new Set(hashes)].sort((a, b) => a - b)

export function recordOf(examples: Example[], seed: number): TrainingRecord {
  const pages = [...new Map(examples.toReversed().map((example) => [example.id, example])).values()]
  const count = (bit: number): number =>
    pages.filter(hasGold).reduce((sum, { accepted }) => sum + accepted.filter((bits) => bits === bit).length, 0)
  const blocks: ByCategory<number> = byCategory((_, index) => count(1 << index))
  return {
    seed,
    pages: pages.length,
    sites: distinct(examples.map(({ siteHash }) => siteHash)),
    marks: distinct(examples.flatMap(({ marks }) => marks ?? [])),
    blocks,
  }
}

/** The paper's baseline learns from the blocks that have one right answer. */
export function growTreeOn(examples: Example[]): DecisionTree {
  const rows = examples
    .filter(hasGold)
    .flatMap((example) => [...example.accepted].flatMap((bits, row) => (isSingle(bits) ? { example, row } : [])))
  const width = FEATURES.length
  const features = new Float32Array(rows.length * width)
  for (const [at, { example, row }] of rows.entries())
    features.set(example.table.cells.subarray(row * width, (row + 1) * width), at * width)
  const classes = rows.map(({ example, row }) => firstOf(example.accepted[row]))
  const tree = growTree({
    features,
    width,
    classes,
    classCount: COUNT,
    weights: rows.map(({ example, row }) => example.weights[row]),
  })
  return JSON.parse(
    JSON.stringify(tree, (key, value) =>
      key === 'weights' ? value.map((weight: number) => Number(weight.toPrecision(3))) : value,
    ),
  )
}

interface TrainedPart {
  part: ModelPart
  /** An example's scores, by trees that never saw its site. */
  heldOutScores(example: Example): Float64Array
}

function lessonOf(example: Example): Lesson {
  const { site, table, accepted } = example
  const weights = classWeights(example).map((weight) => weight * (hasGold(example) ? 1 : MAIN_TEXT_WEIGHT))
  return {
    site,
    table,
    weights,
    targets: Float32Array.from(accepted),
    margins: startingMargins(table),
    rows: hasGold(example) ? 400 : 40,
  }
}

function trainPart(examples: Example[], random: () => number, report: Report): TrainedPart {
  const learner = learnerOf(examples.map(lessonOf), RESTART_OPTIONS, random)
  const forest = learner.fit((done) => report(0.4 * done, 'Learning where the walks restart'))
  const heldOutMargins = learner.fitHeldOut((done) => report(0.4 + 0.4 * done, 'Trying that on held-out sites'))
  const heldOut = (example: Example): Float64Array =>
    chancesOf(heldOutMargins({ ...example, margins: ruleMargins(example.table) }), COUNT)
  report(0.8, 'Learning the weights of edges')
  const walks = examples
    .filter(hasGold)
    .map((example) => ({ ...example, chances: heldOut(example), weights: classWeights(example) }))
  const graphs = fitGraphs(walks, random)
  report(0.9, 'Growing the decision tree')
  return {
    part: { forest, graphs, tree: growTreeOn(examples) },
    heldOutScores: (example) =>
      propagator(example.accepted.length, example.pairs, graphs, DEFAULT_SETTINGS)(heldOut(example)).run().scores,
  }
}

function trainMainText(
  examples: Example[],
  scoresOf: (example: Example) => Float64Array,
  random: () => number,
  report: Report,
): Forest | undefined {
  const lessons = examples.flatMap((example): Lesson[] => {
    const { site, table, mainText } = example
    if (!mainText?.shares.some(Boolean)) return []
    const scores = scoresOf(example)
    const { shares, letters } = mainText
    // A block counts for as much as it can move its page's F1.
    const length = 200 + shares.reduce((sum, share, block) => sum + share * letters[block], 0)
    const weights = letters.map((own) => Math.min(8, (40 * own) / length))
    return [
      {
        site,
        table: textTable(table, scores, mainText),
        targets: shares,
        weights,
        margins: contentMargins(scores),
        rows: 150,
      },
    ]
  })
  return lessons.length
    ? learnerOf(lessons, TEXT_OPTIONS, random).fit((done) => report(done, 'Learning to pick the main text'))
    : undefined
}

/** A model from nothing but these examples and the rules. The same examples and seed give the same model. */
export function trainModel(examples: Example[], seed: number, report: Report): Model {
  const random = seededRandom(seed)
  const plain = trainPart(
    examples.filter(({ hasLayout }) => !hasLayout),
    random,
    within(report, 0, 0.45),
  )
  const drawn = examples.filter((example) => example.hasLayout || !hasGold(example))
  const layout = drawn.some(hasGold) ? trainPart(drawn, random, within(report, 0.45, 0.85)) : plain
  const mainText = trainMainText(
    examples.filter(({ hasLayout }) => !hasLayout),
    plain.heldOutScores,
    random,
    within(report, 0.85, 1),
  )
  return { layout: layout.part, plain: plain.part, mainText, adaptations: [], training: recordOf(examples, seed) }
}
