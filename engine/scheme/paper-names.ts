import type { Category } from './categories.ts'
import { PAPER_SCHEME } from './paper-scheme.ts'
import { counterpart, isSameScheme, type Scheme } from './scheme.ts'

/** What a scheme calls the paper's categories, in the paper's order, leaving out those that it lacks. */
export function paperNames(scheme: Scheme): Category[] {
  return PAPER_SCHEME.categories.flatMap((category) => counterpart(scheme, category) ?? [])
}

/** All five, and each apart from the others. */
export const hasPaperCategories = (scheme: Scheme): boolean =>
  new Set(paperNames(scheme)).size === PAPER_SCHEME.categories.length

/** Whether it differs from the paper's in what its labels mean. */
export const isOwnScheme = (scheme: Scheme): boolean => !isSameScheme(PAPER_SCHEME, scheme)
