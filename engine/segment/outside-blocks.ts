import { type OutsideBlock, type OutsidePage, outsideByNode } from '../page/outside.ts'
import { pathFinder } from '../page/paths.ts'
import { leavesOf } from '../page/tree.ts'
import type { SegmentedPage } from './blocks.ts'

/** One of the outside blocks that overlap one of ours. The shares of a block sum to 1. */
export interface Overlap {
  block: OutsideBlock
  share: number
}

/** Another program's features and edges, by the ids of our blocks. */
export interface ResolvedOutside {
  /** By name and block. NaN where the file gives no value. */
  features: Map<string, Float32Array>
  /** Without those that lead nowhere, or stay within one block. */
  edges: { term: string; blocks: [number, number]; weight: number }[]
}

/** By block: the outside blocks that cover its leaves, weighed by the text that they cover. */
export function overlapsOf({ page, blocks }: SegmentedPage, outside: readonly OutsideBlock[]): Overlap[][] {
  const owners = outsideByNode(page, outside)
  return blocks.map(({ leaves }) => {
    const sizes = new Map<OutsideBlock, number>()
    let total = 0
    for (const leaf of leaves) {
      // What lies within a leaf, as a button's text does, speaks for the leaf.
      const owner = owners.slice(leaf, page.nodes[leaf].end).find(Boolean)
      if (!owner) continue
      const size = page.nodes[leaf].text.trim().length || 1
      sizes.set(owner, (sizes.get(owner) ?? 0) + size)
      total += size
    }
    return [...sizes].map(([block, size]) => ({ block, share: size / total }))
  })
}

function featuresOf(segmented: SegmentedPage, outside: OutsidePage): ResolvedOutside['features'] {
  const features: ResolvedOutside['features'] = new Map()
  const described = outside.blocks.filter((block) => block.features)
  for (const [id, overlaps] of overlapsOf(segmented, described).entries()) {
    const means = new Map<string, { total: number; weight: number }>()
    for (const { block, share } of overlaps)
      for (const [name, value] of Object.entries(block.features ?? {})) {
        const { total = 0, weight = 0 } = means.get(name) ?? {}
        means.set(name, { total: total + share * value, weight: weight + share })
      }
    for (const [name, { total, weight }] of means) {
      const column = features.get(name) ?? new Float32Array(segmented.blocks.length).fill(Number.NaN)
      column[id] = total / weight
      features.set(name, column)
    }
  }
  return features
}

/** A feature is the mean over the outside blocks that overlap ours. An edge ends at the first block under its path. */
export function resolveOutside(segmented: SegmentedPage, outside: OutsidePage): ResolvedOutside {
  const { page, blocks } = segmented
  const find = pathFinder(page)
  const blockOf = new Int32Array(page.nodes.length).fill(-1)
  for (const { id, nodes } of blocks) for (const node of nodes) blockOf.fill(id, node, page.nodes[node].end)
  const blockAt = (path: string): number => {
    const node = find(path)
    if (node === undefined) return -1
    return blockOf[node] >= 0 ? blockOf[node] : (blockOf[leavesOf(page, node)[0]] ?? -1)
  }
  const edges = outside.edges.flatMap(({ term, paths, weight }): ResolvedOutside['edges'] => {
    const [a, b] = paths.map(blockAt)
    return a < 0 || b < 0 || a === b ? [] : [{ term, blocks: [a, b], weight }]
  })
  return { features: featuresOf(segmented, outside), edges }
}
