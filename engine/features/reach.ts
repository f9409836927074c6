import { prefixSums } from '../numbers.ts'
import type { Region, SegmentedPage } from '../segment/blocks.ts'
import type { BlockFacts } from './block-facts.ts'
import { CUE_INDEX, CUES, cueReader } from './lexicon/markup-cues.ts'
import { type PhraseKind, phraseBit } from './lexicon/phrases.ts'
import { type Scopes, type Span, scopeHolds, sizeOf } from './scopes.ts'

/** The share of the page that a run of blocks makes up. */
type ShareOf = (first: number, end: number) => number

/** The blocks that an element with a cue holds. */
interface CueSpan {
  cue: number
  first: number
  end: number
}

/** Outer elements come first. */
export function cueSpans({ page: { nodes }, blocks }: SegmentedPage): CueSpan[] {
  const blockOf = new Int32Array(nodes.length).fill(-1)
  for (const { id, leaves } of blocks) for (const leaf of leaves) blockOf[leaf] = id
  const leafBlocks: number[] = []
  const leavesBefore = new Int32Array(nodes.length + 1)
  const lettersBefore = [0]
  for (let id = 0; id < nodes.length; id++) {
    if (blockOf[id] >= 0)
      lettersBefore.push(lettersBefore[leafBlocks.push(blockOf[id]) - 1] + 1 + nodes[id].text.trim().length)
    leavesBefore[id + 1] = leafBlocks.length
  }
  const lettersOf = (first: number, end: number): number =>
    lettersBefore[leavesBefore[end]] - lettersBefore[leavesBefore[first]]

  const spans: CueSpan[] = []
  const cuesOf = cueReader()
  for (let id = 1; id < nodes.length; id++) {
    const node = nodes[id]
    if (node.tag === '#text' || node.tag === 'body' || leavesBefore[node.end] === leavesBefore[id]) continue
    const cues = cuesOf(node)
    if (!cues.length) continue
    const first = leafBlocks[leavesBefore[id]]
    const end = leafBlocks[leavesBefore[node.end] - 1] + 1
    const { leaves } = blocks[first]
    // A marked word within a paragraph says nothing of the paragraph.
    if (end === first + 1 && 2 * lettersOf(id, node.end) < lettersOf(leaves[0], leaves[leaves.length - 1] + 1)) continue
    for (const cue of cues) spans.push({ cue, first, end })
  }
  return spans
}

/** A name or heading says less of each block the more of the page it covers, above all if it covers the title too. */
function tightness({ shareOf, title }: Pick<Surroundings, 'shareOf' | 'title'>, first: number, end: number): number {
  const share = 0.99 * shareOf(first, end)
  return title < 0 || (first <= title && title < end) ? 1 - share : 1 - share ** 4
}

const LARGEST_AD = 40

/** For each cue, by block: how tightly the nearest element with that cue holds the block; 0 if none does. */
export function cueReach(
  spans: CueSpan[],
  size: number,
  page: Pick<Surroundings, 'shareOf' | 'title'>,
): Float32Array[] {
  const cells = new Float32Array(CUES.length * size)
  for (const { cue, first, end } of spans) {
    // Something large that is named after advertising only makes room for it.
    const fit = cue === CUE_INDEX.ad ? Math.min(1, LARGEST_AD / (end - first)) : 1
    cells.fill(fit * tightness(page, first, end), cue * size + first, cue * size + end)
  }
  return CUES.map((_, cue) => cells.subarray(cue * size, (cue + 1) * size))
}

interface Surroundings {
  segmented: SegmentedPage
  facts: BlockFacts[]
  scopes: Scopes
  shareOf: ShareOf
  title: number
}

const LONGEST_SECTION = 400
const LONGEST_HEADING_ROW = 4
const PROSE_LETTERS = 250
const OVER_PROSE: PhraseKind[] = ['comments', 'reviews', 'details']

