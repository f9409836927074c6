import { SITE_LIKENESSES, type SiteSeed } from '../graph/graph.ts'
import type { Page, PageNode } from '../page/page.ts'
import { closest } from '../page/tree.ts'
import type { Category } from '../scheme/categories.ts'
import type { Block, SegmentedPage } from '../segment/blocks.ts'

/** A category that comes from the same place on another page of the site. */
export interface Carried {
  category: Category
  /** Whether the person chose it there, rather than accepted it. */
  given: boolean
}

/** With the block that it comes from, and how that is like the one that gets it. */
export interface CarriedFrom extends Carried {
  source: number
  likeness: SiteSeed['likeness']
}

/** Names that tell a thing's state or its place in a list, and so differ between pages of one template. */
const STATE =
  /active|current|selected|open|hover|focus|load|^(is|has|js)-|(^|[-_])(first|last|odd|even|on|alt)($|[-_])/i
const LANDMARKS = /^(header|footer|nav|main|aside)$/

function namesOf({ tag, attrs }: PageNode): string[] {
  const classes = (attrs.class ?? '').split(/\s+/).filter((name) => name && !STATE.test(name))
  const names = [...classes.map((name) => `.${name}`), ...(attrs.id ? [`#${attrs.id}`] : [])]
  // Long numbers name an item, as in post-1234; short ones are part of the design, as in col-8.
  return names.map((name) => tag + name.replace(/\d{3,}/g, '0'))
}

function tally<Key>(keys: Iterable<Key>): Map<Key, number> {
  const counts = new Map<Key, number>()
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1)
  return counts
}

/**
 * Numbers the nodes of two pages so that those in the same place of a template have the same number: the same tags
 * and names, all the way down from the body or from an element that each page has once.
 */
function placesOf(pages: [Page, Page]): number[][] {
  const names = pages.map(({ nodes }) => nodes.map(namesOf))
  const known = names.map((ofPage) => new Set(ofPage.flat()))
  const steps = pages.map(({ nodes }, side) =>
    nodes.map(({ tag }, id) => {
      const shared = names[side][id].filter((name) => known[1 - side].has(name))
      // An element of which the other page knows no name is not a plain wrapper, but something else.
      return shared.length ? shared.sort().join(' ') : names[side][id].length ? `${tag} only on ${side}` : tag
    }),
  )
  const counts = steps.map(tally)
  const numbers = new Map<string, number>()
  return pages.map(({ nodes }, side) => {
    const places: number[] = []
    for (const [id, { tag, parent }] of nodes.entries()) {
      const step = steps[side][id]
      const isUnique = (step !== tag || LANDMARKS.test(tag)) && counts.every((count) => count.get(step) === 1)
      const place = parent <= 0 ? tag : isUnique ? step : `${places[parent]} ${step}`
      if (!numbers.has(place)) numbers.set(place, numbers.size)
      places.push(numbers.get(place) as number)
    }
    return places
  })
}

/** What a block says and where it leads. */
function substanceOf(page: Page, { text, leaves }: Block): string {
  const { tag, attrs } = page.nodes[leaves[0]]
  const link = page.nodes[closest(page, leaves[0], 'a')]?.attrs.href
  return JSON.stringify([tag, text, attrs.src ?? attrs.name, link])
}

/** What introduces a field: its own words up to a colon, as in “ISBN: …”, or else the text before it. */
function captionOf({ blocks }: SegmentedPage, { id, text }: Block): string {
  return text.match(/^\D{1,40}?[:：]/)?.[0] ?? `after ${blocks[id - 1]?.text}`
}

/**
 * Carries the categories of a page's blocks (by block id) to the same blocks and regions on another page of its site.
 * Blocks that cannot be told apart must all have the category: one sponsored item does not make its whole list so.
 * The fields of a sparse scheme often share a place, and are told apart by their captions.
 */
export function carry(
  source: SegmentedPage,
  labels: readonly (Carried | undefined)[],
  target: SegmentedPage,
  { sparse } = { sparse: false },
): Map<number, CarriedFrom> {
  const [from, to] = placesOf([source.page, target.page])
  /** For each of `SITE_LIKENESSES`. */
  const keysOf = (segmented: SegmentedPage, places: number[], block: Block): (string | undefined)[] => {
    const place = `${places[block.element]} ${block.kind}`
    const captioned = sparse ? `${place} caption ${captionOf(segmented, block)}` : undefined
    return [`${place} ${substanceOf(segmented.page, block)}`, captioned, place]
  }
  const agreed = new Map<string | undefined, CarriedFrom | undefined>()
  for (const block of source.blocks)
    for (const [rank, key] of keysOf(source, from, block).entries()) {
      if (key === undefined) continue
      const own = labels[block.id]
      const label = own && { ...own, source: block.id, likeness: SITE_LIKENESSES[rank] }
      if (!agreed.has(key)) agreed.set(key, label)
      else if (agreed.get(key)?.category !== label?.category) agreed.set(key, undefined)
      else if (label?.given) agreed.set(key, label)
    }
  const carried = new Map<number, CarriedFrom>()
  for (const block of target.blocks) {
    const label = agreed.get(keysOf(target, to, block).find((key) => agreed.has(key)))
    if (label) carried.set(block.id, label)
  }
  return carried
}

/** How far up the markup of two blocks on one page must agree, in elements that have a class. */
const LIKENESS = 2

/** These blocks and all others on the page that are built as they are, such as each post's row of buttons. */
export function likesOf({ page, blocks }: SegmentedPage, chosen: readonly number[]): number[] {
  const keys = blocks.map(({ element, kind }) => {
    let key: string = kind
    for (let at = element, named = 0; at > 0 && named < LIKENESS; at = page.nodes[at].parent) {
      const classes = namesOf(page.nodes[at]).filter((name) => !name.startsWith(`${page.nodes[at].tag}#`))
      key += ` ${classes.sort().join('') || page.nodes[at].tag}`
      if (classes.length) named++
    }
    return key
  })
  const wanted = new Set(chosen.map((block) => keys[block]))
  return [...keys.keys()].filter((block) => wanted.has(keys[block]))
}
