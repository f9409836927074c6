import { prefixSums } from '../numbers.ts'
import type { SegmentedPage } from '../segment/blocks.ts'
import { type BlockFacts, blockFacts } from './block-facts.ts'
import { CUE_INDEX, type Cue } from './lexicon/markup-cues.ts'
import type { WordLists } from './lexicon/word-lists.ts'
import { type OwnAddress, ownAddress } from './links.ts'
import { cueReach, cueSpans, phraseReach } from './reach.ts'
import { type Centre, looksOf, regionOfMost, type Scopes, scopesOf, titleOf } from './scopes.ts'

/** All that features and edges are read from. */
export interface Survey extends Centre {
  segmented: SegmentedPage
  words: WordLists
  own: OwnAddress
  facts: BlockFacts[]
  scopes: Scopes
  /** By block: equal for blocks that are built alike. */
  looks: Int32Array
  /** By block: a number for the form that it lies in, unless that wraps much of the page; otherwise 0. */
  forms: Int32Array
  /** By block: the last heading up to it that is not a link; -1 if there is none. */
  headings: Int32Array
  /** By block: 1 if anything marks it as advertising. */
  sponsored: Uint8Array
  /** By block: how tightly an element with this cue holds it, from 0 to 1. */
  cue(name: Cue): Float32Array
  /** The share of the page that a run of blocks makes up, by number and by length alike. */
  shareOf(first: number, end: number): number
  /** The letters of running text in a run of blocks, leaving out comments and the page's frame. */
  prose(first: number, end: number): number
  /** The same with teasers, prices and pictures, of which a listing is made. */
  matter(first: number, end: number): number
}

const SHORTEST_PROSE = 60
const PICTURE_LETTERS = 40
const FRAME_CUES: Cue[] = ['navTag', 'footerTag', 'footer', 'consent', 'popup', 'logo']
const MINOR_CUES: Cue[] = [...FRAME_CUES, 'comments', 'related', 'asideTag', 'sidebar']

export function surveyPage(segmented: SegmentedPage, words: WordLists): Survey {
  const count = segmented.blocks.length
  const own = ownAddress(segmented.page)
  const facts = blockFacts(segmented, own, words)
  const letters = prefixSums(count, (block) => facts[block].letters)
  const shareOf = (first: number, end: number): number =>
    ((end - first) / count + letters(first, end) / (letters(0, count) || 1)) / 2
  const spans = cueSpans(segmented)
  const marked = (cues: Cue[]): Uint8Array => {
    const wanted = new Set(cues.map((name) => CUE_INDEX[name]))
    const marks = new Uint8Array(count)
    for (const { cue, first, end } of spans)
      if (wanted.has(cue) && shareOf(first, end) < 0.65) marks.fill(1, first, end)
    return marks
  }
  const [frame, minor] = [marked(FRAME_CUES), marked(MINOR_CUES)]
  const prose = prefixSums(count, (block) => {
    const plain = facts[block].letters * (1 - facts[block].linked)
    return plain < SHORTEST_PROSE ? 0 : Math.min(plain, 1000) * (minor[block] ? 0.1 : 1)
  })
  const matter = prefixSums(count, (block) => {
    const { letters, picture, link } = facts[block]
    const shown = picture ? PICTURE_LETTERS : letters > 20 || !link ? Math.min(letters, 1000) : 0
    return shown * (minor[block] ? 0.1 : 1)
  })
  const title = titleOf(segmented, facts, frame)
  const centre = { title, core: regionOfMost(segmented, prose), bulk: regionOfMost(segmented, matter) }
  const reach = cueReach(spans, count, { shareOf, title })
  // What a browser shows is not hidden, whatever its name.
  if (segmented.page.hasLayout) reach[CUE_INDEX.hidden].fill(0)
  const cue = (name: Cue): Float32Array => reach[CUE_INDEX[name]]
  const scopes = scopesOf(segmented, shareOf, title)
  const adCaptions = phraseReach({ segmented, facts, scopes, shareOf, title }, 'ad')
  const sponsored = Uint8Array.from(
    facts,
    ({ adAddress }, block) =>
      +(adAddress || adCaptions[block] > 0.5 || cue('ad')[block] > 0.9 || segmented.blocks[block].kind === 'frame'),
  )
  const headings = new Int32Array(count)
  for (const [block, { heading, linked }] of facts.entries())
    headings[block] = heading && linked < 0.5 ? block : (headings[block - 1] ?? -1)
  const forms = new Int32Array(count)
  for (const { cue, first, end } of spans)
    if (cue === CUE_INDEX.formTag && shareOf(first, end) < 0.3) forms.fill(first + 1, first, end)
  const lookOf = looksOf(segmented.page)
  const looks = Int32Array.from(segmented.blocks, ({ element }) => lookOf(element))
  return {
    segmented,
    words,
    own,
    facts,
    cue,
    shareOf,
    prose,
    matter,
    ...centre,
    scopes,
    sponsored,
    looks,
    headings,
    forms,
  }
}

/** One number about each block. */
export interface Feature {
  /** Model files know it by this. */
  name: string
  description: string
  read(survey: Survey): (block: number) => number
}

export const feature = (name: string, description: string, read: Feature['read']): Feature => ({
  name,
  description,
  read,
})
