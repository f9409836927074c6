import { type Outline, outlineOf } from '../extract/outline.ts'
import { inputOf, type PageInput } from '../features/input.ts'
import type { Survey } from '../features/survey.ts'
import { type Category, LEFT_OUT } from '../scheme/categories.ts'
import { answersOf, type Scheme } from '../scheme/scheme.ts'
import type { SegmentedPage } from '../segment/blocks.ts'
import { type GoldNode, type LabelledPage, PAGE_WEIGHT } from './labelled-page.ts'
import { mainTextShares } from './main-text-labels.ts'
import { type PageMarks, standInsFor, textHashOf } from './seen.ts'

/** Gold weight on one block. */
export interface BlockGold {
  /** -1 for gold that lies in no block. */
  block: number
  accepted: readonly Category[]
  /** As of a `GoldNode`. */
  unasked?: readonly Category[]
  weight: number
  /** The part of the weight that is accepted predictions, if any is. */
  predicted?: number
}

/** What training needs of one page, in a small part of the page's own memory. */
export interface Example extends PageInput, PageMarks, Pick<LabelledPage, 'id' | 'site'> {
  /** For scoring. Empty if only the main text is known. */
  gold: BlockGold[]
  /** For learning, by block: the accepted categories, and how much the block counts. */
  accepted: (readonly Category[])[]
  weights: Float32Array
  /** By block: the share of it that is main text. */
  mainText?: Outline & { shares: Float32Array }
}

export const hasGold = ({ gold }: Example): boolean => gold.length > 0

/** The blocks that have this category and no other. */
export const countOn = ({ accepted }: Example, category: Category): number =>
  accepted.filter((own) => own.length === 1 && own[0] === category).length

export function blockGold({ page, blocks }: SegmentedPage, gold: GoldNode[]): BlockGold[] {
  const blockOf = new Int32Array(page.nodes.length).fill(-1)
  for (const { id, nodes } of blocks) for (const node of nodes) blockOf.fill(id, node, page.nodes[node].end)
  const merged = new Map<string, BlockGold>()
  for (const { node, accepted, unasked, weight, predicted } of gold) {
    const block = blockOf[node] ?? -1
    const key = `${block}|${accepted.join('|')}||${unasked?.join('|')}`
    const own = merged.get(key) ?? { block, accepted, unasked, weight: 0 }
    own.weight += weight
    if (predicted) own.predicted = (own.predicted ?? 0) + weight
    merged.set(key, own)
  }
  return [...merged.values()]
}

type Targets = Pick<Example, 'accepted' | 'weights'>

const UNLABELLED: readonly Category[] = []

/** A block that straddles a boundary of gold learns its heavier side. */
function targetsOfGold(gold: BlockGold[], size: number): Targets {
  const targets: Targets = { accepted: new Array(size).fill(UNLABELLED), weights: new Float32Array(size) }
  for (const { block, accepted, weight } of gold) {
    if (block < 0 || weight <= targets.weights[block]) continue
    targets.accepted[block] = accepted
    targets.weights[block] = weight
  }
  return targets
}

/**
 * Main text is content. What lies before the title or after the last of the text is something else, unless it is
 * readers' comments. Bylines, pictures and whatever else lies between may be either.
 */
function targetsOfMainText(shares: Float32Array, { facts, title, cue }: Survey, scheme: Scheme): Targets {
  const content = scheme.categories.flatMap(({ name, role }) => (role === 'content' ? name : []))
  const others = answersOf(scheme).filter((category) => !content.includes(category))
  const isSure = (share: number, block: number): boolean => share > 0.8 && facts[block].letters > 25
  const first = shares.findIndex(isSure)
  const last = shares.findLastIndex(isSure)
  const start = (title >= 0 && title < first ? title : first) - 3
  const accepted = Array.from(shares, (share, block) => {
    if (first < 0 || !content.length) return UNLABELLED
    if (block >= start && block <= last + 3) return share > 0.8 || block === title ? content : UNLABELLED
    return share < 0.6 && cue('comments')[block] + cue('reviews')[block] === 0 ? others : UNLABELLED
  })
  const weight = Math.min(1, PAGE_WEIGHT / accepted.filter(({ length }) => length).length)
  return { accepted, weights: Float32Array.from(accepted, ({ length }) => (length ? weight : 0)) }
}

export function exampleOf(labelled: Omit<LabelledPage, 'page'>, survey: Survey, scheme: Scheme): Example {
  const { id, site, mainText } = labelled
  const { segmented, facts } = survey
  const input = inputOf(survey)
  const all = blockGold(segmented, labelled.gold)
  const isLeftOut = ({ accepted }: Pick<BlockGold, 'accepted'>): boolean => accepted.includes(LEFT_OUT)
  const gold = all.filter((each) => !isLeftOut(each))
  const shares = mainText === undefined ? undefined : mainTextShares(segmented.blocks, mainText)
  const targets = shares && !all.length ? targetsOfMainText(shares, survey, scheme) : targetsOfGold(all, facts.length)
  // What is left out keeps its mark, so that it is not taken for unlabelled.
  const weights = targets.weights.map((weight, block) =>
    isLeftOut({ accepted: targets.accepted[block] }) ? 0 : weight,
  )
  return {
    id,
    site,
    ...input,
    textHash: textHashOf(segmented.page),
    standIns: survey.own.domain ? undefined : standInsFor(input.siteHash, labelled.statedSite),
    gold,
    accepted: targets.accepted,
    weights,
    mainText: shares && { shares, ...outlineOf(survey) },
  }
}
