import type { Page } from '../page/page.ts'
import { type Rect, union } from '../page/rect.ts'
import { leafKind } from '../page/tags.ts'
import { commonAncestor, leavesOf } from '../page/tree.ts'
import { textOfRun } from './block-text.ts'
import type { Block, SegmentedPage } from './blocks.ts'
import { type Census, takeCensus } from './census.ts'
import { findRegions } from './regions.ts'
import { findRuns } from './runs.ts'

/** The largest subtrees below `body` that hold the run's leaves and no others. */
function rootsOf({ nodes }: Page, census: Census, leaves: number[]): number[] {
  const roots: number[] = []
  for (let index = 0; index < leaves.length; index += census.leaves[roots[roots.length - 1]]) {
    let root = leaves[index]
    for (let parent = nodes[root].parent; nodes[parent].parent > 0; parent = nodes[root].parent) {
      const last = leaves[index + census.leaves[parent] - 1]
      if (last === undefined || last >= nodes[parent].end) break
      root = parent
    }
    roots.push(root)
  }
  return roots
}

function toBlock(page: Page, census: Census, leaves: number[], id: number): Block {
  const { nodes } = page
  let element = commonAncestor(page, leaves[0], leaves[leaves.length - 1])
  while (nodes[element].tag[0] === '#') element = nodes[element].parent
  return {
    id,
    nodes: rootsOf(page, census, leaves),
    leaves,
    element,
    kind: leaves.some((leaf) => nodes[leaf].tag === '#text') ? 'text' : leafKind(nodes[leaves[0]]),
    text: textOfRun(page, leaves),
    rect: leaves.map((leaf): Rect => nodes[leaf].rect ?? [0, 0, 0, 0]).reduce(union),
    region: 0,
  }
}

/** Blocks and regions from runs of leaves that follow each other in the document and together hold every leaf. */
export function segmentRuns(page: Page, runs: number[][], census: Census = takeCensus(page)): SegmentedPage {
  const blocks = runs.map((leaves, id) => toBlock(page, census, leaves, id))
  return { page, blocks, regions: findRegions(page, census, blocks) }
}

/**
 * Splits a page into non-overlapping visible blocks, with the tree of regions above them. For a sparse scheme each
 * leaf is a block, since its fields may be as small as that.
 */
export function segmentPage(page: Page, { sparse } = { sparse: false }): SegmentedPage {
  const census = takeCensus(page)
  const runs = sparse ? leavesOf(page, 0).map((leaf) => [leaf]) : findRuns(page, census)
  return segmentRuns(page, runs, census)
}
