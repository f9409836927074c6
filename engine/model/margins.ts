import { featureColumn } from '../features/features.ts'
import type { PageInput } from '../features/input.ts'
import { requireOwn, withOwnColumns } from '../features/own.ts'
import { withScoreFeatures } from '../features/score-features.ts'
import { softmax } from '../numbers.ts'
import type { ByCategory, Category } from '../scheme/categories.ts'
import { blockCount, type CategoryTable, emptyTable, fromColumns, rowOf, translated } from '../scheme/category-table.ts'
import { answersOf, counterpart, isSameScheme, type Scheme } from '../scheme/scheme.ts'
import { forestMargins, rowCount, type Table } from '../trees/forest.ts'
import { type Model, ownNamesOf, partFor, type Rule, type Stage } from './model.ts'
import { tokenMargins } from './token-weights.ts'
import { towardUsualCounts } from './usual-counts.ts'

/** What a category that a model does not know starts from. */
const UNKNOWN_PROBABILITY = 0.002

export const probabilitiesOf = ({ categories, cells }: CategoryTable): CategoryTable => ({
  categories,
  cells: categories.length > 1 ? softmax(cells, categories.length) : cells.map(() => 1),
})

export const plus = ({ categories, cells }: CategoryTable, added: Float64Array, factor = 1): CategoryTable => ({
  categories,
  cells: cells.map((margin, at) => margin + factor * added[at]),
})

export function ruleMargins(rules: ByCategory<Rule>, categories: readonly Category[], table: Table): Float64Array {
  return fromColumns(categories, (category) => {
    const margins = new Float64Array(rowCount(table))
    if (!Object.hasOwn(rules, category)) return margins
    margins.fill(rules[category].constant)
    for (const [name, weight] of Object.entries(rules[category].weights)) {
      const column = featureColumn(name)
      for (let row = 0; row < margins.length; row++) margins[row] += weight * table.cells[row * table.width + column]
    }
    return margins
  }).cells
}

/** Margins of one scheme as the start of a stage that has another. */
export function marginsIn(margins: CategoryTable, from: Scheme, to: Scheme): CategoryTable {
  const categories = answersOf(to)
  if (isSameScheme(from, to) && categories.every((category, at) => category === margins.categories[at])) return margins
  const { cells } = translated(probabilitiesOf(margins), from, to, categories)
  return { categories, cells: cells.map((probability) => Math.log(probability + UNKNOWN_PROBABILITY)) }
}

/** The categories of `to` that `from` knows nothing of. */
export function newCategories(from: Scheme, to: Scheme): Category[] {
  const known = new Set(from.categories.map((category) => counterpart(to, category)))
  return to.categories.flatMap(({ name }) => (known.has(name) ? [] : name))
}

/** The categories in `fresh` keep the probability that `full` gives them; the others share the rest as `weak` says. */
function weakened(full: CategoryTable, weak: CategoryTable, fresh: Category[]): CategoryTable {
  const isFresh = full.categories.map((category) => fresh.includes(category))
  const rest = (row: Float64Array): number =>
    Math.log(row.reduce((sum, margin, column) => sum + (isFresh[column] ? 0 : Math.exp(margin)), 0))
  for (let block = 0; fresh.length && block < blockCount(full); block++) {
    const [fullRow, weakRow] = [rowOf(full, block), rowOf(weak, block)]
    const shift = rest(weakRow) - rest(fullRow) || 0
    for (const [column, own] of isFresh.entries()) if (own) weakRow[column] = fullRow[column] + shift
  }
  return weak
}

/** What one stage made of a page. */
export interface StageResult {
  stage: Stage
  /** What its forest read. */
  table: Table
  /** How much the stage counted for a category. */
  strengthFor(category: Category): number
  margins: CategoryTable
}

function runStage(stage: Stage, before: StageResult | undefined, input: PageInput): StageResult {
  const { rules, tokens, forest } = stage[partFor(input.hasLayout)]
  const categories = answersOf(stage.scheme)
  const start = before
    ? marginsIn(before.margins, before.stage.scheme, stage.scheme)
    : emptyTable(categories, rowCount(input.table))
  const ruled = plus(start, ruleMargins(rules, categories, input.table))
  const guess = plus(ruled, tokenMargins(tokens, input.tokens, categories.length))
  const scored = withScoreFeatures(input.table, probabilitiesOf(guess), input.spans)
  const table = withOwnColumns(scored, input.own, stage.own?.columns)
  const full = towardUsualCounts(plus(guess, forestMargins(forest, table, categories.length)), stage.counts)
  if (!before || stage.training.sites.includes(input.siteHash))
    return { stage, table, strengthFor: () => 1, margins: full }
  const fresh = newCategories(before.stage.scheme, stage.scheme)
  const weak = plus(start, plus(full, start.cells, -1).cells, stage.elsewhere)
  const strengthFor = (category: Category): number => (fresh.includes(category) ? 1 : stage.elsewhere)
  return { stage, table, strengthFor, margins: weakened(full, weak, fresh) }
}

/** The last result has the log-odds of each of the model's categories for each block by itself, before any walk. */
export function runModel(model: Model, input: PageInput): StageResult[] {
  requireOwn(input.own, ownNamesOf(model))
  const results: StageResult[] = []
  for (const stage of model.stages) results.push(runStage(stage, results.at(-1), input))
  return results
}

export const modelMargins = (model: Model, input: PageInput): CategoryTable =>
  runModel(model, input)[model.stages.length - 1].margins
