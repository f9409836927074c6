import type { Page } from '../page/page.ts'
import { collapseSpace, HEADING_TAGS } from '../page/tags.ts'
import { absoluteUrl } from '../page/tree.ts'
import { wordsOf } from '../page/words.ts'
import { shortened } from '../wording.ts'

/** A link that is made of these alone says nothing of where it leads. */
const STOP_GAP_WORDS = new Set(
  (
    'full story article text post more read click tap here for continue reading details view see learn find out the ' +
    'this on go open link now all about mehr lesen weiter weiterlesen erfahren lire la suite en savoir plus leer más ' +
    'seguir leyendo ver leia mais leggi tutto continua lees meer verder подробнее читать далее'
  ).split(' '),
)
const STOP_GAP_PHRASES = /^\P{L}*(続きを読む|もっと見る|詳細|阅读全文|更多|详情|더보기|المزيد|اقرأ المزيد)\P{L}*$/u
const LONGEST_CONTEXT = 160
/** A parent with more nodes than this holds other stories too. */
const LARGEST_PARENT = 120

function isStopGap(text: string): boolean {
  return wordsOf(text).every((word) => STOP_GAP_WORDS.has(word)) || STOP_GAP_PHRASES.test(text)
}

function textIn({ nodes }: Page, from: number, to: number): string {
  const texts = nodes.slice(from, to).map(({ leaf, text, attrs }) => (leaf ? text || (attrs.alt ?? '') : ''))
  return collapseSpace(texts.join(' '))
}

/** Where the text about this link starts: after the last stop-gap link to somewhere else, if the parent has several. */
function startOfStory(page: Page, parent: number, link: number): number {
  const { nodes } = page
  const target = absoluteUrl(page, nodes[link].attrs.href)
  for (let at = link - 1; at > parent; at--) {
    const { tag, attrs, end } = nodes[at]
    if (tag === 'a' && absoluteUrl(page, attrs.href) !== target && isStopGap(textIn(page, at, end))) return end
  }
  return parent
}

/** For "full story" and its like, the text of the parent region, or its heading. Undefined for a link that says enough. */
export function contextOfLink(page: Page, link: { node: number; text: string }): string | undefined {
  if (!isStopGap(link.text)) return undefined
  const { nodes } = page
  for (let parent = nodes[link.node].parent; parent >= 0; parent = nodes[parent].parent) {
    if (link.node - parent > LARGEST_PARENT) break
    const start = startOfStory(page, parent, link.node)
    const heading = start + nodes.slice(start, link.node).findLastIndex(({ tag }) => HEADING_TAGS.has(tag))
    const after = Math.min(nodes[parent].end, link.node + LARGEST_PARENT)
    const text =
      (heading >= start && textIn(page, heading, Math.min(nodes[heading].end, link.node))) ||
      textIn(page, start, link.node) ||
      textIn(page, nodes[link.node].end, after)
    if (!isStopGap(text)) return shortened(text, LONGEST_CONTEXT)
  }
  return undefined
}
