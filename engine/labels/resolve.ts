import type { Seeds } from '../graph/graph.ts'
import type { Page } from '../page/page.ts'
import { leavesOf } from '../page/tree.ts'
import type { Category } from '../scheme/categories.ts'
import type { SegmentedPage } from '../segment/blocks.ts'
import { leafCount } from './anchors.ts'
import type { Anchor, Labeller, Origin, Stamped } from './events.ts'

export interface Label {
  id: string
  anchor: Anchor
  category: Category
  /** `settled` marks gold. */
  origin: Origin | 'settled'
  via?: string
  labeller: Labeller
  time: string
}

/** A label or none for each of a page's leaves, in document order. */
export type Layer = (Label | undefined)[]

export interface Layers {
  byLabeller: Map<string, Layer>
  gold: Layer
}

/** By the leaf's node id, in document order. */
export type LeafLabels = ReadonlyMap<number, Label>

/** Painting in order of time makes a label replace earlier ones on and under its node, and yield to later ones. */
export function layersOf(events: readonly Stamped[], leaves: number): Layers {
  const blank = (): Layer => new Array(leaves).fill(undefined)
  const layers: Layers = { byLabeller: new Map(), gold: blank() }
  for (const event of events) {
    if (event.type !== 'label' && event.type !== 'settle') continue
    const { id, anchor, category, labeller, time } = event
    const [from, to] = anchor.leaves
    if (event.type === 'settle') {
      layers.gold.fill(category ? { id, anchor, category, origin: 'settled', labeller, time } : undefined, from, to)
    } else {
      const { origin, via } = event
      const layer = layers.byLabeller.get(labeller.name) ?? blank()
      layer.fill(category ? { id, anchor, category, origin, via, labeller, time } : undefined, from, to)
      layers.byLabeller.set(labeller.name, layer)
    }
  }
  return layers
}

export function onLeaves(page: Page, layer: Layer | undefined): LeafLabels {
  const labels = new Map<number, Label>()
  for (const [index, leaf] of leavesOf(page, 0).entries()) {
    const label = layer?.[index]
    if (label) labels.set(leaf, label)
  }
  return labels
}

/** One labeller's labels on a page. */
export function leafLabels(page: Page, events: readonly Stamped[], labeller: string): LeafLabels {
  return onLeaves(page, layersOf(events, leafCount(page)).byLabeller.get(labeller))
}

/**
 * By block id. A block whose leaves differ, as after a change of segmenter, takes the category that covers over half
 * of its text, or none.
 */
export function blockLabels({ page, blocks }: SegmentedPage, labels: LeafLabels): (Label | undefined)[] {
  return blocks.map(({ leaves }) => {
    const weights = new Map<Category | undefined, number>()
    let total = 0
    for (const leaf of leaves) {
      const weight = page.nodes[leaf].text.trim().length || 1
      const category = labels.get(leaf)?.category
      weights.set(category, (weights.get(category) ?? 0) + weight)
      total += weight
    }
    return leaves
      .map((leaf) => labels.get(leaf))
      .find((label) => label && (weights.get(label.category) ?? 0) > total / 2)
  })
}

export function seedsOf(labels: readonly (Label | undefined)[]): Seeds {
  return new Map(labels.flatMap((label, block) => (label ? [[block, label.category] as const] : [])))
}
