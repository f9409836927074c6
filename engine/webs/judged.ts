import type { Ranking } from '../graph/graph.ts'
import type { Page } from '../page/page.ts'
import { leavesOf } from '../page/tree.ts'
import type { Category } from '../scheme/categories.ts'
import type { SegmentedPage } from '../segment/blocks.ts'
import type { ContentScore } from './article.ts'
import { linkTarget } from './create.ts'

/** What CategoryRank says of a page, by node. */
export interface Judged {
  page: Page
  /** The category of the node's first visible leaf; undefined if it has none. */
  categoryOf(node: number): Category | undefined
  contentScore: ContentScore
}

export function judge({ page, blocks }: SegmentedPage, { categories, scores }: Ranking): Judged {
  const blockOf = new Map(blocks.flatMap(({ id, leaves }) => leaves.map((leaf) => [leaf, id])))
  return {
    page,
    categoryOf: (node) => (node < 0 ? undefined : categories[blockOf.get(leavesOf(page, node)[0]) ?? -1]),
    contentScore: (leaf) => {
      const block = blockOf.get(leaf)
      if (block === undefined) return 0
      const share = scores[block].content / (Object.values(scores[block]).reduce((sum, score) => sum + score) || 1)
      return categories[block] === 'content' ? Math.max(share, 0.6) : Math.min(share, 0.4)
    },
  }
}

/** Where a person has followed a link, that outweighs a ranking which takes the site's own stories for advertisements. */
export function withOwnLinksTrusted(judged: Judged): Judged {
  const { page } = judged
  const isOwn = (node: number): boolean =>
    URL.parse(linkTarget(page, node) ?? '')?.host === URL.parse(page.url)?.host &&
    !page.nodes[node].attrs.rel?.includes('sponsored')
  const categoryOf = (node: number): Category | undefined => {
    const category = judged.categoryOf(node)
    return category === 'advertisement' && isOwn(node) ? 'content' : category
  }
  return { ...judged, categoryOf }
}
