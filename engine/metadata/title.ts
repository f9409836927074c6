import { cleanBlocks } from '../clean-html/blocks.ts'
import { piecesOf } from '../clean-html/inline/pieces.ts'
import { textOf } from '../clean-html/tree.ts'
import { collapseSpace } from '../page/tags.ts'
import { wordsOf } from '../page/words.ts'
import type { SegmentedPage } from '../segment/blocks.ts'

const SEPARATOR = /\s(?:[|–—·•»-]|::)\s|\s?[|｜]\s?/
const HEADING_MARK = / ?(?:¶|\[edit\])$/
const LONGEST_TITLE = 250

const keyOf = (text: string): string => wordsOf(text).join('')

function overlap(words: string[], others: Set<string>): number {
  const own = new Set(words)
  return (2 * [...own].filter((word) => others.has(word)).length) / (own.size + others.size || 1)
}

function withoutSite(title: string, sites: string[]): string {
  const parts = title.split(SEPARATOR)
  if (parts.length < 2) return title
  const isSite = (part: string): boolean => {
    const key = keyOf(part)
    return sites.some((site) => key === site || (key.includes(site) && key.length < site.length + 12))
  }
  const own = parts.filter((part) => !isSite(part))
  if (own.length === 0 || own.length === parts.length) return title
  const last = own[own.length - 1]
  return title.slice(title.indexOf(own[0]), title.lastIndexOf(last) + last.length)
}

/** Without ruby readings and the links that point at it. */
function shownTitle(segmented: SegmentedPage, block: number): string {
  const { text, leaves } = segmented.blocks[block]
  const pieces = piecesOf(segmented.page, leaves)
  const isPlain = pieces.length === leaves.length && !pieces.some(({ standIn }) => standIn)
  const hasPicture = pieces.some(({ leaf, standIn }) => !standIn && segmented.page.nodes[leaf].tag !== '#text')
  const [cleaned = text] = isPlain || hasPicture ? [] : cleanBlocks(segmented, [block])
  return collapseSpace(textOf(cleaned)).replace(HEADING_MARK, '')
}

/** The rank of the heading that a block is or lies just inside; 0 for other blocks. */
export function headingRank({ page: { nodes }, blocks }: SegmentedPage, block: number): number {
  for (let at = blocks[block].element, steps = 0; at >= 0 && steps < 4; at = nodes[at].parent, steps++)
    if (/^h[1-6]$/.test(nodes[at].tag)) return Number(nodes[at].tag[1])
  return 0
}

/**
 * The heading that agrees best with the titles that the page states, or else the first of those, without the site's
 * name. The `title` element's comes last in `titles`. `block` is -1 if the title is not shown.
 */
export function findTitle(
  segmented: SegmentedPage,
  titles: string[],
  siteNames: string[],
): { title: string; block: number } {
  const sites = siteNames.map(keyOf).filter(({ length }) => length > 1)
  // "Story - Site" is far commoner than "Site - Story", so a short last part is taken for the site.
  const parts = titles[titles.length - 1].split(SEPARATOR)
  const suffix = parts.length > 1 && wordsOf(parts[0]).length > 1 ? keyOf(parts[parts.length - 1]) : undefined
  const stated = titles
    .filter((title) => title && title.length < 4 * LONGEST_TITLE)
    .map((title) => withoutSite(title, sites))
  const own = stated.filter((title) => !sites.includes(keyOf(title)))
  const forms = [...new Set(own.flatMap((title) => [title, title.split(SEPARATOR)[0]]))]
  const wordSets = forms.map((form) => new Set(wordsOf(form)))
  let [block, best] = [-1, 0.6]
  for (const { id, text } of segmented.blocks) {
    if (text.length < 2 || text.length > LONGEST_TITLE) continue
    const rank = headingRank(segmented, id)
    if (rank === 0 ? !forms.includes(text) : rank > 3) continue
    const words = wordsOf(text)
    if (own.length > 0 && sites.includes(words.join(''))) continue
    if (rank === 1 && words.join('') === suffix && words.length <= wordsOf(parts[0]).length + 1) continue
    const agreement = Math.max(0, ...wordSets.map((set) => overlap(words, set)))
    const score = (rank === 1 ? 0.7 : rank ? 0 : -0.15) + agreement - (0.2 * id) / segmented.blocks.length
    if (score > best) [block, best] = [id, score]
  }
  return { title: block < 0 ? (own[0] ?? stated[0] ?? '') : shownTitle(segmented, block), block }
}
