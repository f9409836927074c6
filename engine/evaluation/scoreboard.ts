import { seededRandom } from '../random.ts'
import { type ByCategory, byCategory, CATEGORIES, type Category } from '../scheme/categories.ts'
import { firstOf } from '../training/labelled-page.ts'
import type { Study } from './study.ts'
import { type BlockGold, macroF1, scoresOfTally, sumTallies, type Tally, tallyOf } from './tally.ts'

/** A figure with its 95% interval. */
export interface Estimate {
  value: number
  low: number
  high: number
}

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
  /** Weight by gold category (rows) and by the category given (columns), in the order of `CATEGORIES`. */
  confusion: number[][]
  /** The blocks behind the cells off the diagonal. */
  mistakes: Mistake[]
}

/** What one method said of one page. */
export interface Answer {
  study: Study
  gold: BlockGold[]
  said: Uint8Array
}

const RESAMPLES = 500
const QUOTED_CHARACTERS = 120

/** Resamples whole sites, since the pages and blocks of one site stand or fall together. */
export function resampleSites<T extends { study: Pick<Study, 'site'> }>(items: T[], seed: number): T[][] {
  const bySite = new Map<string, T[]>()
  for (const item of items) if (!bySite.get(item.study.site)?.push(item)) bySite.set(item.study.site, [item])
  const sites = [...bySite.values()]
  const random = seededRandom(seed)
  return Array.from({ length: RESAMPLES }, () => sites.flatMap(() => sites[Math.floor(random() * sites.length)]))
}

export function estimate(value: number, resampled: number[]): Estimate {
  const sorted = resampled.toSorted((a, b) => a - b)
  const at = (share: number): number => sorted[Math.round(share * (sorted.length - 1))] ?? value
  return { value, low: at(0.025), high: at(0.975) }
}

/** The tally of all the answers, then of each resampling. The same pages and seed resample alike under any method. */
export function talliesOf(answers: Answer[], seed: number): Tally[] {
  const tallied = answers.map(({ study, gold, said }) => ({ study, tally: tallyOf(gold, said) }))
  return [tallied, ...resampleSites(tallied, seed)].map((sample) => sumTallies(sample.map(({ tally }) => tally)))
}

export function macroEstimate([whole, ...resampled]: Tally[]): Estimate {
  return estimate(macroF1(whole), resampled.map(macroF1))
}

export function scoreboardOf(answers: Answer[], seed: number): Scoreboard {
  const tallies = talliesOf(answers, seed)
  const [whole, ...resampled] = tallies.map(scoresOfTally)
  const categories = byCategory((category) => {
    const present = resampled.map((scores) => scores[category]).filter(({ support }) => support > 0)
    const of = (measure: 'precision' | 'recall' | 'f1'): Estimate =>
      estimate(
        whole[category][measure],
        present.map((score) => score[measure]),
      )
    return { precision: of('precision'), recall: of('recall'), f1: of('f1'), support: whole[category].support }
  })
  const confusion = CATEGORIES.map(() => CATEGORIES.map(() => 0))
  const mistakes: Mistake[] = []
  for (const { study, gold, said } of answers)
    for (const { block, accepted, weight } of gold) {
      if (block < 0) continue
      const truth = accepted & (1 << said[block]) ? said[block] : firstOf(accepted)
      confusion[truth][said[block]] += weight
      if (truth === said[block]) continue
      const { nodes, text } = study.blocks[block]
      const quoted = text.slice(0, QUOTED_CHARACTERS)
      mistakes.push({
        page: study.id,
        name: study.name,
        block,
        nodes,
        text: quoted,
        gold: CATEGORIES[truth],
        said: CATEGORIES[said[block]],
        weight,
      })
    }
  return { categories, macroF1: macroEstimate(tallies), confusion, mistakes }
}

const words = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? []

/** F1 over the bags of words of two texts. */
export function wordF1(text: string, gold: string): number {
  const [said, wanted] = [words(text), words(gold)]
  const left = new Map<string, number>()
  for (const word of wanted) left.set(word, (left.get(word) ?? 0) + 1)
  let shared = 0
  for (const word of said) {
    const remaining = left.get(word) ?? 0
    if (remaining > 0) shared++
    left.set(word, remaining - 1)
  }
  return said.length + wanted.length ? (2 * shared) / (said.length + wanted.length) : 1
}
