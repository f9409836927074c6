import { textUnder } from '../clean-html/leaves.ts'
import { webUrl } from '../clean-html/options.ts'
import { toHtml } from '../clean-html/serialise.ts'
import { type CleanNode, isElement, isHeading, textOf } from '../clean-html/tree.ts'
import { sum } from '../numbers.ts'
import type { Page } from '../page/page.ts'
import { ancestorsOf, contains } from '../page/tree.ts'

const PAGE = 'page|pg|paged|pagina|seite|strona|sida'
const PAGE_PARAMETER = new RegExp(`^(${PAGE})[_-]?(no|nr|num|number)?$`, 'i')
const NAMED_IN_PATH = new RegExp(`[/_,-](?:${PAGE})[/_-]?(\\d{1,2})$`, 'i')
/** As in `/story/2`, `/story-2.html` and `/story_p2`. */
const BARE_IN_PATH = /[/_,-]p?(\d{1,2})$/
const NEXT =
  'next|continued?|continue reading|weiter|nächste|suivante?|siguiente|successiva|próxima|volgende|następna|далее|下一页|下一頁|次へ|次のページ|다음'
const SAYS_NEXT = new RegExp(`^(?:(?:${NEXT}|${PAGE}|página|go|on|to|\\d) ?)*$`, 'iu')
const OTHER_MATTER = /comment|kommentar|comentario|disqus|replies|discussion/i
const LEAST_PROSE = 200
const MOST_HEADLINES = 2

/** The address as its story's, whichever page of it is meant, and that page's number. */
function numbered(address: string, bare: boolean): { story: string; number: number } {
  const { origin, pathname, searchParams } = new URL(address)
  let path = pathname.replace(/(\/index)?\.[a-z]{3,5}$|\/$/i, '')
  const query = [...searchParams].filter(([name]) => !name.startsWith('utm_'))
  const parameter = query.find(([name, value]) => PAGE_PARAMETER.test(name) && /^\d{1,2}$/.test(value))
  const inPath = parameter ? null : (NAMED_IN_PATH.exec(path) ?? (bare ? BARE_IN_PATH.exec(path) : null))
  if (inPath) path = path.slice(0, inPath.index)
  const rest = query.filter((pair) => pair !== parameter).sort()
  return { story: JSON.stringify([origin, path, rest]), number: Number(parameter?.[1] ?? inPath?.[1] ?? 1) }
}

function isAmongComments(page: Page, link: number): boolean {
  const headline = page.nodes.findIndex(({ tag }) => tag === 'h1')
  // A box around the whole story may say that it has comments.
  const around = [link, ...ancestorsOf(page, link)].filter(
    (id) => !/^(html|body|main|article)$/.test(page.nodes[id].tag) && !contains(page, id, headline),
  )
  return around.some((id) => {
    const { attrs } = page.nodes[id]
    return OTHER_MATTER.test([attrs.id, attrs.class, attrs['aria-label'], attrs.href?.split('#')[1]].join(' '))
  })
}

/**
 * Where the story that starts at `first` goes on after `count` pages. That is its own address with the next page
 * number, so `rel="next"` alone, which blogs put on the next story, is never enough.
 */
export function nextPageOf(page: Page, first: string, count: number): string | undefined {
  const start = numbered(first, false)
  const links = page.nodes.flatMap(({ tag, attrs }, id) => {
    const isLink = tag === 'a' || (tag === 'link' && /\bnext\b/i.test(attrs.rel ?? ''))
    const url = isLink && webUrl(page, attrs.href)
    if (!url) return []
    const { story, number } = numbered(url, true)
    return story === start.story && number === start.number + count ? [{ id, url }] : []
  })
  if (links.some(({ id }) => isAmongComments(page, id))) return undefined
  const next = links.find(({ id, url }) => {
    const text = textUnder(page, id)
    const words = text.replace(/[^\p{L}\d]+/gu, ' ')
    const isNamedPage = numbered(url, false).number > 1
    if (OTHER_MATTER.test(words)) return false
    return isNamedPage || (text !== '' && SAYS_NEXT.test(words.trim().slice(0, 40)))
  })
  return next?.url.split('#')[0]
}

/** Whether a page that was taken for a story's next one is so. `/story-2` may be another story of the same name. */
export function continues(first: Page, later: Page): boolean {
  const { story } = numbered(first.url, false)
  if (numbered(later.url, true).story !== story || later.url === first.url) return false
  if (numbered(later.url, false).number > 1) return true
  const words = first.title.match(/[\p{L}\d]+/gu) ?? []
  return words.every((word) => later.title.includes(word))
}

const lengthOf = (nodes: CleanNode[]): number => sum(nodes.map((node) => textOf(node).length))

/** A list of teasers has further pages too, but they continue nothing. */
export function isOneStory(page: Page, contentLeaves: number[], body: CleanNode[]): boolean {
  const headlines = contentLeaves.filter((leaf) => {
    const around = ancestorsOf(page, leaf).map((id) => page.nodes[id])
    const isLinked = around.some(({ tag, attrs }) => tag === 'a' && attrs.href && !attrs.href.includes('#'))
    return isLinked && around.some(({ tag }) => /^h\d$/.test(tag))
  })
  return headlines.length <= MOST_HEADLINES && lengthOf(body) >= LEAST_PROSE
}

/**
 * What a later page adds, without the headline, byline and footer that every page has. Nothing if it repeats the story,
 * as the next page of comments does.
 */
export function continuation(story: CleanNode[], later: CleanNode[]): CleanNode[] {
  const known = new Set(story.map((node) => toHtml([node])))
  const isNew = (node: CleanNode): boolean => !known.has(toHtml([node]))
  const repeated = later.filter((node) => !isNew(node) && !isHeading(node))
  if (lengthOf(repeated) > 0.7 * lengthOf(story.filter((node) => !isHeading(node)))) return []
  const headline = textOf(story.find((node) => isElement(node, 'h1')) ?? '')
  const own = later.filter((node) => !(isElement(node, 'h1') && textOf(node).includes(headline)))
  return own.some(isNew) ? own.slice(own.findIndex(isNew), own.findLastIndex(isNew) + 1) : []
}
