/** The paper's five functional categories, in the order of the keys 1–5. */
export const CATEGORIES = ['content', 'related', 'navigation', 'advertisement', 'form'] as const

export type Category = (typeof CATEGORIES)[number]

export type ByCategory<T> = Record<Category, T>

export function byCategory<T>(make: (category: Category, index: number) => T): ByCategory<T> {
  return Object.fromEntries(CATEGORIES.map((category, index) => [category, make(category, index)])) as ByCategory<T>
}

export function isCategory(value: unknown): value is Category {
  return CATEGORIES.includes(value as Category)
}

/** The category with the greatest score; the first of them in a tie. */
export function topCategory(scores: ByCategory<number>): Category {
  return CATEGORIES.reduce((best, category) => (scores[category] > scores[best] ? category : best))
}
