import type { Category } from '../scheme/categories.ts'
import { type CategoryTable, rowOf } from '../scheme/category-table.ts'
import type { Example } from './example.ts'

/** A margin so low that its category has no probability, and so no gradient. */
const RULED_OUT = -30

/** The finished pages that were searched for a category. */
export function searchedFor(examples: Example[], category: Category): Example[] {
  return examples.filter(
    ({ accepted, gold }) =>
      accepted.filter(({ length }) => length).length > 0.9 * accepted.length &&
      !gold.some(({ unasked }) => unasked?.includes(category)),
  )
}

/**
 * Takes categories out of the running on the blocks that were labelled before them, which then teach nothing about
 * them. Until some page was searched for one, those blocks are its only counterexamples, and it stays in.
 */
export function unaskedMasker(
  examples: Example[],
  categories: readonly Category[],
): (example: Example, margins: CategoryTable) => CategoryTable {
  const searched = new Set(categories.filter((category) => searchedFor(examples, category).length))
  return ({ gold }, margins) => {
    const masked = { ...margins, cells: margins.cells.slice() }
    for (const { block, unasked = [] } of gold)
      for (const category of unasked)
        if (block >= 0 && searched.has(category)) rowOf(masked, block)[margins.categories.indexOf(category)] = RULED_OUT
    return masked
  }
}
