import { collapseSpace, HEADING_TAGS } from '../page/tags.ts'
import { closest } from '../page/tree.ts'
import type { Role } from '../scheme/paper-scheme.ts'
import type { Block, SegmentedPage } from '../segment/blocks.ts'

const SHORTEST_PARAGRAPH = 80
const NO_PARAGRAPH_TAGS = [...HEADING_TAGS, 'figcaption']

/** The first words of the story's first real paragraph: no headline, however long, and no caption. */
export function openingOf({ page, blocks }: SegmentedPage, roles: readonly Role[]): string | undefined {
  const isProse = ({ id, kind, text, element }: Block): boolean =>
    roles[id] === 'content' &&
    kind === 'text' &&
    !page.title.includes(text) &&
    NO_PARAGRAPH_TAGS.every((tag) => closest(page, element, tag) < 0)
  const texts = blocks.filter(isProse)
  // Where every paragraph is short, one of half the longest's length is still no byline or date.
  const longest = texts.reduce((most, { text }) => Math.max(most, text.length), 0)
  const first = texts.find(({ text }) => text.length >= Math.min(SHORTEST_PARAGRAPH, longest / 2))
  const pieces = first?.leaves.map((leaf) => collapseSpace(page.nodes[leaf].text))
  return (pieces?.find((text) => text.length > 20) ?? pieces?.[0])?.slice(0, 60)
}
