import type { PageNode } from '../page/page.ts'
import { collapseSpace } from '../page/tags.ts'
import { closest } from '../page/tree.ts'
import type { SegmentedPage } from '../segment/blocks.ts'
import { findDate } from './dates.ts'
import { CREDIT, looksLikeName, namesIn } from './names.ts'
import { headingRank } from './title.ts'

/** What the page shows around its title. */
export interface Byline {
  /** Named by microdata or after a word such as "By". */
  credited: string[]
  /** Only marked by a class or a link. */
  marked: string[]
  published?: string
  updated?: string
}

const BLOCKS_BEFORE = 5
const BLOCKS_AFTER = 25
const LONGEST_LINE = 160
/** A byline comes before the text, or after its summary. */
const MOST_PARAGRAPHS = 2
const SHORTEST_HEADLINE = 20
const SIGNATURES = [
  /^(?:written by|authors?:)/i,
  /^(?:first )?(?:published|posted)\b.*\d{4}/i,
  /^(?:page )?(?:last )?(?:updated|modified)\b.*\d{4}/i,
]
const MOST_NODES = 1500
const ELSEWHERE =
  /(?:^|[\s_-])(?:comments?|related|recommended|sidebar|teaser|popular|trending|breadcrumbs?|reviews|caption|credit|copyright)(?:$|[\s_-])/i
const AUTHOR = /author(?!i[sz]|ity)|byline|user-?name|autor|auteur/i
const PROFILE = /\/(?:authors?|by|u|users?|members?|contributors?|profile)\/[^/]/
const UPDATE =
  /updat|modif|edited|reviewed|aktualis|geändert|mis à jour|actualiz|atualiz|aggiorn|bijgewerkt|обновл|更新/i
const OTHER_DATE =
  /©|copyright|join|since|regist|expir|until|deadline|effective|starts|ends|deliver|retrieved|accessed/i
const OTHER_CREDIT = /(?:reviewed|edited|checked|photos?|photography|images?|illustrations?|sponsored|powered) by/i
const PUBLICATION = /publi|posted|veröffentlicht|pubblicato|gepubliceerd|опубликовано/i

const namesOf = ({ attrs }: PageNode): string => `${attrs.class ?? ''} ${attrs.id ?? ''}`.slice(0, 500)

const isAlike = (a: PageNode, b: PageNode): boolean => a.tag === b.tag && a.attrs.class === b.attrs.class

