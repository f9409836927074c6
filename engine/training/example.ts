import type { BlockGold } from '../evaluation/tally.ts'
import { type TextContext, textContextOf } from '../extract/main-text.ts'
import type { Survey } from '../features/survey.ts'
import { inputOf, type PageInput } from '../model/margins.ts'
import { CATEGORIES } from '../scheme/categories.ts'
import type { SegmentedPage } from '../segment/blocks.ts'
import { bitsOf, type GoldNode, type LabelledPage, PAGE_WEIGHT } from './labelled-page.ts'
import { mainTextShares } from './main-text-labels.ts'
import { marksOf } from './seen.ts'

/** What training needs of one page, in a small part of the page's own memory. */
export interface Example extends PageInput, Pick<LabelledPage, 'id' | 'site'> {
  /** What a page with no address is known again by. */
  marks?: number[]
  /** For scoring. Empty if only the main text is known. */
  gold: BlockGold[]
  /** For learning, by block: the accepted categories, and how much the block counts. */
  accepted: Uint8Array
  weights: Float32Array
  /** By block: the share of it that is main text. */
  mainText?: TextContext & { shares: Float32Array }
}

export function blockGold({ page, blocks }: SegmentedPage, gold: GoldNode[]): BlockGold[] {
  const blockOf = new Int32Array(page.nodes.length).fill(-1)
  for (const { id, nodes } of blocks) for (const node of nodes) blockOf.fill(id, node, page.nodes[node].end)
  const merged = new Map<string, BlockGold>()
  for (const { node, accepted, weight } of gold) {
    const entry = { block: blockOf[node] ?? -1, accepted: bitsOf(accepted), weight }
    const key = `${entry.block} ${entry.accepted}`
    merged.set(key, { ...entry, weight: weight + (merged.get(key)?.weight ?? 0) })
  }
  return [...merged.values()]
}

type Targets = Pick<Example, 'accepted' | 'weights'>

/** A block that straddles a boundary of gold learns its heavier side. */
function targetsOfGold(gold: BlockGold[], size: number): Targets {
  const targets = { accepted: new Uint8Array(size), weights: new Float32Array(size) }
  for (const { block, accepted, weight } of gold) {
    if (block < 0 || weight <= targets.weights[block]) continue
    targets.accepted[block] = accepted
    targets.weights[block] = weight
  }
  return targets
}

const CONTENT = bitsOf(['content'])
const NOT_CONTENT = bitsOf(CATEGORIES.filter((category) => category !== 'content'))

/**
 * Main text is content. What lies before the title or after the last of the text is something else, unless it is
 * readers' comments. Bylines, pictures and whatever else lies between may be either.
 */
function targetsOfMainText(shares: Float32Array, { facts, title, cue }: Survey): Targets {
  const isSure = (share: number, block: number): boolean => share > 0.8 && facts[block].letters > 25
  const first = shares.findIndex(isSure)
  const last = shares.findLastIndex(isSure)
  const start = (title >= 0 && title < first ? title : first) - 3
  const accepted = Uint8Array.from(shares, (share, block) => {
    if (first < 0) return 0
    if (block >= start && block <= last + 3) return share > 0.8 || block === title ? CONTENT : 0
    return share < 0.6 && cue('comments')[block] + cue('reviews')[block] === 0 ? NOT_CONTENT : 0
  })
  const weight = Math.min(1, PAGE_WEIGHT / accepted.filter(Boolean).length)
  return { accepted, weights: Float32Array.from(accepted, (bits) => (bits ? weight : 0)) }
}

export function exampleOf(
  { id, site, statedSite, gold: nodes, mainText }: Omit<LabelledPage, 'page'>,
  survey: Survey,
): Example {
  const { segmented, facts } = survey
  const input = inputOf(survey)
  const gold = blockGold(segmented, nodes)
  const shares = mainText === undefined ? undefined : mainTextShares(segmented.blocks, mainText)
  return {
    id,
    site,
    ...input,
    marks: survey.own.domain ? undefined : marksOf(segmented.page, input.siteHash, statedSite),
    gold,
    ...(shares && !gold.length ? targetsOfMainText(shares, survey) : targetsOfGold(gold, facts.length)),
    mainText: shares && { shares, ...textContextOf(survey) },
  }
}
