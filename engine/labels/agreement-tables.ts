import { sum } from '../numbers.ts'
import { type Category, NONE } from '../scheme/categories.ts'
import { count } from '../wording.ts'
import type { Agreement, PairAgreement } from './agreement.ts'
import type { Matrix } from './coefficients.ts'

/** Up to this many, categories are columns with their names above them. */
export const FEW_CATEGORIES = 6

/** A pair's confusion matrix. Of many categories, those that neither used are left out. */
export function shownConfusion(
  { categories }: Pick<Agreement, 'categories'>,
  { confusion }: PairAgreement,
): { names: Category[]; counts: Matrix } {
  const isUsed = (place: number): boolean => sum(confusion[place]) > 0 || confusion.some((row) => row[place] > 0)
  const places = [...categories.keys()].filter((place) => categories.length <= FEW_CATEGORIES || isUsed(place))
  return {
    names: places.map((place) => categories[place] ?? NONE),
    counts: places.map((row) => places.map((column) => confusion[row][column])),
  }
}

export function explainNegatives({ leaves, negatives }: Pick<Agreement, 'leaves' | 'negatives'>): string {
  return (
    `Nobody gave a category to ${negatives.toLocaleString('en')} of the ${count(leaves, 'leaf', 'leaves')}. ` +
    'These negatives count as agreement in alpha, kappa and the share alike, and raise them. Positive agreement (F1) leaves them out.'
  )
}
