import { RETIRED_COLUMNS } from '../features/features.ts'
import { contentMargins, textTable } from '../features/main-text-features.ts'
import type { CategoryTable } from '../scheme/category-table.ts'
import type { Forest } from '../trees/forest.ts'
import type { Example } from './example.ts'
import { type ForestOptions, forestLearner, type Lesson } from './forest-learner.ts'
import type { Report } from './progress.ts'

const OPTIONS: ForestOptions = {
  outputs: 1,
  unused: RETIRED_COLUMNS,
  rounds: 300,
  depth: 5,
  learningRate: 0.05,
  regularisation: 5,
  featureShare: 0.2,
  siteShare: 0.6,
  sampleSize: 3000,
  labelSmoothing: 0,
}

/** Trees that pick the main text, from the examples that have one. `rolesOf` must not have seen an example's site. */
export function trainMainText(
  examples: Example[],
  rolesOf: (example: Example) => CategoryTable,
  random: () => number,
  report: Report,
): Forest | undefined {
  const lessons = examples.flatMap((example): Lesson[] => {
    const { site, mainText } = example
    if (!mainText?.shares.some(Boolean)) return []
    const roles = rolesOf(example)
    const { shares, letters } = mainText
    // A block counts for as much as it can move its page's F1.
    const length = 200 + shares.reduce((sum, share, block) => sum + share * letters[block], 0)
    const weights = letters.map((own) => Math.min(8, (40 * own) / length))
    const table = textTable(example, roles, mainText)
    return [{ site, table, targets: shares, weights, margins: contentMargins(roles), rows: 150 }]
  })
  return lessons.length
    ? forestLearner(lessons, OPTIONS, random).fit((done) => report(done, 'Learning to pick the main text'))
    : undefined
}
