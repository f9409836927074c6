import { groupBy } from '../group-by.ts'
import { fnv1a } from '../hash.ts'
import { LONGEST_NAME, type Span, shapeOf, sizeOf } from './scopes.ts'
import type { Survey } from './survey.ts'

/** Blocks with the same key are alike, and one without is like no other. */
type Key = string | number | false | undefined

/** By block: a number for how its item is built, which tells a sponsored teaser with its badge from the others. */
function itemBuilds({ scopes, looks, segmented: { page, blocks, regions } }: Survey): number[] {
  const builds = new Map<Span, number>()
  for (const region of regions) {
    if (scopes.item[region.firstBlock] !== region) continue
    const classes = page.nodes[region.nodes[0]].attrs.class
      ?.slice(0, LONGEST_NAME)
      .replace(/\S*(\d|first|last|odd|even)\S*/g, '')
      .trim()
    builds.set(region, fnv1a(`${classes} ${[...new Set(looks.subarray(region.firstBlock, region.endBlock))].sort()}`))
  }
  return blocks.map(({ id }) => builds.get(scopes.item[id]) ?? 0)
}

const spanKey = (span: Span): Key => sizeOf(span) > 1 && `${span.firstBlock} ${span.endBlock}`

const FEW_BLOCKS = 6
const SHORT_TEXT = 60

function keyMakers(survey: Survey): Record<Likeness, (block: number) => Key> {
  const { segmented, facts, looks, scopes, headings, forms } = survey
  const { page, blocks, regions } = segmented
  const builds = itemBuilds(survey)
  const few = (span: Span): Key => sizeOf(span) <= FEW_BLOCKS && spanKey(span)
  const isHandle = (block: number): boolean =>
    blocks[block].kind === 'control' || (facts[block].linked > 0.5 && !facts[block].picture)
  // One paragraph or picture of an article can be anything without the others being so.
  const standsOut = (block: number): boolean => builds[block] > 0 || isHandle(block)
  const classesOf = (block: number): Key => {
    const { attrs, parent } = page.nodes[blocks[block].element]
    return (
      attrs.class &&
      [attrs.class, page.nodes[parent]?.attrs.class].map((name) => name?.slice(0, LONGEST_NAME)).join('<')
    )
  }
  return {
    'Same text': (block) => blocks[block].text && `${shapeOf(page.nodes[blocks[block].element])} ${blocks[block].text}`,
    'Same first word': (block) => /^\S+(?=\s)/.exec(blocks[block].text.slice(0, SHORT_TEXT))?.[0],
    'Same look': (block) => looks[block],
    'Same look, as a link, control or part of an item': (block) =>
      standsOut(block) && `${looks[block]} ${builds[block]}`,
    'Same link or control in a list’s items': (block) =>
      scopes.repeats[block] > 2 &&
      isHandle(block) &&
      `${looks[block]} ${builds[block]} ${spanKey(scopes.list[block])} ${headings[block]}`,
    'Same classes': classesOf,
    'Items built alike': (block) => builds[block] || false,
    'Same item': (block) => spanKey(scopes.item[block]),
    'Same few blocks': (block) => few(regions[blocks[block].region]),
    'Same box': (block) => blocks[block].region + 1,
    'Same small region': (block) => sizeOf(scopes.group[block]) <= 2 * FEW_BLOCKS && spanKey(scopes.group[block]),
    'Same list': (block) => scopes.repeats[block] > 1 && spanKey(scopes.list[block]),
    'Same part of the page': (block) => spanKey(scopes.zone[block]),
    'Same heading': (block) => `${spanKey(scopes.zone[block])} ${headings[block]}`,
    'Same link': (block) => !facts[block].link?.local && facts[block].link?.target,
    'Same form': (block) => forms[block] || false,
  }
}

/** The ways in which a block can be like a labelled one. Each is a term of the edge between them. */
export const LIKENESSES = [
  'Same text',
  'Same first word',
  'Same look',
  'Same look, as a link, control or part of an item',
  'Same link or control in a list’s items',
  'Same classes',
  'Items built alike',
  'Same item',
  'Same few blocks',
  'Same box',
  'Same small region',
  'Same list',
  'Same part of the page',
  'Same heading',
  'Same link',
  'Same form',
] as const

export type Likeness = (typeof LIKENESSES)[number]

/** What the edges to labelled blocks are made from, by block. */
export interface LikenessKeys {
  /** For each of `LIKENESSES`: equal for blocks that are alike, and 0 for one that is like no other. */
  keys: Int32Array[]
  /** Equal for blocks of one sort: plain text, link, picture, control and so on. */
  sorts: Int32Array
  builds: Int32Array
  /** 1 in an item whose build sets it apart from an otherwise uniform list, as a badge does. */
  badged: Uint8Array
  letters: Float32Array
}

function numbered(keys: Key[]): Int32Array {
  const numbers = new Map<Key, number>()
  return Int32Array.from(keys, (key) => (key ? (numbers.get(key) ?? numbers.set(key, numbers.size + 1).size) : 0))
}

const FEW_BUILDS = 3

function badgedBlocks({ scopes }: Survey, builds: Int32Array): Uint8Array {
  const badged = new Uint8Array(builds.length)
  const starts = [...builds.keys()].filter((block) => builds[block] && scopes.item[block].firstBlock === block)
  for (const items of groupBy(starts, (block) => scopes.list[block]).values()) {
    const byBuild = groupBy(items, (block) => builds[block])
    for (const alike of byBuild.size > FEW_BUILDS ? [] : byBuild.values())
      if (2 * alike.length < items.length) for (const block of alike) badged.fill(1, block, scopes.item[block].endBlock)
  }
  return badged
}

export function likenessKeysOf(survey: Survey): LikenessKeys {
  const { facts, segmented, sponsored } = survey
  const makers = keyMakers(survey)
  const keys = LIKENESSES.map((likeness) => numbered(facts.map((_, block) => makers[likeness](block))))
  const builds = keys[LIKENESSES.indexOf('Items built alike')]
  return {
    keys,
    sorts: numbered(segmented.blocks.map(({ id, kind }) => `${kind} ${facts[id].linked > 0.5} ${sponsored[id]}`)),
    builds,
    badged: badgedBlocks(survey, builds),
    letters: Float32Array.from(facts, ({ letters }) => letters),
  }
}
