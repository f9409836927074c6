import { UserError } from '../../errors.ts'
import { EDGE_TERMS } from '../../features/edges.ts'
import { STAY_TERM } from '../../graph/sparse-graph.ts'
import type { RankSettings } from '../settings.ts'
import { SEED_TERMS } from './seeding.ts'

export const BUILT_IN_TERMS: readonly string[] = [...EDGE_TERMS, STAY_TERM, ...SEED_TERMS]

/** An own term may have any name, even one that every object has. */
export const factorOn = ({ learned: { terms } }: RankSettings, term: string): number =>
  Object.hasOwn(terms, term) ? terms[term] : 1

/** Refuses a factor that would change nothing because its term is misspelt. */
export function checkFactors(settings: RankSettings, ownTerms: readonly string[]): void {
  const unknown = Object.keys(settings.learned.terms).find(
    (term) => !BUILT_IN_TERMS.includes(term) && !ownTerms.includes(term),
  )
  if (unknown === undefined) return
  const known = [...EDGE_TERMS, STAY_TERM, ...ownTerms]
  throw new UserError(`The setting learned.terms: "${unknown}" is none of ${known.join(', ')}.`)
}
