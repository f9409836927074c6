/** The name of one of a scheme's categories, or `NONE`. */
export type Category = string

export type ByCategory<T> = Record<Category, T>

/** No category. In a sparse scheme that is an answer and a label like any other; elsewhere it is the lack of an answer. */
export const NONE: Category = '(none)'

/** A label for what cannot be told. It counts in no training, score or agreement, and is never predicted. */
export const LEFT_OUT: Category = '(left out)'

export function byCategory<T, Name extends Category = Category>(
  categories: readonly Name[],
  make: (category: Name, index: number) => T,
): Record<Name, T> {
  return Object.fromEntries(categories.map((category, index) => [category, make(category, index)])) as Record<Name, T>
}

/** The category with the greatest score; the first of them in a tie. */
export function topCategory(scores: ByCategory<number>): Category {
  return Object.keys(scores).reduce((best, category) => (scores[category] > scores[best] ? category : best))
}
