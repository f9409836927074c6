import type { Page, PageNode } from '../page/page.ts'
import type { Region, SegmentedPage } from '../segment/blocks.ts'
import type { BlockFacts } from './block-facts.ts'

/** The blocks `firstBlock … endBlock - 1`: a region, or one block by itself. */
export type Span = Pick<Region, 'firstBlock' | 'endBlock' | 'rect'>

export const sizeOf = ({ firstBlock, endBlock }: Pick<Span, 'firstBlock' | 'endBlock'>): number => endBlock - firstBlock

export const scopeHolds = ({ firstBlock, endBlock }: Span, block: number): boolean =>
  firstBlock <= block && block < endBlock

/** What surrounds each block, from near to far. Where there is no such thing, the next smaller stands in. */
export interface Scopes {
  block: Span[]
  /** The smallest region of some size. */
  group: Span[]
  /** The teaser, product, post or menu entry that is one of several alike. */
  item: Span[]
  /** How many of those there are. */
  repeats: Int32Array
  /** The region that holds them. */
  list: Span[]
  /** The largest region that is still a minor part of the page. */
  zone: Span[]
}

/** Those that features are averaged over. */
export const SCOPES = {
  item: 'the repeated item that it is part of',
  group: 'its nearest region',
  list: 'the list that it is part of',
  zone: 'its part of the page',
} as const

export type Scope = keyof typeof SCOPES

const LARGEST_ITEM = 30
const SMALLEST_GROUP = 4
const ZONE_SHARE = 0.4
/** No more than this is read of a class or title, since it may be read once for every block. */
export const LONGEST_NAME = 300

/** An element's tag and first class, without the numbers that tell items apart. */
export function shapeOf({ tag, attrs }: PageNode): string {
  return attrs.class ? `${tag}.${/[^\s\d]*/.exec(attrs.class.slice(0, LONGEST_NAME).trimStart())}` : tag
}

/** By element: a number that is the same for elements reached by the same tags and with the same nearby classes. */
export function looksOf({ nodes }: Page): (element: number) => number {
  const names = new Map<string, number>()
  const numberOf = (name: string): number => names.get(name) ?? names.set(name, names.size + 1).size
  const paths = new Int32Array(nodes.length)
  const pathOf = (id: number): number => {
    if (id > 0) paths[id] ||= numberOf(`${pathOf(nodes[id].parent)}/${nodes[id].tag}`)
    return paths[id]
  }
  return (element) =>
    numberOf(`${pathOf(element)} ${shapeOf(nodes[element])} ${shapeOf(nodes[Math.max(0, nodes[element].parent)])}`)
}

/** How many of its siblings each region and each block is built like, itself included. */
function countRepeats({ page, blocks, regions }: SegmentedPage): { ofRegion: number[]; ofBlock: number[] } {
  const counts = new Map<string, number>()
  const keyOf = (parent: number, node: number, single: boolean): string => {
    const key = `${parent} ${single} ${shapeOf(page.nodes[node])}`
    counts.set(key, (counts.get(key) ?? 0) + 1)
    return key
  }
  const regionKeys = regions.map(({ parent, nodes }) => keyOf(parent, nodes[0], false))
  const blockKeys = blocks.map(({ region, nodes }) => keyOf(region, nodes[0], true))
  const countOf = (key: string): number => counts.get(key) ?? 1
  return { ofRegion: regionKeys.map(countOf), ofBlock: blockKeys.map(countOf) }
}

export function scopesOf(
  segmented: SegmentedPage,
  shareOf: (first: number, end: number) => number,
  title: number,
): Scopes {
  const { blocks, regions } = segmented
  const { ofRegion, ofBlock } = countRepeats(segmented)
  const groups: Region[] = []
  const items: (Region | undefined)[] = []
  const zones: (Region | undefined)[] = []
  for (const region of regions) {
    const { id, parent, firstBlock, endBlock } = region
    const outer = items[parent]
    const repeated = ofRegion[id] >= 2 && sizeOf(region) <= LARGEST_ITEM && !scopeHolds(region, title)
    groups[id] = parent < 0 || sizeOf(region) >= SMALLEST_GROUP ? region : groups[parent]
    // Two columns or rows of several items each are not themselves the items.
    items[id] = repeated && (!outer || (ofRegion[outer.id] === 2 && ofRegion[id] > 2)) ? region : outer
    zones[id] =
      zones[parent] ?? (shareOf(firstBlock, endBlock) <= ZONE_SHARE && !scopeHolds(region, title) ? region : undefined)
  }
  const block = blocks.map(({ id, rect }) => ({ firstBlock: id, endBlock: id + 1, rect }))
  return {
    block,
    group: blocks.map(({ region }) => groups[region]),
    item: blocks.map(({ id, region }) => items[region] ?? block[id]),
    repeats: Int32Array.from(blocks, ({ id, region }) => (items[region] ? ofRegion[items[region].id] : ofBlock[id])),
    list: blocks.map(({ region }) => regions[items[region]?.parent ?? region]),
    zone: blocks.map(({ id, region }) => zones[region] ?? block[id]),
  }
}

/** Where the page's own matter seems to be, before anything is learned. */
export interface Centre {
  /** The block that most looks like the page's title; -1 if none does. */
  title: number
  /** The smallest region that holds most of the prose. */
  core: Region
  /** The smallest region that holds most of the matter, be it prose or items. */
  bulk: Region
}

function likeness(text: string, title: string): number {
  if (text.length < 4 || text.length > 200) return 0
  const lower = text.toLowerCase()
  return title.includes(lower) || (title.length > 15 && lower.includes(title.slice(0, 25)))
    ? Math.min(1, text.length / title.length)
    : 0
}

export function titleOf({ page, blocks }: SegmentedPage, facts: BlockFacts[], frame: Uint8Array): number {
  const stated = page.title.slice(0, LONGEST_NAME).toLowerCase()
  let title = -1
  let best = 0.9
  for (const { id, text } of blocks) {
    const { heading, linked, link } = facts[id]
    if (!text) continue
    const away = link && !link.local ? linked : 0
    const score =
      2 * likeness(text, stated) +
      (heading === 1 ? 1.5 : heading ? 0.5 : 0) -
      away -
      (frame[id] ? 0.7 : 0) -
      (0.5 * id) / blocks.length
    if (score > best) [title, best] = [id, score]
  }
  return title
}

export function regionOfMost({ blocks, regions }: SegmentedPage, sum: (first: number, end: number) => number): Region {
  const most = 0.6 * sum(0, blocks.length)
  return regions.findLast(({ firstBlock, endBlock }) => sum(firstBlock, endBlock) > most) ?? regions[0]
}
