import type { BlockGold } from '../../engine/evaluation/tally.ts'
import type { Seeds } from '../../engine/graph/graph.ts'
import { prefixSums } from '../../engine/numbers.ts'
import type { Category } from '../../engine/scheme/categories.ts'
import { CATEGORIES } from '../../engine/scheme/paper-scheme.ts'
import type { SegmentedPage } from '../../engine/segment/blocks.ts'

const ENOUGH = 0.98

/**
 * How many corrections a simulated labeller makes until 98% of a page's gold weight is right. Each time they give one
 * category to the region or block where that mends most, not foreseeing what will spread.
 */
export function countCorrections(
  { blocks, regions }: SegmentedPage,
  gold: BlockGold[],
  rank: (seeds: Seeds) => Category[],
): number {
  const worth = CATEGORIES.map(() => new Float64Array(blocks.length))
  for (const { block, accepted, weight } of gold)
    for (const [index, own] of worth.entries()) if (block >= 0 && accepted & (1 << index)) own[block] += weight
  const painted = worth.map((own) => prefixSums(blocks.length, (block) => own[block]))
  const total = gold.reduce((sum, { weight }) => sum + weight, 0)
  const spans = [...blocks.map(({ id }) => ({ firstBlock: id, endBlock: id + 1 })), ...regions.toReversed()]
  const seeds = new Map<number, Category>()
  for (let corrections = 0; ; corrections++) {
    const categories = rank(seeds)
    const right = prefixSums(blocks.length, (block) => worth[CATEGORIES.indexOf(categories[block])][block])
    if (right(0, blocks.length) >= ENOUGH * total) return corrections
    let best = { gain: 0, firstBlock: 0, endBlock: 0, index: 0 }
    for (const { firstBlock, endBlock } of spans)
      for (const [index, sum] of painted.entries()) {
        const gain = sum(firstBlock, endBlock) - right(firstBlock, endBlock)
        if (gain > best.gain + 1e-9) best = { gain, firstBlock, endBlock, index }
      }
    // What is left lies in no block, or in blocks that straddle two categories.
    if (!best.gain) return corrections
    for (let block = best.firstBlock; block < best.endBlock; block++) seeds.set(block, CATEGORIES[best.index])
  }
}
