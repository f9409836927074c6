import type { RoleRanking } from '../methods/roles.ts'
import type { Page } from '../page/page.ts'
import { leavesOf } from '../page/tree.ts'
import type { Role } from '../scheme/paper-scheme.ts'
import type { SegmentedPage } from '../segment/blocks.ts'
import type { ContentScore } from './article.ts'
import { linkTarget } from './create.ts'

/** What CategoryRank says of a page, by node. */
export interface Judged {
  page: Page
  /** The role of the node's first visible leaf; undefined if it has none. */
  roleAt(node: number): Role | undefined
  contentScore: ContentScore
}

export function judge({ page, blocks }: SegmentedPage, { roles, shares }: RoleRanking): Judged {
  const blockOf = new Map(blocks.flatMap(({ id, leaves }) => leaves.map((leaf) => [leaf, id])))
  return {
    page,
    roleAt: (node) => (node < 0 ? undefined : roles[blockOf.get(leavesOf(page, node)[0]) ?? -1]),
    contentScore: (leaf) => {
      const block = blockOf.get(leaf)
      if (block === undefined) return 0
      const share = shares[block].content
      return roles[block] === 'content' ? Math.max(share, 0.6) : Math.min(share, 0.4)
    },
  }
}

/** Where a person has followed a link, that outweighs a ranking which takes the site's own stories for advertisements. */
export function withOwnLinksTrusted(judged: Judged): Judged {
  const { page } = judged
  const isOwn = (node: number): boolean =>
    URL.parse(linkTarget(page, node) ?? '')?.host === URL.parse(page.url)?.host &&
    !page.nodes[node].attrs.rel?.includes('sponsored')
  const roleAt = (node: number): Role | undefined => {
    const role = judged.roleAt(node)
    return role === 'advertisement' && isOwn(node) ? 'content' : role
  }
  return { ...judged, roleAt }
}
