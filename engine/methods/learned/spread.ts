import { phraseBit } from '../../features/lexicon/phrases.ts'
import { LONGEST_NAME, type Span, shapeOf } from '../../features/scopes.ts'
import type { Survey } from '../../features/survey.ts'
import type { Seeds } from '../../graph/graph.ts'
import { fnv1a } from '../../hash.ts'
import type { PageNode } from '../../page/page.ts'
import type { Category } from '../../scheme/categories.ts'
import { type CategoryTable, rowOf, topsOf } from '../../scheme/category-table.ts'

/** Log-odds that make a seed's own restart certain. */
const CERTAIN = 30

/** Phrases that say what a block is for. */
const TELLING = (
  ['related', 'pointer', 'tags', 'ad', 'offer', 'share', 'legal', 'comments', 'byline', 'buy'] as const
).reduce((bits, kind) => bits | phraseBit(kind), 0)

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

interface Likeness {
  /** The log-odds that a block gains when its like are labelled. */
  pull: number
  /** By block. Blocks with the same key are alike, and one without is like no other. */
  keys: (string | false)[]
}

/** Closest first. Only blocks that the model took for the same category are alike: it may have erred in them together. */
function likenessesOf(survey: Survey, guesses: Category[]): Likeness[] {
  const { segmented, facts, looks, sponsored } = survey
  const builds = itemBuilds(survey)
  const keys = (key: (block: number) => string | false): (string | false)[] =>
    facts.map(({ linked, phrases }, block) => {
      const own = key(block)
      return (
        own &&
        `${own} ${guesses[block]} ${segmented.blocks[block].kind} ${linked > 0.5} ${phrases & TELLING} ${sponsored[block]}`
      )
    })
  const elementOf = (block: number): PageNode => segmented.page.nodes[segmented.blocks[block].element]
  const classesOf = (block: number): string | false => {
    const { attrs, parent } = elementOf(block)
    return (
      !!attrs.class &&
      [attrs.class, segmented.page.nodes[parent]?.attrs.class].map((name) => name?.slice(0, LONGEST_NAME)).join(' < ')
    )
  }
  // One paragraph or picture of an article can be anything without the others being so.
  const standsOut = (block: number): boolean =>
    !!(builds[block] || facts[block].phrases & TELLING || sponsored[block]) ||
    (facts[block].linked > 0.9 && !facts[block].picture) ||
    segmented.blocks[block].kind === 'control'
  return [
    {
      pull: 12,
      keys: keys(
        (block) => !!segmented.blocks[block].text && `${shapeOf(elementOf(block))} ${segmented.blocks[block].text}`,
      ),
    },
    { pull: 9, keys: keys((block) => standsOut(block) && `${looks[block]} ${builds[block]}`) },
    { pull: 5, keys: keys((block) => standsOut(block) && !builds[block] && classesOf(block)) },
    { pull: 5, keys: keys((block) => (facts[block].phrases & TELLING) > 0 && 'phrase') },
    { pull: 2.5, keys: keys((block) => `${looks[block]}`) },
  ]
}

/** Gives the restart log-odds with seeds: each seed restarts its own walk, and draws along the blocks that are like it. */
export function spreader(survey: Survey, margins: CategoryTable): (seeds: Seeds) => CategoryTable {
  const { categories } = margins
  const likenesses = likenessesOf(survey, topsOf(margins))
  return (seeds) => {
    const seeded = { categories, cells: margins.cells.slice() }
    const known = [...seeds].filter(([, category]) => categories.includes(category))
    const settled = new Uint8Array(survey.facts.length)
    for (const [block, category] of known) {
      rowOf(seeded, block)[categories.indexOf(category)] += CERTAIN
      settled[block] = 1
    }
    for (const { pull, keys } of likenesses) {
      const votes = new Map<string | false, number[]>()
      for (const [block, category] of known) {
        const own = votes.get(keys[block]) ?? categories.map(() => 0)
        own[categories.indexOf(category)]++
        if (keys[block]) votes.set(keys[block], own)
      }
      for (const [block, key] of keys.entries()) {
        const own = settled[block] ? undefined : votes.get(key)
        if (!own) continue
        const total = own.reduce((sum, count) => sum + count)
        const row = rowOf(seeded, block)
        for (const [column, count] of own.entries()) row[column] += (pull * count) / total
        settled[block] = 1
      }
    }
    return seeded
  }
}
