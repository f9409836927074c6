import { UserError } from '../errors.ts'
import type { Category } from '../scheme/categories.ts'
import { CATEGORY_KEYS } from '../scheme/keys.ts'
import { COLOURS, withLooks } from '../scheme/looks.ts'
import type { CategoryDefinition, Scheme } from '../scheme/scheme.ts'
import { checkCategoryName, MOST_CATEGORIES, paperDefaults } from '../scheme/scheme-file.ts'
import type { CategoryEvent, SchemeEvent } from './events.ts'
import { type FormerCategory, folded, freeName, type SchemeState } from './scheme-state.ts'

export type NewCategory = Partial<CategoryDefinition> & { name: Category }

export type CategoryFields = Pick<CategoryEvent, 'name' | 'colour' | 'key' | 'guide' | 'role'>

/** What a user may do to a scheme. Categories go by id. */
export type SchemeChange =
  /** A name that is in use is passed over, and one that is out of use is restored. */
  | { type: 'add'; categories: readonly NewCategory[] }
  | { type: 'edit'; id: string; fields: CategoryFields }
  | { type: 'merge'; id: string; into: string }
  | { type: 'retire' | 'restore'; id: string }
  | { type: 'scheme'; name?: string; sparse?: boolean }

const isCalled = ({ name, title }: CategoryDefinition, wanted: string): boolean =>
  folded(name) === folded(wanted) || folded(title ?? name) === folded(wanted)

/** What is blank goes unsaid, so that it wipes nothing out if another copy adds the same category. */
function definitionEvent({ id, name, title, colour, key, guide, role }: NewCategory & { id: string }): CategoryEvent {
  const said = Object.entries({ title, guide, role }).filter(([, value]) => value)
  return { type: 'category', id, name, colour, key, ...Object.fromEntries(said), retired: false }
}

/** The first edit of a workspace that starts with this scheme. */
export function startingEvents({ name, sparse, categories }: Scheme): SchemeEvent[] {
  return [
    { type: 'scheme', name, sparse, own: true },
    ...categories.map((category) => ({
      // One of the paper's would otherwise keep what the scheme leaves blank.
      ...(paperDefaults(category.id) && { title: null, guide: '', role: null }),
      ...definitionEvent(category),
    })),
    ...categories.flatMap(({ id: into, merged }) => merged.map((id) => ({ type: 'category' as const, id, into }))),
  ]
}

function joining({ categories }: Scheme, newcomers: (NewCategory & { id: string })[]): CategoryEvent[] {
  if (categories.length + newcomers.length > MOST_CATEGORIES)
    throw new UserError(`A scheme may have ${MOST_CATEGORIES} categories at most.`)
  return withLooks([...categories, ...newcomers])
    .slice(categories.length)
    .map((category) => ({ ...definitionEvent(category), into: null }))
}

function adding({ scheme, former }: SchemeState, wanted: readonly NewCategory[]): CategoryEvent[] {
  const ids = [...scheme.categories, ...former].flatMap(({ id, merged }) => [id, ...merged])
  const newcomers: (NewCategory & { id: string })[] = []
  for (const given of wanted) {
    const name = checkCategoryName(given.name)
    if (scheme.categories.some((own) => isCalled(own, name))) continue
    if (newcomers.some((own) => folded(own.name) === folded(name))) continue
    const id = freeName(given.id ?? name, ids)
    ids.push(id)
    newcomers.push(former.find((own) => isCalled(own, name)) ?? { ...paperDefaults(id), ...given, id, name })
  }
  return joining(scheme, newcomers)
}

function editing(scheme: Scheme, category: CategoryDefinition, given: CategoryFields): CategoryEvent[] {
  const others = scheme.categories.filter((other) => other !== category)
  const name = given.name === undefined ? undefined : checkCategoryName(given.name)
  if (name && others.some((other) => isCalled(other, name)))
    throw new UserError(`There is a category “${name}” already. To make the two one, merge them.`)
  if (given.key && !CATEGORY_KEYS.includes(given.key)) throw new UserError(`The key ${given.key} has another use.`)
  const changed = Object.entries({ ...given, name }).filter(
    ([field, value]) => value !== undefined && value !== (category[field as keyof CategoryFields] ?? null),
  )
  if (!changed.length) return []
  const fields: CategoryFields = Object.fromEntries(changed)
  // Whoever had the key, or that colour of the palette, gets this one's in exchange.
  const swaps = others.flatMap(({ id, key, colour }): CategoryEvent[] => [
    ...(key && key === fields.key ? [{ type: 'category' as const, id, key: category.key }] : []),
    ...(colour === fields.colour && COLOURS.includes(colour)
      ? [{ type: 'category' as const, id, colour: category.colour }]
      : []),
  ])
  return [{ type: 'category', id: category.id, ...fields, ...(fields.name && { title: null }) }, ...swaps]
}

function find<Item extends FormerCategory>(categories: Item[], id: string): Item {
  const category = categories.find((own) => own.id === id)
  if (!category) throw new UserError('That category has just been changed by someone else. Look again.')
  return category
}

/** The events that make a change; none if it changes nothing. */
export function changeEvents(state: SchemeState, change: SchemeChange): SchemeEvent[] {
  const { scheme, former } = state
  switch (change.type) {
    case 'add':
      return adding(state, change.categories)
    case 'edit':
      return editing(scheme, find(scheme.categories, change.id), change.fields)
    case 'merge': {
      const [{ id }, { id: into }] = [find(scheme.categories, change.id), find(scheme.categories, change.into)]
      if (id === into) throw new UserError('A category cannot be merged into itself.')
      return [{ type: 'category', id, into }]
    }
    case 'retire':
      if (former.some(({ id }) => id === change.id)) return []
      if (scheme.categories.length === 1) throw new UserError('A scheme needs a category. Add another first.')
      return [{ type: 'category', id: find(scheme.categories, change.id).id, retired: true }]
    case 'restore':
      return scheme.categories.some(({ id }) => id === change.id) ? [] : joining(scheme, [find(former, change.id)])
    case 'scheme': {
      const { name = scheme.name, sparse = scheme.sparse } = change
      const fields = { ...(name !== scheme.name && { name }), ...(sparse !== scheme.sparse && { sparse }) }
      return Object.keys(fields).length ? [{ type: 'scheme', ...fields }] : []
    }
  }
}
