import { coverOf } from '../labels/anchors.ts'
import { clamp } from '../numbers.ts'
import { leavesOf } from '../page/tree.ts'
import type { Region, SegmentedPage } from '../segment/blocks.ts'
import { blocksByLeaf } from './regroup.ts'

export interface Selection {
  /** Block ids, in order. */
  blocks: number[]
  /** The block where it began, to which narrowing leads back; -1 if nothing is selected. */
  focus: number
}

export const NOTHING: Selection = { blocks: [], focus: -1 }

export function selectionOf(blocks: Iterable<number>, focus = -1): Selection {
  const sorted = [...new Set(blocks)].sort((a, b) => a - b)
  return { blocks: sorted, focus: sorted.includes(focus) ? focus : (sorted[0] ?? -1) }
}

/** The blocks from one to another, in either order. It is focused on the first. */
export function spanOf(from: number, to: number): Selection {
  return { blocks: Array.from({ length: Math.abs(to - from) + 1 }, (_, at) => Math.min(from, to) + at), focus: from }
}

export function regionSelection({ firstBlock, endBlock }: Region, focus = -1): Selection {
  return endBlock > firstBlock ? selectionOf(spanOf(firstBlock, endBlock - 1).blocks, focus) : NOTHING
}

/** Adds the blocks, or takes them out if all are in already. */
export function toggled({ blocks, focus }: Selection, others: readonly number[]): Selection {
  const [held, changed] = [new Set(blocks), new Set(others)]
  if (others.every((block) => held.has(block)))
    return selectionOf(
      blocks.filter((block) => !changed.has(block)),
      focus,
    )
  return selectionOf([...blocks, ...others], others[0])
}

/** The blocks that show any of these nodes. */
export function selectionOfNodes(segmented: SegmentedPage, nodes: readonly number[]): Selection {
  const { page } = segmented
  const owners = blocksByLeaf(segmented)
  return selectionOf(
    nodes.flatMap((node) => (page.nodes[node] ? leavesOf(page, node) : [])).map((leaf) => owners[leaf]),
  )
}

export function leavesOfBlocks({ blocks }: SegmentedPage, chosen: readonly number[]): number[] {
  return chosen.flatMap((block) => blocks[block].leaves)
}

/** The fewest nodes that hold these blocks and no others. */
export function nodesOfBlocks(segmented: SegmentedPage, chosen: readonly number[]): number[] {
  return coverOf(segmented.page, leavesOfBlocks(segmented, chosen))
}

/** The regions around a block, from the innermost to the page. */
export function regionsAround({ blocks, regions }: SegmentedPage, block: number): Region[] {
  const around: Region[] = []
  for (let at = blocks[block]?.region ?? -1; at >= 0; at = regions[at].parent) around.push(regions[at])
  return around
}

const sizeOf = (region: Region): number => region.endBlock - region.firstBlock

function holdsAll({ firstBlock, endBlock }: Region, blocks: readonly number[]): boolean {
  return firstBlock <= blocks[0] && blocks[blocks.length - 1] < endBlock
}

/** The region that is selected, all of it and nothing else. */
export function selectedRegion(segmented: SegmentedPage, { blocks, focus }: Selection): Region | undefined {
  if (blocks.length < 2) return undefined
  return regionsAround(segmented, focus).find((region) => sizeOf(region) === blocks.length && holdsAll(region, blocks))
}

export function widen(segmented: SegmentedPage, selection: Selection): Selection {
  const { blocks, focus } = selection
  const wider = regionsAround(segmented, focus).find(
    (region) => sizeOf(region) > blocks.length && holdsAll(region, blocks),
  )
  return wider ? regionSelection(wider, focus) : selection
}

export function narrow(segmented: SegmentedPage, { blocks, focus }: Selection): Selection {
  if (focus < 0) return NOTHING
  const held = new Set(blocks)
  const narrower = regionsAround(segmented, focus).findLast(
    (region) => sizeOf(region) < blocks.length && regionSelection(region).blocks.every((block) => held.has(block)),
  )
  return narrower ? regionSelection(narrower, focus) : selectionOf([focus])
}

/** The block after or before the selection that `isShown`. From a region, it is the next region beside it, if any. */
export function step(
  segmented: SegmentedPage,
  selection: Selection,
  by: 1 | -1,
  isShown: (block: number) => boolean,
): Selection {
  const { blocks } = selection
  const count = segmented.blocks.length
  let next = (by > 0 ? (blocks.at(-1) ?? -1) : (blocks[0] ?? count)) + by
  while (next >= 0 && next < count && !isShown(next)) next += by
  if (next < 0 || next >= count) return selection
  const beside =
    selectedRegion(segmented, selection) &&
    regionsAround(segmented, next).findLast((region) => !holdsAll(region, blocks))
  return beside ? regionSelection(beside, next) : selectionOf([next])
}

/** Moves the end of the selection that is away from its focus. */
export function extend({ blocks: all }: SegmentedPage, selection: Selection, by: 1 | -1): Selection {
  const { blocks, focus } = selection
  if (focus < 0) return selection
  const [first, last] = [blocks[0], blocks[blocks.length - 1]]
  const movesLast = focus === first && focus !== last ? true : focus === last && focus !== first ? false : by > 0
  const [fixed, moving] = movesLast ? [first, last] : [last, first]
  return selectionOf(spanOf(fixed, clamp(moving + by, 0, all.length - 1)).blocks, focus)
}

/** The selection in another segmentation of the same page. */
export function sameLeaves(from: SegmentedPage, selection: Selection, to: SegmentedPage): Selection {
  if (from === to) return selection
  const owners = blocksByLeaf(to)
  const blocks = leavesOfBlocks(from, selection.blocks).map((leaf) => owners[leaf])
  return selectionOf(blocks, owners[from.blocks[selection.focus]?.leaves[0]])
}

/** The blocks that have a trait (by block id), each with the widest region that has it throughout. */
export function partsAlike(segmented: SegmentedPage, traits: readonly (string | undefined)[]): Selection[] {
  const runStarts: number[] = []
  for (const [block, trait] of traits.entries())
    runStarts.push(block && trait === traits[block - 1] ? runStarts[block - 1] : block)
  const taken = new Set<number>()
  const parts: Selection[] = []
  for (const block of traits.keys()) {
    if (!traits[block] || taken.has(block)) continue
    const region = regionsAround(segmented, block).findLast(
      ({ firstBlock, endBlock }) => runStarts[endBlock - 1] <= firstBlock,
    )
    const part = region ? regionSelection(region, block) : selectionOf([block])
    for (const each of part.blocks) taken.add(each)
    parts.push(part)
  }
  return parts
}
