import { gap, type Rect } from '../../page/rect.ts'
import type { Block, SegmentedPage } from '../../segment/blocks.ts'
import { Entries, listedPairs, type PairTerm, sharedKeys } from './pair-term.ts'

export const BASE_TERMS = ['Pm', 'Pd', 'Nb', 'Pr', 'Eg', 'Tg'] as const

export type BaseTerms = Record<(typeof BASE_TERMS)[number], PairTerm>

/** Pd falls from 1, for boxes that touch, to 0 at this many pixels. */
const REACH = 120
/** Boxes side by side or one above the other are neighbours up to this many pixels apart. */
const NEIGHBOUR_GAP = 24
/** Each block is measured against at most so many that follow it down the page, so that a pile of boxes stays cheap. */
const MOST_MEASURED = 256
/** Without layout, Pd falls to 0 over this many places in document order. */
const REACH_IN_ORDER = 5

function numbering<Key>(): { numbers: Map<Key, number>; numberOf(key: Key): number } {
  const numbers = new Map<Key, number>()
  const numberOf = (key: Key): number => numbers.get(key) ?? numbers.set(key, numbers.size).size - 1
  return { numbers, numberOf }
}

/** The cosine of the blocks' word counts. */
function match(words: string[][]): PairTerm {
  const { numbers, numberOf } = numbering<string>()
  const entries = new Entries()
  const lastEntry: number[] = []
  words.forEach((own, block) => {
    const first = entries.values.length
    for (const word of own) {
      const key = numberOf(word)
      if (key < lastEntry.length && lastEntry[key] >= first) entries.values[lastEntry[key]]++
      else {
        lastEntry[key] = entries.values.length
        entries.add(block, key, 1)
      }
    }
    let squares = 0
    for (let at = first; at < entries.values.length; at++) squares += entries.values[at] ** 2
    for (let at = first; at < entries.values.length; at++) entries.values[at] /= Math.sqrt(squares)
  })
  return sharedKeys(words.length, numbers.size, entries)
}

/** The share of their keys that two blocks have in common. */
function sameness(blocks: Block[], keysOf: (block: Block) => (string | number)[]): PairTerm {
  const { numbers, numberOf } = numbering<string | number>()
  const entries = new Entries()
  for (const block of blocks) {
    const keys = keysOf(block)
    for (const key of keys) entries.add(block.id, numberOf(key), Math.sqrt(1 / keys.length))
  }
  return sharedKeys(blocks.length, numbers.size, entries)
}

function edgesOf([x, y, width, height]: Rect): number[] {
  return [x, y, x + width, y + height].map((place, side) => 4 * Math.round(place) + side)
}

function faceEachOther(a: Rect, b: Rect): boolean {
  return (a[0] < b[0] + b[2] && b[0] < a[0] + a[2]) || (a[1] < b[1] + b[3] && b[1] < a[1] + a[3])
}

function measureOnPage(blocks: Block[], distance: Entries, neighbours: Entries): void {
  const downward = blocks.toSorted((a, b) => a.rect[1] - b.rect[1])
  downward.forEach(({ id, rect }, place) => {
    const last = Math.min(downward.length - 1, place + MOST_MEASURED)
    for (let at = place + 1; at <= last && downward[at].rect[1] < rect[1] + rect[3] + REACH; at++) {
      const other = downward[at]
      const pixels = gap(rect, other.rect)
      if (pixels < REACH) distance.add(id, other.id, 1 - pixels / REACH)
      if (pixels <= NEIGHBOUR_GAP && faceEachOther(rect, other.rect)) neighbours.add(id, other.id, 1)
    }
  })
}

function measureInOrder(size: number, distance: Entries, neighbours: Entries): void {
  for (let block = 0; block + 1 < size; block++) {
    neighbours.add(block, block + 1, 1)
    for (let between = 0; between < REACH_IN_ORDER && block + between + 1 < size; between++)
      distance.add(block, block + between + 1, 1 - between / REACH_IN_ORDER)
  }
}

/** The six terms of the paper's base graph, each from 0 to 1. `words` are those of each block. */
export function baseTerms({ page, blocks }: SegmentedPage, words: string[][]): BaseTerms {
  const distance = new Entries()
  const neighbours = new Entries()
  if (page.hasLayout) measureOnPage(blocks, distance, neighbours)
  else measureInOrder(blocks.length, distance, neighbours)
  return {
    Pm: match(words),
    Pd: listedPairs(blocks.length, distance),
    Nb: listedPairs(blocks.length, neighbours),
    Pr: sameness(blocks, ({ nodes }) => [page.nodes[nodes[0]].parent]),
    Eg: sameness(blocks, ({ rect }) => (page.hasLayout ? edgesOf(rect) : [])),
    Tg: sameness(blocks, ({ element }) => [page.nodes[element].tag]),
  }
}
