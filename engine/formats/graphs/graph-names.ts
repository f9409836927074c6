import { UserError } from '../../errors.ts'
import { BASE, type GraphName } from '../../inspect/inspection.ts'
import { type Category, NONE } from '../../scheme/categories.ts'

/** As commands and files spell it: `(base)` and `(none)` go without their brackets, unless a category is called so. */
export function spellingOf(name: GraphName, categories: readonly Category[]): string {
  const bare = name === BASE || name === NONE ? name.slice(1, -1) : name
  return categories.includes(bare) ? name : bare
}

export function graphNamed(typed: string, categories: readonly Category[]): GraphName {
  const names = [...categories, BASE]
  const spellings = names.map((name) => spellingOf(name, categories))
  const wanted = typed.normalize()
  const found = names.find((name, at) => name === wanted || spellings[at] === wanted)
  if (found === undefined) throw new UserError(`There is no graph “${typed}”. Choose one of ${spellings.join(', ')}.`)
  return found
}
