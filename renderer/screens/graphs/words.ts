import { format } from 'd3'
import { LIKENESSES } from '../../../engine/features/likeness.ts'
import { BASE, type GraphName } from '../../../engine/inspect/inspection.ts'
import { SEED_TERMS } from '../../../engine/methods/learned/seeding.ts'
import { lookOf } from '../../../engine/scheme/scheme.ts'
import type { Block } from '../../../engine/segment/blocks.ts'
import { capitalised } from '../../../engine/wording.ts'
import { currentScheme } from '../../store/scheme.ts'
import { inSentence } from '../../ui/format.ts'

const TERM_MEANINGS: Record<string, string> = {
  Pm: 'Shared words',
  Pd: 'Nearness',
  Nb: 'Neighbours',
  Pr: 'Same parent',
  Eg: 'Same edge',
  Tg: 'Same tag',
  category: 'The category’s pull',
  stay: 'No edge, so it stays',
}

/** A term that is not one of the paper's has a name that speaks for itself. */
export function describeTerm(term: string): string {
  const meaning = Object.hasOwn(TERM_MEANINGS, term) && TERM_MEANINGS[term]
  if (!meaning) return capitalised(term)
  return term.length === 2 ? `${term} · ${meaning}` : meaning
}

/** A term on a path, where it goes without saying that the edge is a label's. */
export const describeLink = (term: string): string => LIKENESSES[SEED_TERMS.indexOf(term)] ?? describeTerm(term)

export const titleOf = (name: GraphName): string => (name === BASE ? 'Base' : lookOf(currentScheme(), name).title)

export const nameOf = (name: GraphName): string => inSentence(titleOf(name))

export function describeBlock({ text, kind }: Block, letters = 80): string {
  return text.length > letters
    ? `${text.slice(0, letters - 1).replace(/[\s\ud800-\udbff]+$/, '')}…`
    : text || `(${kind})`
}

/** What a filter leaves of a graph, given the share of its weight that is drawn. Empty if it leaves all. */
export function describeDrawn(shown: number | undefined): string {
  if (shown === undefined || shown >= 0.9995) return ''
  if (shown === 0) return 'no edge is drawn'
  return `${shown < 0.001 ? 'under 0.1%' : format('.1~%')(shown)} of the edge weight is drawn`
}

/** Three figures, in powers of ten where that is shorter. */
export function figures(value: number): string {
  return format(value !== 0 && Math.abs(value) < 1e-4 ? '.2~e' : '.3~r')(value)
}

/** A formatter with as many decimals as give the total four figures, so that a column of its parts adds up. */
export function partsOf(total: number): (part: number) => string {
  return format(
    total > 0 && total < 1e-5 ? '.3e' : `.${total > 0 ? Math.max(3, 3 - Math.floor(Math.log10(total))) : 3}f`,
  )
}
