import { leafCount } from '../labels/anchors.ts'
import type { Stamped } from '../labels/events.ts'
import { hiddenNodes } from '../labels/page-state.ts'
import { blockLabels, type Label, type LeafLabels, layersOf, onLeaves } from '../labels/resolve.ts'
import { isSilentOn } from '../labels/truth.ts'
import { type ByCategory, type Category, NONE } from '../scheme/categories.ts'
import type { Scheme } from '../scheme/scheme.ts'
import type { SegmentedPage } from '../segment/blocks.ts'
import type { Advice } from './advice.ts'
import { doubtfulParts } from './doubtful-parts.ts'
import { blocksByLeaf } from './regroup.ts'
import { type Selection, selectionOf, selectionOfNodes } from './selection.ts'

/** What a labeller is shown of a block. One without a label or a prediction has no kind and no category. */
export interface Verdict {
  kind?: 'label' | 'suggestion' | 'prediction'
  category?: Category
  label?: Label
  /** What any of its leaves was settled as. It counts instead of the label. */
  gold?: Category
  scores?: ByCategory<number>
  spread?: Advice['spread']
  doubtful: boolean
  hidden: boolean
}

/** A page as one labeller has it. */
export interface Sheet {
  /** With the labeller's splits and merges. */
  segmented: SegmentedPage
  /** Those that are stored, without the negatives that finishing the page implies. */
  labels: LeafLabels
  /** By block id. */
  verdicts: Verdict[]
  hidden: number[]
  /** What to look at next: the least certain parts, and then the blocks of which nothing is said, in the page's order. */
  questions: Selection[]
}

interface SheetSources {
  /** The segmenter's blocks, which `advice` is about. */
  original: SegmentedPage
  segmented: SegmentedPage
  events: readonly Stamped[]
  labeller: string
  scheme: Scheme
  advice: readonly Advice[] | undefined
}

export function sheetOf({ original, segmented, events, labeller, scheme, advice }: SheetSources): Sheet {
  const { page, blocks } = segmented
  const layers = layersOf(events, leafCount(page))
  const own = layers.byLabeller
    .get(labeller)
    ?.map((label) => (label?.category === NONE && !scheme.sparse ? undefined : label))
  const labels = onLeaves(
    page,
    own?.map((label) => (label?.implied ? undefined : label)),
  )
  const settled = onLeaves(page, layers.gold)
  const hidden = hiddenNodes(events, labeller)
  const hiddenBlocks = new Set(selectionOfNodes(segmented, hidden).blocks)
  const owners = blocksByLeaf(original)
  const longest = (a: number, b: number): number => (page.nodes[b].text.length > page.nodes[a].text.length ? b : a)
  const advised = blocks.map(({ leaves }) => advice?.[owners[leaves.reduce(longest)]])
  // A page that was finished before a category was added still shows where that one is predicted.
  const labelled = blockLabels(segmented, onLeaves(page, own)).map((label, block) =>
    label?.implied && isSilentOn(label, advised[block]?.category ?? NONE) ? undefined : label,
  )
  const isOpen = (block: number): boolean => !labelled[block] && !hiddenBlocks.has(block)
  const isAdvised = (block: number): boolean => advised[block]?.category !== undefined
  const doubted = doubtfulParts(advised.map((each, block) => (isOpen(block) && isAdvised(block) ? each : undefined)))
  const unknown = blocks.filter(({ id }) => isOpen(id) && !isAdvised(id)).map(({ id }) => selectionOf([id]))
  const questions = [...doubted, ...unknown]
  const doubtful = new Set(doubted.flatMap((part) => part.blocks))
  const verdicts = labelled.map((label, block): Verdict => {
    const { category, scores, spread } = advised[block] ?? {}
    const gold = blocks[block].leaves.map((leaf) => settled.get(leaf)?.category).find(Boolean)
    const state = {
      scores: category === undefined ? undefined : scores,
      gold,
      doubtful: doubtful.has(block),
      hidden: hiddenBlocks.has(block),
    }
    if (label) return { ...state, kind: 'label', category: label.category, label }
    return { ...state, kind: category ? (spread ? 'suggestion' : 'prediction') : undefined, category, spread }
  })
  return { segmented, labels, verdicts, hidden, questions }
}
