import { getDomain } from 'tldts'
import { clamp } from '../../numbers.ts'
import { area } from '../../page/rect.ts'
import { phraseFinder } from '../../page/words.ts'
import type { Role } from '../../scheme/paper-scheme.ts'
import type { Block, SegmentedPage } from '../../segment/blocks.ts'
import type { RankSettings } from '../settings.ts'
import { nodeContexts, WITHIN } from './context.ts'

export type PaperFeature = { [C in Role]: keyof RankSettings['features'][C] }[Role]

/** Each from 0 to 1. */
export type PaperFeatures = Record<PaperFeature, number>

export const FEATURE_MEANINGS: Record<PaperFeature, string> = {
  constant: 'Any block',
  size: 'Is large',
  central: 'Lies in the middle of the page’s width',
  pageTop: 'Lies at the top of the page',
  pageBottom: 'Lies at the foot of the page',
  textLength: 'Has long text outside links',
  textTag: 'Has a text tag, such as p, b or h1',
  mainTag: 'Lies in main or article',
  asideTag: 'Lies in aside',
  menuTag: 'Lies in nav, header or footer',
  listTag: 'Is a list item',
  anchorTag: 'Is a link',
  embedTag: 'Is a frame or a plug-in',
  formTag: 'Lies in a form or a label',
  fieldTag: 'Is a field',
  buttonTag: 'Is a button',
  longAnchor: 'Has long link text',
  shortAnchor: 'Has short link text',
  internalLink: 'Links to another page of the site',
  externalLink: 'Links to another site',
  adWord: 'Has an advertising word in a short text',
  adName: 'Has an advertising word in a class or id',
  adHost: 'Links to or loads from an advertising host',
  adPath: 'Has an advertising path in an address',
  formWord: 'Has a form word in a short text',
  formName: 'Has a form word in a class or id',
}

const FIELD_TAGS = new Set(['input', 'select', 'textarea'])
const HOST = /^\s*(?:https?:)?\/\/([^/?#:]+)/i
/** A listed word in a longer text is what the text is about, not what it is. */
const SHORT_TEXT_WORDS = 6

/** 0 at `from`, 1 at `to`, and level beyond. */
function ramp(value: number, from: number, to: number): number {
  return clamp((value - from) / (to - from), 0, 1)
}

type AddressFeatures = Pick<PaperFeatures, 'internalLink' | 'externalLink' | 'adHost' | 'adPath'>

function addressReader(url: string, lists: RankSettings['words']): (address: string, into: AddressFeatures) => void {
  const site = getDomain(url) ?? HOST.exec(url)?.[1]
  const adHosts = lists.adHosts.map((host) => `.${host}.`)
  const hosts = new Map<string, { internal: boolean; advertising: boolean }>()
  return (address, into) => {
    if (/^\s*(#|$|data:|javascript:|mailto:|tel:)/i.test(address)) return
    const lower = address.toLowerCase()
    const name = HOST.exec(lower)?.[1]
    let host = name === undefined ? { internal: true, advertising: false } : hosts.get(name)
    if (!host) {
      const dotted = `.${name}.`
      host = {
        internal: site !== undefined && dotted.endsWith(`.${site}.`),
        advertising: adHosts.some((listed) => dotted.includes(listed)),
      }
      hosts.set(name as string, host)
    }
    into[host.internal ? 'internalLink' : 'externalLink'] = 1
    if (host.advertising) into.adHost = 1
    if (lists.adPaths.some((path) => lower.includes(path))) into.adPath = 1
  }
}

type PlaceFeatures = Pick<PaperFeatures, 'size' | 'central' | 'pageTop' | 'pageBottom'>

/** Without layout, the place in document order stands in for the place down the page. */
function placeOf({ id, rect }: Block, { page, blocks }: SegmentedPage, foot: number): PlaceFeatures {
  if (!page.hasLayout) {
    const share = id / blocks.length
    return { size: 0.3, central: 0.5, pageTop: ramp(share, 0.2, 0.05), pageBottom: ramp(share, 0.75, 0.9) }
  }
  return {
    size: ramp(Math.sqrt(area(rect)), 30, 250),
    central: ramp(Math.abs((rect[0] + rect[2] / 2) / page.width - 0.45), 0.35, 0.15),
    pageTop: ramp(rect[1], 300, 100),
    pageBottom: ramp(foot - rect[1], Math.min(700, foot * 0.3), Math.min(300, foot * 0.1)) || 0,
  }
}

/** The features that the paper names for its five category weightings, for each block. */
export function blockFeatures(
  segmented: SegmentedPage,
  words: string[][],
  lists: RankSettings['words'],
): PaperFeatures[] {
  const { page, blocks } = segmented
  const { within, anchor } = nodeContexts(page, lists)
  const readAddress = addressReader(page.url, lists)
  const hasAdWord = phraseFinder(lists.adWords)
  const hasFormWord = phraseFinder(lists.formWords)
  const foot = blocks.reduce((lowest, { rect }) => Math.max(lowest, rect[1] + rect[3]), 0)

  return blocks.map((block) => {
    const links = { internalLink: 0, externalLink: 0, adHost: 0, adPath: 0 }
    const sources = { ...links }
    let bits = 0
    let letters = 0
    let linkedLetters = 0
    let anchors = 0
    let lastAnchor = -1
    let field = false
    for (const leaf of block.leaves) {
      const { tag, text, attrs } = page.nodes[leaf]
      const length = text.trim().length
      bits |= within[leaf]
      letters += length
      field ||= FIELD_TAGS.has(tag)
      if (attrs.src ?? attrs.data) readAddress(attrs.src ?? attrs.data, sources)
      if (anchor[leaf] < 0) continue
      linkedLetters += length
      if (anchor[leaf] === lastAnchor) continue
      lastAnchor = anchor[leaf]
      anchors++
      readAddress(page.nodes[lastAnchor].attrs.href ?? '', links)
    }
    const has = (bit: number): number => (bits & bit ? 1 : 0)
    const own = words[block.id]
    const linked = letters ? linkedLetters / letters : Math.min(1, anchors)
    const anchorWords = anchors ? (own.length * linked) / anchors : 0
    const short = own.length <= SHORT_TEXT_WORDS
    const { size, central, pageTop, pageBottom } = placeOf(block, segmented, foot)
    return {
      constant: 1,
      size,
      central,
      pageTop,
      pageBottom,
      textLength: ramp(Math.log1p(own.length * (1 - linked)), 0, Math.log(40)),
      textTag: has(WITHIN.text),
      mainTag: has(WITHIN.main),
      asideTag: has(WITHIN.aside),
      menuTag: has(WITHIN.menu),
      listTag: has(WITHIN.list),
      anchorTag: linked,
      embedTag: +(block.kind === 'frame'),
      formTag: has(WITHIN.form),
      fieldTag: +field,
      buttonTag: has(WITHIN.button),
      longAnchor: linked * ramp(anchorWords, 2, 6),
      shortAnchor: letters ? linked * ramp(anchorWords, 5, 2) : 0,
      internalLink: linked * links.internalLink,
      externalLink: linked * links.externalLink,
      adWord: +(short && hasAdWord(own)),
      adName: has(WITHIN.adName),
      adHost: links.adHost | sources.adHost,
      adPath: links.adPath | sources.adPath,
      formWord: +(short && hasFormWord(own)),
      formName: has(WITHIN.formName),
    }
  })
}
