import type { Page } from '../page/page.ts'
import { pathOf } from '../page/paths.ts'
import type { Rect } from '../page/rect.ts'
import type { ByCategory, Category } from '../scheme/categories.ts'
import { segmentPage } from '../segment/segment.ts'
import { prepareRanking, type Ranker } from './rank.ts'

export interface ClassifiedBlock {
  id: number
  paths: string[]
  category: Category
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
  const segmented = segmentPage(page)
  const { categories, scores } = prepareRanking(segmented, ranker).rank()
  const blocks = segmented.blocks.map(({ id, nodes, rect, text }) => ({
    id,
    paths: nodes.map((node) => pathOf(page, node)),
    category: categories[id],
    scores: scores[id],
    rect,
    text,
  }))
  return { url: page.url, blocks }
}
