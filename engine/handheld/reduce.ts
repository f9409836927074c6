import { cleanBlocks } from '../clean-html/blocks.ts'
import { pageLanguage } from '../clean-html/language.ts'
import { isIcon, isIllustration } from '../clean-html/leaves.ts'
import { type CleanOptions, cleanHref, type Picture } from '../clean-html/options.ts'
import { isMerePlaceholder } from '../clean-html/pictures.ts'
import { type CleanNode, element, isElement, isHeading } from '../clean-html/tree.ts'
import type { Page } from '../page/page.ts'
import { closest } from '../page/tree.ts'
import { ROLES, type Role } from '../scheme/paper-scheme.ts'
import type { SegmentedPage } from '../segment/blocks.ts'
import { withPlainFormulas } from './plain-formulas.ts'
import { ourLine, type ReducedPage } from './reduced-page.ts'

export const SHOWN_BY_DEFAULT: readonly Role[] = ['content', 'related']

const LARGEST_ORNAMENT = 64

const FOLD_LABELS: Record<Role, string> = {
  content: 'Content',
  related: 'Related',
  navigation: 'Menus',
  advertisement: 'Adverts',
  form: 'Forms',
}

interface ReduceOptions {
  /** The roles to show, always in the order of `ROLES`. The others are folded away. */
  shown?: readonly Role[]
  link?: CleanOptions['link']
  /** By node id. Any other picture leaves its description. */
  pictures?: ReadonlyMap<number, Picture>
}

/** The pictures that are worth sending: those of the content, but for icons and placeholders. */
export function contentPictures({ page, blocks }: SegmentedPage, roles: readonly Role[]): number[] {
  return blocks
    .flatMap(({ id, leaves }) => (roles[id] === 'content' ? leaves : []))
    .filter((leaf) => /^(img|canvas)$/.test(page.nodes[leaf].tag) && isIllustration(page, leaf))
    .filter((leaf) => !isMerePlaceholder(page, leaf))
}

function hrefAround(page: Page, node: number): string | undefined {
  return page.nodes[closest(page, node, 'a')]?.attrs.href
}

/** An icon by itself is an ornament, unless it is a link, a cell or a rating. */
function isOrnament(page: Page, leaf: number): boolean {
  const { rect, attrs } = page.nodes[leaf]
  const isSmall = rect !== undefined && Math.max(rect[2], rect[3]) <= LARGEST_ORNAMENT && isIcon(page.nodes[leaf])
  return isSmall && !hrefAround(page, leaf) && closest(page, leaf, 'td') < 0 && !/\d/.test(attrs.alt ?? '')
}

/** Leaves out ornaments, and the thumbnails that are not sent, which would only repeat their headlines' links. */
function withoutThumbnails(segmented: SegmentedPage, ids: number[], { pictures }: ReduceOptions): number[] {
  const { page, blocks } = segmented
  const texts = ids.flatMap((id) => (blocks[id].kind === 'text' ? blocks[id].leaves : []))
  const named = new Set(texts.map((leaf) => hrefAround(page, leaf)))
  named.delete(undefined)
  const tells = (leaf: number): boolean =>
    pictures?.has(leaf) || !(named.has(hrefAround(page, leaf)) || isOrnament(page, leaf))
  return ids.filter((id) => {
    const { kind, leaves } = blocks[id]
    return kind !== 'picture' || leaves.some(tells)
  })
}

/** The page cut down by role, which is given for each block. Any text that is not shown is in a fold. */
export function reducePage(segmented: SegmentedPage, roles: readonly Role[], options: ReduceOptions = {}): ReducedPage {
  const { page, blocks } = segmented
  const language = pageLanguage(page)
  const sections = ROLES.map((name) => {
    const ids = blocks.filter(({ id }) => roles[id] === name).map(({ id }) => id)
    const body = cleanBlocks(segmented, withoutThumbnails(segmented, ids, options), {
      link: options.link,
      picture: (node) => options.pictures?.get(node),
      forms: name === 'form',
    })
    return { name, label: FOLD_LABELS[name], body: withPlainFormulas(body) }
  }).filter(({ body }) => body.length > 0)

  const asked = sections.filter(({ name }) => (options.shown ?? SHOWN_BY_DEFAULT).includes(name))
  // A log-in page or a site map has no content, and should still show something.
  const fallback = sections.findLast(({ name }) => name !== 'advertisement')
  const shown = asked.length > 0 || !fallback ? asked : [fallback]
  const body = shown.flatMap(({ label, body }, index): CleanNode[] => {
    if (index === 0) return body
    return [element('hr'), ...(isHeading(body[0]) ? [] : [ourLine(language, [label], 'h2')]), ...body]
  })
  const title = page.title || page.url || 'Untitled page'
  const headed = shown[0]?.body.some((node, index) => isElement(node, 'h1') || (index < 3 && isHeading(node)))
  const original = cleanHref(page, page.url.split('#')[0] || undefined, options)
  return {
    title,
    language,
    body: headed ? body : [element('h1', [title]), ...body],
    folds: sections.filter((section) => !shown.includes(section)),
    exits: page.url && original && original.length < 400 ? [{ label: 'Original', href: original }] : [],
  }
}
