import { FEATURES, featureColumn } from '../features/features.ts'
import type { PageInput } from '../features/input.ts'
import { describeScoreFeature } from '../features/score-features.ts'
import type { Evidence } from '../graph/graph.ts'
import { sum } from '../numbers.ts'
import { type Category, NONE } from '../scheme/categories.ts'
import { answersOf, counterpart, type Scheme } from '../scheme/scheme.ts'
import { forestContributions } from '../trees/forest.ts'
import type { StageResult } from './margins.ts'
import { partFor } from './model.ts'
import { tokenContributions } from './token-weights.ts'

interface Subject {
  input: PageInput
  block: number
  /** A description of each of the block's tokens. */
  tokens: string[]
  scheme: Scheme
  category: Category
  /** The log-odds that are to be explained. */
  margin: number
}

function stageEvidence({ stage, table, strengthFor }: StageResult, subject: Subject): Evidence[] {
  const { input, block, tokens, scheme } = subject
  const answers = answersOf(stage.scheme)
  const own = stage.scheme.categories.find((each) => counterpart(scheme, each) === subject.category)
  const category = subject.category === NONE ? NONE : own?.name
  const output = answers.indexOf(category ?? '')
  if (category === undefined || output < 0) return []
  const part = stage[partFor(input.hasLayout)]
  const cellOf = (column: number): number => table.cells[block * table.width + column]
  const byFeature = forestContributions(part.forest, table, block, output, answers.length)
  for (const [name, weight] of Object.entries(Object.hasOwn(part.rules, category) ? part.rules[category].weights : {}))
    byFeature[featureColumn(name)] += weight * cellOf(featureColumn(name))
  const ownColumns = stage.own?.columns ?? []
  const firstOwn = table.width - ownColumns.length
  const describe = (column: number): string => {
    if (column >= firstOwn)
      return `Your column “${ownColumns[column - firstOwn]}”: ${Number(cellOf(column).toPrecision(6))}`
    const feature = FEATURES[column]?.description ?? describeScoreFeature(answers, column - FEATURES.length)
    return `${feature}: ${Number(cellOf(column).toPrecision(2))}`
  }
  return [
    ...Array.from(byFeature, (contribution, column) => ({
      feature: describe(column),
      contribution,
    })),
    ...tokenContributions(part.tokens, input.tokens, block, output, answers.length).map((contribution, at) => ({
      feature: tokens[at],
      contribution,
    })),
  ].map(({ feature, contribution }) => ({ feature, contribution: contribution * strengthFor(category) }))
}

/** The parts of a block's log-odds of a category, largest first. */
export function marginEvidence(results: StageResult[], subject: Subject): Evidence[] {
  const sums = new Map<string, number>()
  for (const { feature, contribution } of results.flatMap((result) => stageEvidence(result, subject)))
    if (contribution) sums.set(feature, (sums.get(feature) ?? 0) + contribution)
  sums.set('Any block', subject.margin - sum([...sums.values()]))
  return Array.from(sums, ([feature, contribution]) => ({ feature, contribution })).sort(
    (a, b) => Math.abs(b.contribution) - Math.abs(a.contribution),
  )
}
