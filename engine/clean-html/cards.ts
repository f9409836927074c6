import type { Page, PageNode } from '../page/page.ts'
import { area, gap } from '../page/rect.ts'
import { HEADING_TAGS } from '../page/tags.ts'
import { ancestorsOf, childrenOf } from '../page/tree.ts'
import { isIcon } from './leaves.ts'

const DEEPEST_HEADING = 8

/** Items with headings or pictures are cards, which bullets would only indent. Numbers always mean something. */
export function holdsCards(page: Page, list: number): boolean {
  const { nodes } = page
  const first = nodes[list].tag === 'ol' ? undefined : childrenOf(page, list).find((id) => nodes[id].tag === 'li')
  const isCardPart = (node: PageNode): boolean => HEADING_TAGS.has(node.tag) || (node.tag === 'img' && !isIcon(node))
  return first !== undefined && nodes.slice(first, nodes[first].end).some(isCardPart)
}

/** The empty link that a style sheet stretches over a card. Without layout, only its name gives it away. */
export function coveringLink(page: Page, card: number): PageNode | undefined {
  const { nodes, hasLayout } = page
  const link = childrenOf(page, card).find((id) => {
    const { tag, end, attrs, rect } = nodes[id]
    if (tag !== 'a' || !attrs.href || nodes.slice(id + 1, end).some(({ leaf }) => leaf)) return false
    return hasLayout ? rect && area(rect) > area(nodes[card].rect ?? rect) / 2 : attrs['aria-label']
  })
  return link === undefined ? undefined : nodes[link]
}

/** Such a link has no text to survive in, so its card's heading takes it over. */
export function linkOverHeading(
  page: Page,
  heading: number,
  coverOf: (card: number) => PageNode | undefined,
): PageNode | undefined {
  const { rect } = page.nodes[heading]
  const links = ancestorsOf(page, heading).slice(0, DEEPEST_HEADING).map(coverOf)
  return links.find((link) => link && (!rect || !link.rect || gap(rect, link.rect) === 0))
}
