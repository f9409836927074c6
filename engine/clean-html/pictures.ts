import type { Page, PageNode } from '../page/page.ts'
import { webUrl } from './options.ts'

const LAZY_SOURCE =
  /^(data-([\w-]*-)?(src|original|lazy|lazyload|echo)|data-(lazy|img|image)-?url|data-actualsrc|nitro-lazy-src)$/
/** For `data-` names that may as well hold a link or an id. */
const PICTURE_FILE = /^[^\s{]+\.(jpe?g|png|webp|avif|gif|svg)([?#]\S*)?$/i
const OTHER_PICTURE = /placeholder|thumb|lqip|low|blur|fallback|error|hover|pin/
const PLACEHOLDER_FILE =
  /(^|\/)((lazy|img|image)[\w-]*?)?(blank|spacer|pixel|transparent|trans|clear|empty|gr[ae]y|loading|loader|spinner|lazy(load)?|1x1|1px|px|dot)([-_.]?\d[\dx]*)?\.(gif|png|svg)([?#]|$)|placeholder[^/]*$|lqip/i
/** A longer `data:` address is the picture itself, as in a page saved as one file. */
const LONGEST_INLINE_PLACEHOLDER = 2000
const WIDEST_WANTED = 2000

export function isPlaceholder(src = ''): boolean {
  if (src.startsWith('data:')) return src.length <= LONGEST_INLINE_PLACEHOLDER
  return /^(#|about:|\s*$)/.test(src) || PLACEHOLDER_FILE.test(src)
}

/** The largest candidate that is not huge. Addresses may hold commas, so only a space ends one. */
function bestOf(srcset = ''): string | undefined {
  const candidates = Array.from(srcset.matchAll(/([^\s,]\S*?)(?:,+(?:\s|$)|$|\s+([^,]*))/g), ([, url, size = '']) => ({
    url,
    width: (Number.parseFloat(size) || 1) * (size.includes('w') ? 1 : WIDEST_WANTED / 2),
  }))
    .filter(({ url }) => !isPlaceholder(url))
    .sort((a, b) => a.width - b.width)
  return (candidates.findLast(({ width }) => width <= WIDEST_WANTED) ?? candidates[0])?.url
}

/** What a script would put in `src` or `srcset`. */
function deferred({ attrs }: PageNode): (string | undefined)[] {
  const names = Object.keys(attrs).filter((name) => !OTHER_PICTURE.test(name))
  return [
    ...names.filter((name) => LAZY_SOURCE.test(name) && /[./]/.test(attrs[name])).map((name) => attrs[name]),
    ...names.filter((name) => /.-(srcset|original-set)$/.test(name)).map((name) => bestOf(attrs[name])),
  ]
}

/** The picture's `source` elements, with those for all screens first. */
function sourcesOf({ nodes }: Page, id: number): PageNode[] {
  const { parent } = nodes[id]
  const sources = nodes[parent].tag === 'picture' ? nodes.slice(parent, id).filter(({ tag }) => tag === 'source') : []
  const narrowness = ({ attrs }: PageNode): number => (attrs.media ? 2 : 0) + Number(/avif|webp|jxl/.test(attrs.type))
  return sources.sort((a, b) => narrowness(a) - narrowness(b))
}

/** The picture in a `noscript` beside this one, which shows the same to those without scripts. */
export function noscriptTwin({ nodes }: Page, id: number): number | undefined {
  const { attrs, parent } = nodes[id]
  const isLazy = isPlaceholder(attrs.src) || /lazy/i.test(attrs.class ?? '') || deferred(nodes[id]).length > 0
  const outer = nodes[parent].tag === 'picture' ? parent : id
  const isTwin = (at: number): boolean => {
    const node = nodes[at]
    if (node?.tag !== 'img' || node.attrs.width === '1' || nodes[parent].tag === 'noscript') return false
    const holder = nodes[node.parent].tag === 'picture' ? nodes[node.parent] : node
    return nodes[holder.parent].tag === 'noscript' && (isLazy || (Boolean(attrs.alt) && node.attrs.alt === attrs.alt))
  }
  const nearest = (from: number, step: number): number => {
    let at = from
    while (nodes[at] && nodes[at].tag !== 'img' && !nodes[at].leaf && Math.abs(at - from) < 8) at += step
    return at
  }
  const before = nearest(outer - 1, -1)
  const differs = nodes[before]?.attrs.alt !== attrs.alt
  return [nearest(id + 1, 1), ...(differs ? [] : [before])].find(isTwin)
}

/** The web address of what an `img` shows once it has loaded, however it puts that off. Never a placeholder's. */
export function pictureAddress(page: Page, id: number): string | undefined {
  const node = page.nodes[id]
  if (node.tag !== 'img') return undefined
  const { attrs } = node
  const sources = sourcesOf(page, id)
  const twin = noscriptTwin(page, id)
  const references = [
    ...deferred(node),
    ...sources.flatMap(deferred),
    twin === undefined ? undefined : pictureAddress(page, twin),
    bestOf(attrs.srcset),
    attrs.src,
    ...sources.map((source) => bestOf(source.attrs.srcset)),
    ...Object.entries(attrs).map(([name, value]) =>
      name.startsWith('data-') && !OTHER_PICTURE.test(name) && PICTURE_FILE.test(value) ? value : undefined,
    ),
  ]
  for (const reference of references) {
    const url = isPlaceholder(reference) ? undefined : webUrl(page, reference)
    if (url) return url
  }
  return undefined
}

/** Its `src` is a placeholder's file, and it names no other picture. */
export function isMerePlaceholder(page: Page, id: number): boolean {
  const { tag, attrs } = page.nodes[id]
  const isFile = tag === 'img' && !attrs.src?.startsWith('data:') && PLACEHOLDER_FILE.test(attrs.src ?? '')
  return isFile && pictureAddress(page, id) === undefined
}

/** It still shows a placeholder, so its box and its file say nothing of the picture. */
export function isUnloaded(page: Page, id: number): boolean {
  const node = page.nodes[id]
  const hasChoice = [node, ...sourcesOf(page, id)].some(({ attrs }) => bestOf(attrs.srcset))
  return isPlaceholder(node.attrs.src) && !hasChoice && pictureAddress(page, id) !== undefined
}
