import { sum } from 'd3'
import type { Seeds } from '../../engine/graph/graph.ts'
import { prefixSums } from '../../engine/numbers.ts'
import type { Category } from '../../engine/scheme/categories.ts'
import { CATEGORIES } from '../../engine/scheme/paper-scheme.ts'
import type { SegmentedPage } from '../../engine/segment/blocks.ts'
import type { BlockGold } from '../../engine/training/example.ts'

const ENOUGH = 0.98

/**
 * A simulated labeller corrects a page until 98% of its gold weight is right. Each time they give one category to the
 * region or block where that mends most, not foreseeing what will spread. `changed` counts the other blocks with gold
 * that a correction changed, and `spoiled` those of them that had been right and were then wrong.
 */
export function simulateCorrections(
  { blocks, regions }: SegmentedPage,
  gold: BlockGold[],
  rank: (seeds: Seeds) => Category[],
) {
  const worth = new Map(CATEGORIES.map((category) => [category, new Float64Array(blocks.length)]))
  for (const { block, accepted, weight } of gold)
    for (const category of block >= 0 ? accepted : []) worth.get(category)[block] += weight
  const known = [...new Set(gold.map(({ block }) => block))].filter((block) => block >= 0)
  const painted = [...worth].map(([category, own]) => [category, prefixSums(blocks.length, (at) => own[at])] as const)
  const total = sum(gold, ({ weight }) => weight)
  const spans = [...blocks.map(({ id }) => ({ firstBlock: id, endBlock: id + 1 })), ...regions.toReversed()]
  const seeds = new Map<number, Category>()
  const counts = { corrections: 0, changed: 0, spoiled: 0 }
  for (let categories = rank(seeds); ; counts.corrections++) {
    const before = categories
    const right = prefixSums(blocks.length, (block) => worth.get(before[block])[block])
    if (right(0, blocks.length) >= ENOUGH * total) return counts
    let best = { gain: 0, firstBlock: 0, endBlock: 0, category: '' }
    for (const { firstBlock, endBlock } of spans)
      for (const [category, over] of painted) {
        const gain = over(firstBlock, endBlock) - right(firstBlock, endBlock)
        if (gain > best.gain + 1e-9) best = { gain, firstBlock, endBlock, category }
      }
    // What is left lies in no block, or in blocks that straddle two categories.
    if (!best.gain) return counts
    for (let block = best.firstBlock; block < best.endBlock; block++) seeds.set(block, best.category)
    categories = rank(seeds)
    for (const block of known) {
      if (seeds.has(block) || categories[block] === before[block]) continue
      counts.changed++
      counts.spoiled += +(worth.get(before[block])[block] > 0 && !worth.get(categories[block])[block])
    }
  }
}