/** Where the matter under a heading ends: with its region, at the next heading like it, or where prose resumes. */
function endOfSection(
  { segmented: { blocks, regions }, facts }: Surroundings,
  heading: number,
  endsAtProse: boolean,
): number {
  const isTrimming = ({ firstBlock, endBlock }: Region): boolean =>
    endBlock - firstBlock <= LONGEST_HEADING_ROW &&
    facts.slice(heading + 1, endBlock).every(({ letters, linked, picture }) => !picture && (letters < 20 || !linked))
  let region = regions[blocks[heading].region]
  while (region.parent >= 0 && isTrimming(region)) region = regions[region.parent]
  const level = facts[heading].heading || 6
  const end = Math.min(region.endBlock, heading + LONGEST_SECTION)
  for (let block = heading + 2; block < end; block++) {
    const next = facts[block]
    const isPeer =
      next.heading && next.heading <= level && !next.linked && blocks[block].region <= blocks[heading].region
    if (isPeer || (endsAtProse && next.letters > PROSE_LETTERS && !next.linked && blocks[block].region === region.id))
      return block
  }
  return end
}

/** By block: how tightly a heading with such a phrase governs it. */
export function headingReach(surroundings: Surroundings, kind: PhraseKind): Float32Array {
  const { facts, segmented, scopes, title } = surroundings
  const bit = phraseBit(kind)
  const reach = new Float32Array(facts.length)
  facts.forEach(({ phrases, heading, linked, letters, stressed }, block) => {
    if (!(phrases & bit) || segmented.blocks[block].kind !== 'text' || letters > 90) return
    const leads = stressed > 0.5 || block - segmented.regions[segmented.blocks[block].region].firstBlock <= 1
    const isEntry = scopes.repeats[block] > 4 && scopes.item[block] === scopes.block[block]
    if (block === title || (!heading && (linked > 0.5 || isEntry || !leads))) return
    const end = endOfSection(surroundings, block, !OVER_PROSE.includes(kind))
    if (title < block || title >= end) reach.fill(tightness(surroundings, block, end), block, end)
  })
  return reach
}

const LARGEST_CAPTIONED = 24
const LEAST_SHOWN = 45
/** One advertisement links to few addresses. */
const MOST_TARGETS = 3

/** By block: whether it lies in the small box, such as one product of a list, that a caption marks. */
export function captionReach(
  { segmented: { blocks, regions }, facts, scopes, title }: Surroundings,
  isCaption: (block: number) => boolean,
): Float32Array {
  const reach = new Float32Array(facts.length)
  const mark = ({ firstBlock, endBlock }: Span, strength: number): void => {
    for (let block = firstBlock; block < endBlock; block++) reach[block] = Math.max(reach[block], strength)
  }
  const shows = (block: number): boolean => {
    const { picture, size } = facts[block]
    return (picture && (size[1] || LEAST_SHOWN) >= LEAST_SHOWN) || blocks[block].kind === 'frame'
  }
  for (const { id, region: innermost } of blocks) {
    if (!isCaption(id)) continue
    reach[id] = 1
    const item = scopes.repeats[id] > 2 ? scopes.item[id] : scopes.block[id]
    // The box is the smallest that shows something. A caption over an empty slot has none, and spares what is near.
    for (let region = regions[innermost]; region && !scopeHolds(region, title); region = regions[region.parent]) {
      if (sizeOf(region) > LARGEST_CAPTIONED) break
      const inside = blocks.slice(region.firstBlock, region.endBlock).map((block) => block.id)
      const targets = new Set(inside.flatMap((block) => facts[block].link?.target ?? [])).size
      const inItem = sizeOf(region) <= sizeOf(item)
      const heads = region.firstBlock === id && targets > 0 && !inItem
      const isOneThing = inItem || targets <= MOST_TARGETS || (heads && facts[id].heading > 0)
      if (!isOneThing || inside.some((block) => facts[block].letters > PROSE_LETTERS)) break
      const isBox = heads || region === item || inside.some(shows)
      mark(region, isBox ? 1 : 0.4)
      if (isBox) break
    }
  }
  return reach
}

export function phraseReach(surroundings: Surroundings, kind: PhraseKind): Float32Array {
  const { facts, scopes } = surroundings
  const bit = phraseBit(kind)
  // “Advertising” or “Sponsors” in a menu only leads to a page about them.
  const shortLinks = prefixSums(
    facts.length,
    (block) => +(facts[block].linked > 0.5 && facts[block].letters > 0 && facts[block].letters <= 25),
  )
  const isMenuEntry = (block: number): boolean => {
    const { firstBlock, endBlock } = scopes.group[block]
    return facts[block].linked > 0.5 && shortLinks(firstBlock, endBlock) > Math.max(3, 0.7 * (endBlock - firstBlock))
  }
  return captionReach(surroundings, (block) => (facts[block].phrases & bit) > 0 && !isMenuEntry(block))
}
