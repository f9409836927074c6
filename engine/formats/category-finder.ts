import { type Category, LEFT_OUT, NONE } from '../scheme/categories.ts'
import { type CategoryDefinition, counterpart, type Scheme } from '../scheme/scheme.ts'
import { categoryNameSchema } from '../scheme/scheme-file.ts'
import { shortened } from '../wording.ts'
import type { CategoryFinder } from './incoming.ts'

const folded = (name: string): string => name.trim().normalize().toLowerCase()

/** A category is followed through renaming and merging, and else found by its name, in any case. */
function match(scheme: Scheme, name: string, defined: CategoryDefinition | undefined): Category | undefined {
  const wanted = folded(name)
  if (wanted === LEFT_OUT) return LEFT_OUT
  if (wanted === NONE) return scheme.sparse ? NONE : undefined
  return (
    (defined && counterpart(scheme, defined)) ??
    scheme.categories.find((own) => folded(own.name) === wanted)?.name ??
    scheme.categories.find(({ title }) => title && folded(title) === wanted)?.name ??
    counterpart(scheme, { id: name.trim(), name })
  )
}

/** `defined` are the categories that the file itself defines. */
export function categoryFinder(scheme: Scheme, defined: CategoryDefinition[] = []): CategoryFinder {
  const definitionOf = (name: string): CategoryDefinition | undefined => defined.find((own) => own.name === name)
  return (...names) => {
    const [found, ...others] = new Set(names.flatMap((name) => match(scheme, name, definitionOf(name)) ?? []))
    if (others.length) return { why: 'it names more than one category' }
    if (found !== undefined) return found
    if (folded(names[0]) === NONE) return { why: 'only a sparse scheme has labels for “no category”' }
    const { data: name, error } = categoryNameSchema.safeParse(names[0])
    if (error) return { why: `"${shortened(names[0], 40)}" cannot be a category. ${error.issues[0].message}` }
    return { why: `the scheme has no category "${name}"`, lacking: definitionOf(name) ?? { name } }
  }
}
