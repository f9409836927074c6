import type { Page } from '../page/page.ts'
import type { Category } from '../scheme/categories.ts'
import { namesOf, type Scheme } from '../scheme/scheme.ts'
import type { SegmentedPage } from '../segment/blocks.ts'
import { anchorOf, coverOf } from './anchors.ts'
import type { LabelEvent, PageEvent } from './events.ts'
import type { LeafLabels } from './resolve.ts'

type Provenance = Pick<LabelEvent, 'origin' | 'via'>

/** Labels nodes of the page with this id; a null category clears them. */
export function labelEvents(
  id: string,
  page: Page,
  nodes: readonly number[],
  category: Category | null,
  provenance: Provenance = { origin: 'given' },
): LabelEvent[] {
  return nodes.map((node) => ({ type: 'label', page: id, anchor: anchorOf(page, node), category, ...provenance }))
}

/** Labels many leaves with as few events as will do. */
export function leafEvents(
  id: string,
  page: Page,
  categories: ReadonlyMap<number, Category>,
  provenance?: Provenance,
): LabelEvent[] {
  return [...new Set(categories.values())].flatMap((category) => {
    const leaves = [...categories.keys()].filter((leaf) => categories.get(leaf) === category)
    return labelEvents(id, page, coverOf(page, leaves), category, provenance)
  })
}

/** Marks a page as done. `via` is the ranker, if its predictions were accepted. */
export function finishEvent(page: string, scheme: Scheme, via?: string): PageEvent {
  return { type: 'status', page, status: 'done', among: namesOf(scheme), sparse: scheme.sparse, via }
}

/** Accepts the predictions (by block id) of the ranker `via` for every leaf that the labeller has not labelled. */
export function acceptEvents(
  id: string,
  { page, blocks }: SegmentedPage,
  predictions: readonly (Category | undefined)[],
  own: LeafLabels,
  via: string,
): LabelEvent[] {
  const categories = new Map<number, Category>()
  for (const block of blocks) {
    const category = predictions[block.id]
    for (const leaf of block.leaves) if (category && !own.has(leaf)) categories.set(leaf, category)
  }
  return leafEvents(id, page, categories, { origin: 'accepted', via })
}
