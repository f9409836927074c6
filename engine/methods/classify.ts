import { groupBy } from '../group-by.ts'
import type { Page } from '../page/page.ts'
import { pathOf, pathsOf } from '../page/paths.ts'
import type { Rect } from '../page/rect.ts'
import { closest } from '../page/tree.ts'
import { type ByCategory, byCategory, type Category, NONE } from '../scheme/categories.ts'
import { namesOf } from '../scheme/scheme.ts'
import type { Block, SegmentedPage } from '../segment/blocks.ts'
import { schemeFor } from './method.ts'
import { prepareRanking, type Ranker, segmentFor } from './rank.ts'

/** What a control or a picture weighs, in characters. */
const WORDLESS_SIZE = 40

export interface ClassifiedBlock {
  id: number
  paths: string[]
  /** Null for a block that has none, as most do under a sparse scheme. */
  category: Category | null
  /** For each of the scheme's categories. */
  scores: ByCategory<number>
  rect: Rect
  text: string
}

export interface ClassifiedPage {
  url: string
  blocks: ClassifiedBlock[]
}

/**
 * Gold knows a frame only as its element, so one block answers for each frame that was read into: the longest of the
 * category that has most of the frame.
 */
function framesByMainBlock({ page, blocks }: SegmentedPage, categories: readonly Category[]): Map<number, number[]> {
  const frames = new Map<number, number[]>()
  const size = (some: Block[]): number => some.reduce((sum, { text }) => sum + Math.max(WORDLESS_SIZE, text.length), 0)
  const largest = (groups: Block[][]): Block[] => groups.reduce((a, b) => (size(b) > size(a) ? b : a), [])
  for (const [id, { tag, parent, end }] of page.nodes.entries()) {
    if (tag !== '#frame' || closest(page, parent, '#frame') >= 0) continue
    const within = blocks.filter(({ nodes }) => id <= nodes[0] && nodes[0] < end)
    const [main] = largest(
      largest([...groupBy(within, (block) => categories[block.id]).values()]).map((block) => [block]),
    )
    if (main) frames.set(main.id, [parent])
  }
  return frames
}

/** A page's blocks with their categories, in a form that stands without the page. */
export function classifyPage(page: Page, ranker: Ranker): ClassifiedPage {
  const segmented = segmentFor(page, ranker)
  const { categories, scores } = prepareRanking(segmented, ranker).rank()
  const names = namesOf(schemeFor(ranker))
  const frames = framesByMainBlock(segmented, categories)
  const blocks = segmented.blocks.map(({ id, nodes, rect, text }) => ({
    id,
    paths: [...pathsOf(page, nodes), ...(frames.get(id) ?? []).map((frame) => pathOf(page, frame))],
    category: categories[id] === NONE ? null : categories[id],
    scores: byCategory(names, (category) => scores[id][category]),
    rect,
    text,
  }))
  return { url: page.url, blocks }
}
