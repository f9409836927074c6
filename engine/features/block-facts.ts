import type { Page, PageNode } from '../page/page.ts'
import { HEADING_TAGS } from '../page/tags.ts'
import type { Block, SegmentedPage } from '../segment/blocks.ts'
import { phrasesIn } from './lexicon/phrases.ts'
import type { WordLists } from './lexicon/word-lists.ts'
import { adFinder, type LinkFacts, type OwnAddress, readLink } from './links.ts'

/** What can be told of a block without looking at any other. */
export interface BlockFacts {
  /** Its length, with the characters of unspaced scripts counted as the several letters that they stand for. */
  letters: number
  /** The share of it that is a link. */
  linked: number
  links: number
  /** Its first link. */
  link?: LinkFacts
  newTab: boolean
  /** It links to or loads from an advertising address, or its link is marked as paid. */
  adAddress: boolean
  phrases: number
  /** 1 to 6; 0 if it is no heading. */
  heading: number
  /** The share of its text that is in bold or is emphasised by a tag. */
  stressed: number
  sentence: boolean
  number: boolean
  picture: boolean
  /** As drawn or, without layout, as the markup states. */
  size: [width: number, height: number]
  field: boolean
  button: boolean
}

const STRESS_TAGS = new Set(['b', 'strong', 'em', 'i'])
const UNSPACED = /[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]/
const SENTENCE_END = /[.!?。！？:؟।]["”’)]?$/
const NUMBER = /^\W*\d[\d\W]*$/
const BUTTON_TYPES = /^(submit|button|reset|image)$/i
const ICON_PIXELS = 40

/** For each node, the link and the heading that it lies in, and whether a tag stresses it. */
function inheritance({ nodes }: Page): { anchors: Int32Array; headings: Uint8Array; stressed: Uint8Array } {
  const anchors = new Int32Array(nodes.length).fill(-1)
  const headings = new Uint8Array(nodes.length)
  const stressed = new Uint8Array(nodes.length)
  for (let id = 1; id < nodes.length; id++) {
    const { tag, parent, attrs } = nodes[id]
    anchors[id] = tag === 'a' && attrs.href !== undefined ? id : anchors[parent]
    headings[id] = tag.length === 2 && HEADING_TAGS.has(tag) ? Number(tag[1]) : headings[parent]
    stressed[id] = stressed[parent] || +STRESS_TAGS.has(tag)
  }
  return { anchors, headings, stressed }
}

function sizeOf({ rect }: Block, { attrs }: PageNode, hasLayout: boolean): [number, number] {
  return hasLayout ? [rect[2], rect[3]] : [Number(attrs.width) || 0, Number(attrs.height) || 0]
}

export function blockFacts({ page, blocks }: SegmentedPage, own: OwnAddress, words: WordLists): BlockFacts[] {
  const { nodes, hasLayout } = page
  const { anchors, headings, stressed } = inheritance(page)
  const isAd = adFinder(words)
  const links = new Map<string, LinkFacts>()
  const linkTo = (address: string): LinkFacts => {
    const link = links.get(address) ?? readLink(address, own, isAd)
    links.set(address, link)
    return link
  }
  const phrases = new Map<string, number>()
  const phrasesOf = (text: string): number => {
    const bits = phrases.get(text) ?? phrasesIn(text)
    phrases.set(text, bits)
    return bits
  }

  return blocks.map((block) => {
    const { text, leaves, kind } = block
    let length = 0
    let linkedLength = 0
    let stressedLength = 0
    let heading = 0
    let count = 0
    let first = -1
    let last = -1
    for (const leaf of leaves) {
      const own = nodes[leaf].text.trim().length
      length += own
      stressedLength += own * stressed[leaf]
      heading ||= headings[leaf]
      if (anchors[leaf] < 0) continue
      linkedLength += own
      if (anchors[leaf] !== last) count++
      last = anchors[leaf]
      if (first < 0) first = last
    }
    const leaf = nodes[leaves[0]]
    const anchor = nodes[first]?.attrs
    const link = anchor && linkTo(anchor.href)
    const source = kind === 'text' ? undefined : (leaf.attrs.src ?? leaf.attrs.data)
    const size = sizeOf(block, leaf, hasLayout)
    const button = kind === 'control' && (leaf.tag === 'button' || BUTTON_TYPES.test(leaf.attrs.type ?? ''))
    const icon = hasLayout || size[0] ? Math.max(...size) <= ICON_PIXELS : leaf.tag === 'svg'
    const name = text || leaf.attrs['aria-label'] || leaf.attrs.title || leaf.attrs.alt || ''
    return {
      letters: leaf.tag === 'select' ? 10 : text.length * (UNSPACED.test(text.slice(0, 20)) ? 2.5 : 1),
      linked: length ? linkedLength / length : Math.min(1, count),
      links: count,
      link,
      newTab: anchor?.target === '_blank',
      adAddress: !!(
        (link?.ad && (link.outside || kind !== 'text')) ||
        anchor?.rel?.includes('sponsored') ||
        (source && linkTo(source).ad)
      ),
      phrases: phrasesOf(name),
      heading,
      stressed: length && stressedLength / length,
      sentence: text.length > 30 && SENTENCE_END.test(text.slice(-2)),
      number: text.length < 12 && NUMBER.test(text),
      picture: kind === 'picture' && !icon,
      size,
      field: kind === 'control' && !button,
      button,
    }
  })
}
