import { type Category, LEFT_OUT, NONE } from './categories.ts'

export interface CategoryDefinition {
  /** Logs and models know it by this, so that it can be renamed. It is the name that it began with. */
  id: string
  /** The ids of the categories that were merged into it. */
  merged: string[]
  /** As commands and exports spell it. */
  name: Category
  /** As the window shows it, if not by its name. */
  title?: string
  /** `#rrggbb`. */
  colour: string
  /** What is pressed to give it; empty if nothing is. */
  key: string
  /** Its line in the labelling guide. */
  guide: string
  role?: 'content' | 'related' | 'navigation' | 'advertisement' | 'form'
}

/** The categories of a study. Plain data. */
export interface Scheme {
  name: string
  /** Most blocks have no category, and a block is a single leaf. */
  sparse: boolean
  categories: CategoryDefinition[]
}

export const namesOf = ({ categories }: Scheme): Category[] => categories.map(({ name }) => name)

/** All that a block can be in this scheme. */
export const answersOf = (scheme: Scheme): Category[] => (scheme.sparse ? [...namesOf(scheme), NONE] : namesOf(scheme))

/** What a category of another scheme, or of this one in the past, is called here. Undefined if it is not here. */
export function counterpart(
  { categories }: Scheme,
  { id, name }: Pick<CategoryDefinition, 'id' | 'name'>,
): Category | undefined {
  const same = categories.find((own) => own.id === id || own.merged.includes(id))
  return (same ?? categories.find((own) => own.name === name))?.name
}

export function sharesCategories(a: Scheme, b: Scheme): boolean {
  return a.categories.some((category) => counterpart(b, category) !== undefined)
}

/** Whether labels and models of the one mean the same in the other. Colours, keys and guides may differ. */
export function isSameScheme(a: Scheme, b: Scheme): boolean {
  return (
    a.sparse === b.sparse &&
    a.categories.length === b.categories.length &&
    a.categories.every((category) => counterpart(b, category) === category.name)
  )
}

type Look = Pick<CategoryDefinition, 'colour'> & { title: string }

const RESERVED_LOOKS = new Map<Category, Look>([
  [NONE, { title: 'No category', colour: '#8a8f98' }],
  [LEFT_OUT, { title: 'Left out', colour: '#5c6370' }],
])

/** How people see a category, `NONE` and `LEFT_OUT` too. */
export function lookOf({ categories }: Scheme, category: Category): Look {
  const own = categories.find(({ name }) => name === category)
  if (own) return { title: own.title ?? own.name, colour: own.colour }
  return RESERVED_LOOKS.get(category) ?? { title: category, colour: '#8a8f98' }
}
