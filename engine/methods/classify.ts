import type { Page } from '../page/page.ts'
import { pathOf } from '../page/paths.ts'
import type { Rect } from '../page/rect.ts'
import { type ByCategory, byCategory, type Category, NONE } from '../scheme/categories.ts'
import { namesOf } from '../scheme/scheme.ts'
import { schemeFor } from './method.ts'
import { prepareRanking, type Ranker, segmentFor } from './rank.ts'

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

/** A page's blocks with their categories, in a form that stands without the page. */
export function classifyPage(page: Page, ranker: Ranker): ClassifiedPage {
  const segmented = segmentFor(page, ranker)
  const { categories, scores } = prepareRanking(segmented, ranker).rank()
  const names = namesOf(schemeFor(ranker))
  const blocks = segmented.blocks.map(({ id, nodes, rect, text }) => ({
    id,
    paths: nodes.map((node) => pathOf(page, node)),
    category: categories[id] === NONE ? null : categories[id],
    scores: byCategory(names, (category) => scores[id][category]),
    rect,
    text,
  }))
  return { url: page.url, blocks }
}
