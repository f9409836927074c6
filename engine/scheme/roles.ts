import { type Category, NONE } from './categories.ts'
import { blockCount, type CategoryTable, columnOf, emptyTable, rowOf } from './category-table.ts'
import { ROLES, type Role } from './paper-scheme.ts'
import type { Scheme } from './scheme.ts'

export const roleOf = ({ categories }: Scheme, category: Category): Role | undefined =>
  categories.find(({ name }) => name === category)?.role

export const hasRole = ({ categories }: Scheme, role: Role): boolean => categories.some((own) => own.role === role)

/** Where a block goes that is known only not to be the main text. */
const FRAME: Role = 'navigation'

/** The role of a block of this category, for each role that the shipped model may take it for. */
function rolesByGuess(scheme: Scheme, category: Category, mayBeContent: boolean): Role[] {
  const { role, merged = [] } = scheme.categories.find(({ name }) => name === category) ?? {}
  // A study that merges two of the paper's categories has no use for the difference, but a handheld still has.
  if (role) return ROLES.map((guess) => (merged.includes(guess) && !hasRole(scheme, guess) ? guess : role))
  return ROLES.map((guess) => (guess === 'content' && !mayBeContent ? FRAME : guess))
}

interface Guessing {
  /** The shipped model's probabilities of the roles. It is called only if the scheme leaves something open. */
  guess(): CategoryTable
  /** Whether having no category says that a block is not the main text, or only that the scheme cannot tell. */
  isNoneFinal(block: number): boolean
}

/**
 * The probabilities of roles, from those of a scheme's categories. What has no role is shared out as the shipped model
 * guesses, except that if the scheme says what the main text is, nothing else is that.
 */
export function roleProbabilities(probabilities: CategoryTable, scheme: Scheme, guessing?: Guessing): CategoryTable {
  const result = emptyTable(ROLES, blockCount(probabilities))
  let guesses: CategoryTable | undefined
  for (const category of probabilities.categories) {
    const [open, final] = [true, !hasRole(scheme, 'content')].map((may) => rolesByGuess(scheme, category, may))
    const isFixed = new Set(final).size === 1
    for (const [block, probability] of columnOf(probabilities, category).entries()) {
      const row = rowOf(result, block)
      if (isFixed || !guessing) row[ROLES.indexOf(roleOf(scheme, category) ?? FRAME)] += probability
      else if (probability > 0) {
        guesses ??= guessing.guess()
        const roles = category === NONE && !guessing.isNoneFinal(block) ? open : final
        for (const [guess, share] of rowOf(guesses, block).entries())
          row[ROLES.indexOf(roles[guess])] += probability * share
      }
    }
  }
  return result
}
