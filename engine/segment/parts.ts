import type { Page } from '../page/page.ts'
import { collapseSpace } from '../page/tags.ts'
import type { Block, RegionRole } from './blocks.ts'
import type { Census } from './census.ts'

/** A block, or a region that is yet to be numbered and named. */
export interface Part {
  nodes: number[]
  /** The elements that hold exactly its blocks, innermost first. */
  wrappers: number[]
  /** Empty for a block. */
  parts: Part[]
  firstBlock: number
  endBlock: number
}

const MENU_ITEM_CHARACTERS = 28
const NAME_CHARACTERS = 80

/** By ARIA role or tag. */
const DECLARED_ROLES = new Map<string, RegionRole>([
  ['nav', 'menu'],
  ['navigation', 'menu'],
  ['menu', 'menu'],
  ['menubar', 'menu'],
  ['header', 'header'],
  ['banner', 'header'],
  ['footer', 'footer'],
  ['contentinfo', 'footer'],
  ['main', 'main'],
  ['article', 'article'],
  ['aside', 'sidebar'],
  ['complementary', 'sidebar'],
  ['form', 'form'],
  ['search', 'form'],
  ['fieldset', 'form'],
  ['figure', 'figure'],
])

function repeatsItself({ nodes }: Page, { parts }: Part): boolean {
  const counts = new Map<string, number>()
  for (const part of parts) {
    const { tag, attrs } = nodes[part.nodes[0]]
    const shape = `${tag}.${attrs.class?.split(' ', 1)[0]}`
    if (tag !== 'p' && tag !== '#text' && part.nodes.length === 1) counts.set(shape, (counts.get(shape) ?? 0) + 1)
  }
  return [...counts.values()].some((count) => count >= 3 && count >= 0.7 * parts.length)
}

function isShortLinks(census: Census, blocks: Block[], { firstBlock, endBlock }: Part): boolean {
  let short = 0
  for (let id = firstBlock; id < endBlock; id++) {
    const { text, leaves, kind } = blocks[id]
    if (kind === 'text' && text.length <= MENU_ITEM_CHARACTERS && census.link[leaves[0]] >= 0) short++
  }
  return short >= 0.8 * (endBlock - firstBlock)
}

export function regionRoleOf(page: Page, census: Census, blocks: Block[], part: Part, outer: RegionRole): RegionRole {
  const wrappers = part.wrappers.map((id) => page.nodes[id])
  const has = (...tags: string[]): boolean => wrappers.some(({ tag }) => tags.includes(tag))
  const declared = wrappers
    .map(({ tag, attrs }) => DECLARED_ROLES.get(attrs.role) ?? DECLARED_ROLES.get(tag))
    .find(Boolean)
  if (declared) return declared === 'article' && outer === 'list' ? 'item' : declared
  if (!wrappers.length) return 'section'
  const isList = has('ul', 'ol', 'dl') || repeatsItself(page, part)
  const hasRichItems = part.endBlock - part.firstBlock > 3 * part.parts.length && census.loners[part.wrappers[0]] > 1
  if (isList && !hasRichItems && isShortLinks(census, blocks, part)) return 'menu'
  if (has('table') && isList) return 'table'
  if (has('li') || outer === 'table' || (outer === 'list' && !isList)) return 'item'
  if (isList) return 'list'
  return has('section') ? 'section' : 'group'
}

export function regionNameOf(page: Page, blocks: Block[], part: Part, isHeading: (block: number) => boolean): string {
  const label = part.wrappers.map((id) => page.nodes[id].attrs['aria-label']).find(Boolean)
  // A heading deep in the first of several parts names that part, not the whole.
  const heading = part.parts.slice(0, 3).find((inner, index) => {
    const size = inner.endBlock - inner.firstBlock
    return isHeading(inner.firstBlock) && (size === 1 || (index < 2 && part.parts.length <= 2 && size <= 4))
  })
  return collapseSpace(heading ? blocks[heading.firstBlock].text : (label ?? '')).slice(0, NAME_CHARACTERS)
}
