import type { Pairs } from '../graph/sparse-graph.ts'
import { phraseBit } from './lexicon/phrases.ts'
import { type Span, scopeHolds, sizeOf } from './scopes.ts'
import type { Survey } from './survey.ts'

const SMALL_REGION = 12

type Key = string | number | undefined

const keyOf = (span: Span): number | undefined =>
  sizeOf(span) > 1 ? span.firstBlock + span.endBlock * 2 ** 20 : undefined

/** Plain text, link or picture. */
const sortOf = ({ facts }: Survey, block: number): number => (facts[block].picture ? 2 : +(facts[block].linked > 0.5))

/** Keeps apart what only happens to stand together, such as an article's paragraphs and the links between them. */
const alike = (survey: Survey, block: number, key: number | undefined): Key =>
  key === undefined ? key : 3 * key + sortOf(survey, block)

const small = (span: Span): number | undefined => (sizeOf(span) <= SMALL_REGION ? keyOf(span) : undefined)

/** The one term that joins a field to its label. */
const sameForm = ({ forms }: Survey, block: number): Key => forms[block] || undefined

/** Each term joins the blocks that have the same key. */
const TERMS: Record<string, (survey: Survey, block: number) => Key> = {
  'Same small box': ({ segmented: { blocks, regions } }, block) => small(regions[blocks[block].region]),
  'Same item': ({ scopes }, block) => keyOf(scopes.item[block]),
  'Same small region': ({ scopes }, block) => small(scopes.group[block]),
  'Same sort in a region': (survey, block) => alike(survey, block, keyOf(survey.scopes.group[block])),
  'Same sort in a part of the page': (survey, block) => alike(survey, block, keyOf(survey.scopes.zone[block])),
  'Same look': (survey, block) => alike(survey, block, survey.looks[block]),
  'Same place in a list’s items': ({ looks, scopes }, block) =>
    sizeOf(scopes.item[block]) > 1 ? `${keyOf(scopes.list[block])} ${looks[block]}` : undefined,
  'Same heading': ({ scopes, headings, core }, block) =>
    scopeHolds(core, block) ? undefined : `${keyOf(scopes.zone[block])} ${headings[block]}`,
  'Same link': ({ facts }, block) => (facts[block].link?.local ? undefined : facts[block].link?.target),
  'Same form': sameForm,
}

export const EDGE_TERMS: string[] = Object.keys(TERMS)

/** A ring with chords mixes a large group in a few steps, at four edges a block. */
function joinGroup(members: number[], pairs: number[]): void {
  const { length } = members
  const chord = Math.ceil(Math.sqrt(length))
  for (let at = 0; at < length; at++) {
    if (length > 2 || at + 1 < length) pairs.push(members[at], members[(at + 1) % length])
    if (2 * chord < length || (2 * chord === length && at < chord && length > 2))
      pairs.push(members[at], members[(at + chord) % length])
  }
}

const POINTER = phraseBit('pointer')

/** Advertising, pointers to other stories and fields are joined only to their kind, or the walk would wear them away. */
export function pairsOf(survey: Survey): Pairs {
  const kinds = survey.facts.map(({ phrases, field }, block) =>
    survey.sponsored[block] ? 1 : phrases & POINTER ? 2 : field ? 3 : 0,
  )
  return Object.values(TERMS).map((term) => {
    const groups = Array.from({ length: 4 }, () => new Map<Key, number[]>())
    kinds.forEach((kind, block) => {
      const key = term(survey, block)
      const own = groups[term === sameForm ? 0 : kind]
      if (key !== undefined && !own.get(key)?.push(block)) own.set(key, [block])
    })
    const pairs: number[] = []
    for (const own of groups) for (const members of own.values()) joinGroup(members, pairs)
    return Int32Array.from(pairs)
  })
}
