import { RETIRED_COLUMNS } from '../features/features.ts'
import { withOwnColumns } from '../features/own.ts'
import { withScoreFeatures } from '../features/score-features.ts'
import { plus, probabilitiesOf, ruleMargins } from '../model/margins.ts'
import type { ModelPart, Rule } from '../model/model.ts'
import { NO_TOKENS } from '../model/token-weights.ts'
import type { ByCategory, Category } from '../scheme/categories.ts'
import { type CategoryTable, fromColumns } from '../scheme/category-table.ts'
import { NO_TREES } from '../trees/forest.ts'
import { type Example, hasGold } from './example.ts'
import { type ForestOptions, forestLearner, type Lesson } from './forest-learner.ts'
import type { Report } from './progress.ts'
import { directionsOf } from './rules.ts'
import { learnTokens } from './token-learner.ts'

/** A page as one training sees it. */
export interface Taught extends Pick<Example, 'accepted' | 'weights'> {
  example: Example
  /** The margins of the stages before. */
  start: CategoryTable
}

const MANY_PAGES = 100
/** A round grows a tree for each category, so with more than this there are fewer and longer rounds. */
const FEW_CATEGORIES = 6

function forestOptions(pages: number, outputs: number): ForestOptions {
  const common = { outputs, featureShare: 0.3, siteShare: 0.7, sampleSize: 2500, labelSmoothing: 0 }
  const size =
    pages >= MANY_PAGES
      ? { rounds: 70, depth: 5, learningRate: 0.14, regularisation: 5 }
      : { rounds: 60, depth: 4, learningRate: 0.14, regularisation: 3 }
  const share = Math.max(0.25, Math.min(1, FEW_CATEGORIES / outputs))
  return {
    ...common,
    ...size,
    rounds: Math.ceil(share * size.rounds),
    learningRate: size.learningRate / Math.sqrt(share),
  }
}

/** How many of a page's rows the trees learn from. Of many pages, those with a layout are the rarer kind. */
function rowsOf(example: Example, pages: number): number {
  if (!hasGold(example)) return 20
  return example.hasLayout || pages < 3 * MANY_PAGES ? 250 : 90
}

interface TrainedPart {
  part: ModelPart
  /** Gives each page's margins by tokens and trees that never saw its site. */
  heldOutMargins(report: Report): CategoryTable[]
}

/** Token weights that mend the rules' errors, then trees that mend what those get wrong on pages new to them. */
export function trainPart(
  pages: Taught[],
  categories: readonly Category[],
  { rules, columns }: { rules: ByCategory<Rule>; columns: string[] },
  random: () => number,
  report: Report,
): TrainedPart {
  const ruled = pages.map(({ example, start }) => plus(start, ruleMargins(rules, categories, example.table)))
  const taught = pages.map(({ example, accepted, weights }, page) => ({
    site: example.site,
    tokens: example.tokens,
    weights,
    targets: new Float32Array(
      fromColumns(categories, (category) => accepted.map((own) => +own.includes(category))).cells,
    ),
    margins: ruled[page].cells,
  }))
  report(0, 'Learning from words')
  const { model: tokens, heldOut } = pages.length
    ? learnTokens(taught, categories.length, random)
    : { model: NO_TOKENS }
  // Trees would learn nothing from the one page that the tokens were fitted to.
  if (!heldOut) return { part: { rules, tokens, forest: NO_TREES }, heldOutMargins: () => ruled }
  const lessons = pages.map(({ example }, page): Lesson => {
    const guess = plus(ruled[page], heldOut[page])
    const scored = withScoreFeatures(example.table, probabilitiesOf(guess), example.spans)
    const table = withOwnColumns(scored, example.own, columns)
    return { ...taught[page], table, margins: guess.cells, rows: rowsOf(example, pages.length) }
  })
  const options = {
    ...forestOptions(pages.length, categories.length),
    directions: directionsOf(rules, categories),
    unused: RETIRED_COLUMNS,
    own: columns.length,
  }
  const learner = forestLearner(lessons, options, random)
  return {
    part: { rules, tokens, forest: learner.fit((done) => report(0.3 + 0.7 * done, 'Growing trees')) },
    heldOutMargins(reportHeldOut) {
      const marginsOf = learner.fitHeldOut((done) => reportHeldOut(done, 'Trying that on held-out sites'))
      return lessons.map((lesson) => ({ categories, cells: marginsOf(lesson) }))
    },
  }
}