function isElsewhere(node: PageNode): boolean {
  if (/^(?:nav|aside|figcaption|#frame)$/.test(node.tag)) return true
  return /Comment|Review|Answer/.test(node.attrs.itemtype ?? '') || ELSEWHERE.test(namesOf(node))
}

/** The start of a node's text, with its pieces kept apart. An author's box may hold a whole biography. */
function lineUnder(nodes: PageNode[], id: number): string {
  const under = nodes.slice(id, Math.min(nodes[id].end, id + 60))
  return collapseSpace(under.map(({ text }) => text.slice(0, 2 * LONGEST_LINE)).join(' ')).trim()
}

function belongs({ page: { nodes }, blocks }: SegmentedPage, node: number, title: number): boolean {
  const anchor = blocks[title].element
  for (let at = node; at > anchor || nodes[at].end <= anchor; at = nodes[at].parent)
    if (isElsewhere(nodes[at])) return false
  return true
}

/** A heading that leads to another page, so that what follows is about that page. */
function isTeaser(segmented: SegmentedPage, block: number): boolean {
  const { page, blocks } = segmented
  const { text, leaves } = blocks[block]
  if (text.length < SHORTEST_HEADLINE || !headingRank(segmented, block)) return false
  const href = page.nodes[closest(page, leaves[0], 'a')]?.attrs.href
  return href !== undefined && !href.includes('#') && !PROFILE.test(href)
}

/** Lines that say in so many words who wrote the text and when, wherever they are, if there is just one of each. */
function signatures(segmented: SegmentedPage, title: number): number[] {
  const { blocks } = segmented
  const after = blocks.slice(title + 1).filter(({ text }) => text.length <= LONGEST_LINE)
  const followsTeaser = (line: number): boolean =>
    after.some(({ id, element }) => id < line && isTeaser(segmented, id) && belongs(segmented, element, title))
  return SIGNATURES.flatMap((pattern) => {
    const lines = after.filter(({ id, text }) => pattern.test(text) && belongs(segmented, blocks[id].element, title))
    return new Set(lines.map(({ text }) => text)).size === 1 && !followsTeaser(lines[0].id) ? lines[0].id : []
  })
}

/** The blocks after the title up to the text, then the few before it. */
function blocksAround(segmented: SegmentedPage, title: number): number[] {
  const { blocks } = segmented
  const around: number[] = []
  const end = Math.min(blocks.length, title + BLOCKS_AFTER)
  for (let block = title + 1, paragraphs = 0; block < end && paragraphs < MOST_PARAGRAPHS; block++) {
    if (isTeaser(segmented, block) && belongs(segmented, blocks[block].element, title)) break
    if (blocks[block].text.length > LONGEST_LINE) paragraphs++
    else around.push(block)
  }
  for (let block = title - 1; block >= Math.max(0, title - BLOCKS_BEFORE); block--)
    if (blocks[block].text.length <= LONGEST_LINE) around.push(block)
  return around.filter((block) => belongs(segmented, blocks[block].element, title))
}

/** The elements that hold a block's leaves, innermost first, short of those that hold the title too. */
function elementsOf({ page: { nodes }, blocks }: SegmentedPage, block: number, title: number): number[] {
  const anchor = blocks[title].element
  const elements = new Set<number>()
  for (const leaf of blocks[block].leaves) {
    if (nodes[leaf].tag !== '#text') continue
    for (let at = nodes[leaf].parent, steps = 0; steps < 4; at = nodes[at].parent, steps++) {
      if (at <= anchor && anchor < nodes[at].end) break
      elements.add(at)
    }
  }
  return [...elements]
}

function markedNames(nodes: PageNode[], elements: number[]): string[] {
  const isLink = (id: number): boolean =>
    nodes[id].tag === 'a' && (/\bauthor\b/.test(nodes[id].attrs.rel ?? '') || PROFILE.test(nodes[id].attrs.href ?? ''))
  const links = elements.filter(isLink)
  const marked = links.length > 0 ? links : elements.filter((id) => AUTHOR.test(namesOf(nodes[id]))).slice(0, 1)
  const lines = marked.map((id) => lineUnder(nodes, id))
  return namesIn(
    lines.filter((line) => !UPDATE.test(line.slice(0, 15)) && !/^\p{L}{3,9}\.? \d|^\d/u.test(line)),
  ).filter(looksLikeName)
}

/** The elements with a microdata property from the title on, outside comments and other stories. */
function itemsAfter(segmented: SegmentedPage, title: number): number[] {
  const { nodes } = segmented.page
  const start = segmented.blocks[title].element
  const items: number[] = []
  for (let id = start; id < Math.min(nodes.length, start + MOST_NODES); id++)
    if (nodes[id].attrs.itemprop && belongs(segmented, id, title)) items.push(id)
  return items
}

function microdata(segmented: SegmentedPage, title: number, language?: string): Pick<Byline, 'credited' | 'published'> {
  const { nodes } = segmented.page
  const itemValue = (id: number): string =>
    (nodes[id].attrs.content ?? nodes[id].attrs.datetime ?? lineUnder(nodes, id)).slice(0, LONGEST_LINE)
  const items = itemsAfter(segmented, title)
  const having = (property: RegExp): number[] => items.filter((id) => property.test(nodes[id].attrs.itemprop))
  const authors = having(/\b(?:author|creator)\b/)
  // Those further away wrote the replies.
  const together = authors.filter((id) => nodes[id].parent === nodes[authors[0]].parent)
  const names = having(/\bname\b/)
  const [date] = having(/datePublished|dateCreated/)
  return {
    credited: namesIn(together.map((id) => itemValue(names.find((name) => name >= id && name < nodes[id].end) ?? id))),
    published: date === undefined ? undefined : findDate(itemValue(date), language)?.date,
  }
}

/** `title` is the title's block. Without one, nothing tells this page's byline from another's. */
export function findByline(segmented: SegmentedPage, title: number, language?: string): Byline {
  const byline: Byline = { credited: [], marked: [] }
  if (title < 0) return byline
  const { blocks } = segmented
  const { nodes } = segmented.page
  let lastMarked: number | undefined
  for (const block of [...blocksAround(segmented, title), ...signatures(segmented, title)]) {
    const previous = block - 1 === title ? '' : (blocks[block - 1]?.text ?? '')
    // A label may be a block of its own.
    const label = previous.length < 20 && !/\d/.test(previous) ? previous : ''
    // Neighbouring elements may have no space between them.
    const text = blocks[block].text.replace(/^By(?=\p{Lu}\p{Ll})/u, 'By ')
    const line = `${label} ${text}`.trim()
    const elements = elementsOf(segmented, block, title)

    if (byline.credited.length === 0) {
      const credit = CREDIT.exec(text) ?? CREDIT.exec(line)
      if (credit) byline.credited = namesIn([credit.input.slice(credit.index + credit[0].length)]).filter(looksLikeName)
    }
    // Co-authors may have a block each, built like the first one's.
    const isCoauthor =
      lastMarked === block - 1 && isAlike(nodes[blocks[block].element], nodes[blocks[lastMarked].element])
    if ((lastMarked === undefined || isCoauthor) && !OTHER_CREDIT.test(line)) {
      const names = markedNames(nodes, elements)
      if (names.length > 0) [byline.marked, lastMarked] = [[...new Set([...byline.marked, ...names])], block]
    }

    const time = elements.find((id) => nodes[id].attrs.datetime)
    const shown = findDate(text, language)
    const exact = time === undefined ? undefined : findDate(nodes[time].attrs.datetime.slice(0, LONGEST_LINE), language)
    const date = shown && !exact?.date.startsWith(shown.date) ? shown.date : exact?.date
    const before = `${label} ${text.slice(0, shown?.index)}`.slice(-30)
    const isSentence = (text.match(/ \p{Ll}{3}/gu)?.length ?? 0) > 4 && !PUBLICATION.test(before)
    if (date && !isSentence && !OTHER_DATE.test(before)) byline[UPDATE.test(before) ? 'updated' : 'published'] ??= date
  }
  const item = microdata(segmented, title, language)
  return {
    ...byline,
    credited: byline.credited.length > 0 ? byline.credited : item.credited,
    published: byline.published ?? item.published,
  }
}
