import { groupBy } from '../group-by.ts'
import { WALK_OFF } from '../methods/outside/name.ts'
import { PAGE_WEIGHT } from '../training/labelled-page.ts'
import { count } from '../wording.ts'
import { type ByHand, ENOUGH_BY_HAND } from './by-hand.ts'
import type { LeftOutPage } from './cross-validate.ts'
import type { Estimate } from './estimate.ts'
import type { SetScores } from './evaluate.ts'

export type BlockScores = NonNullable<SetScores['blocks']>

export const SUPPORT_UNIT = `Support is in labelled blocks. Unless the scheme is sparse, a page of over ${PAGE_WEIGHT} counts as ${PAGE_WEIGHT}.`

const LEFT_OUT_BECAUSE: Record<LeftOutPage['reason'], string> = {
  siteSeen: 'a model was trained on the site',
  pageSeen: 'a model was trained on the page',
  noLabels: 'no label there counts',
}

/** The methods that were scored, without the variants of `learned`. */
export const scoredMethods = ({ methods }: Pick<BlockScores, 'methods'>): string[] =>
  Object.keys(methods).filter((name) => name !== WALK_OFF)

export const boardTitle = (name: string): string => (name === WALK_OFF ? 'learned, walk off' : name)

/** The macro F1 of each method and variant, by title. */
export function macroScores(scores: Pick<BlockScores, 'methods' | 'beforeTraining'>): [string, Estimate][] {
  return Object.entries(scores.methods).flatMap(([name, { macroF1 }]) => {
    const rows: [string, Estimate][] = [[boardTitle(name), macroF1]]
    if (name === 'learned' && scores.beforeTraining) rows.push(['learned, before these labels', scores.beforeTraining])
    return rows
  })
}

/** The share is unknown in an evaluation that an earlier version stored. */
export function describeAccepted(share: number | undefined): string {
  if (share === undefined) return 'Evaluate again to learn how much of the gold is accepted predictions.'
  if (share === 0) return 'None of the gold is accepted predictions.'
  const percent = Math.round(100 * share)
  const amount = percent === 0 ? 'Under 1' : percent === 100 && share < 1 ? 'Over 99' : percent
  return `${amount}% of the gold is accepted predictions, which flatter the method that made them.`
}

export function describeGold({ acceptedShare, byHand }: Pick<BlockScores, 'acceptedShare' | 'byHand'>): string {
  const { blocks, sites } = ENOUGH_BY_HAND
  const lack = ` To score without them takes ${blocks} blocks of ${sites} sites, labelled blind or by hand.`
  return describeAccepted(acceptedShare) + (acceptedShare && !byHand ? lack : '')
}

export function describeByHand({ basis, pages, sites }: ByHand): string {
  const where = `${count(pages, 'page')} of ${count(sites, 'site')}`
  return basis === 'pages'
    ? `${where} labelled blind or wholly by hand. None of this gold is accepted predictions.`
    : `The labels given by hand on ${where}. None of this gold is accepted predictions, but corrections are hard on the method that was corrected: blind pages are fairer.`
}

/** A line for each reason. */
export function describeLeftOut(pages: LeftOutPage[] = []): string[] {
  return [...groupBy(pages, ({ reason }) => reason)].map(
    ([reason, own]) => `Left out, as ${LEFT_OUT_BECAUSE[reason]}: ${own.map(({ name }) => `“${name}”`).join(', ')}.`,
  )
}
