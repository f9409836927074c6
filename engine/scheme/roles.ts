import type { Category } from './categories.ts'
import { type CategoryTable, columnOf, fromColumns } from './category-table.ts'
import { ROLES, type Role } from './paper-scheme.ts'
import type { Scheme } from './scheme.ts'

export const roleOf = ({ categories }: Scheme, category: Category): Role | undefined =>
  categories.find(({ name }) => name === category)?.role

export const hasRole = ({ categories }: Scheme, role: Role): boolean => categories.some((own) => own.role === role)

/**
 * The probabilities of roles, from those of a scheme's categories. What has no role is shared out as `fallback` says.
 * If the scheme says what the main text is, nothing else is that, and it goes with the page's frame instead.
 */
export function roleProbabilities(
  probabilities: CategoryTable,
  scheme: Scheme,
  fallback?: CategoryTable,
): CategoryTable {
  const sumOf = (role: Role | undefined): Float64Array =>
    probabilities.categories
      .filter((category) => roleOf(scheme, category) === role)
      .map((category) => columnOf(probabilities, category))
      .reduce((sums, own) => sums.map((sum, block) => sum + own[block]), columnOf(probabilities, ''))
  const roleless = sumOf(undefined)
  const guessed = (role: Role): Float64Array =>
    fallback ? columnOf(fallback, role) : roleless.map(() => +(role === 'navigation'))
  const content = guessed('content')
  const shareFor = (role: Role): Float64Array => {
    if (!hasRole(scheme, 'content')) return guessed(role)
    return guessed(role).map((share, block) =>
      role === 'content' ? 0 : share + (role === 'navigation' ? content[block] : 0),
    )
  }
  return fromColumns(ROLES, (role) => {
    const shares = shareFor(role as Role)
    return sumOf(role as Role).map((own, block) => own + roleless[block] * shares[block])
  })
}
