import { type ByCategory, byCategory, type Category, NONE } from '../scheme/categories.ts'
import { namesOf, type Scheme } from '../scheme/scheme.ts'
import type { ExamplePage } from '../training/example-page.ts'
import { type Estimate, estimate, resampleSites } from './estimate.ts'
import { type AnsweredGold, macroF1, scoresOfTally, sumTallies, type Tally, tallyOf } from './tally.ts'

export interface Mistake {
  /** The `id` of the labelled page. */
  page: string
  name: string
  block: number
  nodes: number[]
  text: string
  /** The first of the accepted categories. */
  gold: Category
  said: Category
  weight: number
}

export interface Scoreboard {
  /** `support` is the category's weight in gold. Where it is 0 the other figures mean nothing. */
  categories: ByCategory<{ precision: Estimate; recall: Estimate; f1: Estimate; support: number }>
  macroF1: Estimate
  /** The rows and columns of `confusion`: the scheme's categories, then `NONE` if gold or the method has it. */
  order: Category[]
  /** Weight by gold category (rows) and by the category given (columns). */
  confusion: number[][]
  /** The blocks behind the cells off the diagonal. */
  mistakes: Mistake[]
}

/** What one method said of each block of one page. */
export interface PageAnswers {
  page: ExamplePage
  gold: AnsweredGold[]
  said: readonly Category[]
}

export interface Scoring {
  scheme: Scheme
  seed: number
}

const QUOTED_CHARACTERS = 120

/** The tally of all the answers, then of each resampling. The same pages and seed resample alike under any method. */
export function talliesOf(answers: PageAnswers[], { scheme, seed }: Scoring): Tally[] {
  const categories = namesOf(scheme)
  const tallied = answers.map(({ page, gold, said }) => ({ page, tally: tallyOf(categories, gold, said) }))
  return [tallied, ...resampleSites(tallied, seed)].map((sample) =>
    sumTallies(
      categories,
      sample.map(({ tally }) => tally),
    ),
  )
}

export function macroEstimate([whole, ...resampled]: Tally[]): Estimate {
  return estimate(macroF1(whole), resampled.map(macroF1))
}

export function scoreboardOf(answers: PageAnswers[], scoring: Scoring): Scoreboard {
  const { scheme } = scoring
  const tallies = talliesOf(answers, scoring)
  const [whole, ...resampled] = tallies.map(scoresOfTally)
  const categories = byCategory(namesOf(scheme), (category) => {
    const present = resampled.map((scores) => scores[category]).filter(({ support }) => support > 0)
    const of = (measure: 'precision' | 'recall' | 'f1'): Estimate =>
      estimate(
        whole[category][measure],
        present.map((score) => score[measure]),
      )
    return { precision: of('precision'), recall: of('recall'), f1: of('f1'), support: whole[category].support }
  })
  const hasNone =
    scheme.sparse || answers.some(({ gold, said }) => said.includes(NONE) || gold.some((own) => own.said === NONE))
  const order = hasNone ? [...namesOf(scheme), NONE] : namesOf(scheme)
  const confusion = order.map(() => order.map(() => 0))
  const mistakes: Mistake[] = []
  for (const { page, gold, said: byBlock } of answers)
    for (const { block, accepted, unasked, weight, said = byBlock[block] } of gold) {
      if (block < 0 || unasked?.includes(said)) continue
      const truth = accepted.includes(said) ? said : accepted[0]
      confusion[order.indexOf(truth)][order.indexOf(said)] += weight
      if (truth === said) continue
      const { nodes, text } = page.blocks[block]
      const quoted = text.slice(0, QUOTED_CHARACTERS)
      mistakes.push({
        page: page.id,
        name: page.name,
        block,
        nodes,
        text: quoted,
        gold: truth,
        said,
        weight,
      })
    }
  return { categories, macroF1: macroEstimate(tallies), order, confusion, mistakes }
}
