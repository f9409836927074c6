import type { Seeds } from '../graph/graph.ts'
import type { Page } from '../page/page.ts'
import { leavesOf } from '../page/tree.ts'
import { remembered } from '../remembered.ts'
import { type Category, LEFT_OUT, NONE } from '../scheme/categories.ts'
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
  /** A negative that was not stored, but follows from its page being finished under a sparse scheme. */
  implied?: boolean
  /** On a finished page: the categories that there were to choose from. It says nothing of any added since. */
  among?: readonly Category[]
}

/** A label or none for each of a page's leaves, in document order. */
export type Layer = (Label | undefined)[]

export interface Layers {
  byLabeller: Map<string, Layer>
  gold: Layer
}

/** By the leaf's node id, in document order. */
export type LeafLabels = ReadonlyMap<number, Label>

type Status = Extract<Stamped, { type: 'status' }>

/** A layer as it stands once its labeller has finished the page. */
function finished(layer: Layer, { id, labeller, time, among, sparse, via }: Status): Layer {
  const anchor: Anchor = { node: 0, leaves: [0, layer.length], path: '/html[1]', quote: '' }
  const origin = via === undefined ? 'given' : 'accepted'
  const negative: Label = { id, anchor, category: NONE, origin, via, labeller, time, implied: true, among }
  const bounded = remembered((label: Label): Label => {
    // A field that was picked out of a page stays what it is, whatever else is looked for later.
    const stands = label.time > time || label.category === LEFT_OUT || (sparse && label.category !== NONE)
    return stands || !among ? label : { ...label, among }
  })
  return layer.map((label) => (label ? bounded(label) : sparse ? negative : undefined))
}

/**
 * Painting in order of time makes a label replace earlier ones on and under its node, and yield to later ones.
 * Whatever a labeller left unlabelled on a page that they finished under a sparse scheme is `NONE`.
 */
export function layersOf(events: readonly Stamped[], leaves: number): Layers {
  const blank = (): Layer => new Array(leaves).fill(undefined)
  const layers: Layers = { byLabeller: new Map(), gold: blank() }
  const statuses = new Map<string, Status>()
  for (const event of events) {
    if (event.type === 'status') statuses.set(event.labeller.name, event)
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
  for (const [name, status] of statuses) {
    const layer = layers.byLabeller.get(name)
    if (status.status === 'done' && (layer || status.sparse))
      layers.byLabeller.set(name, finished(layer ?? blank(), status))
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

/** The labels that one labeller stored on a page, without the negatives that finishing it implies. */
export function leafLabels(page: Page, events: readonly Stamped[], labeller: string): LeafLabels {
  const stored = events.filter(({ type }) => type === 'label')
  return onLeaves(page, layersOf(stored, leafCount(page)).byLabeller.get(labeller))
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

/** Implied negatives are no seeds, since their number would drown the labels that were chosen. */
export function seedsOf(labels: readonly (Label | undefined)[]): Seeds {
  return new Map(
    labels.flatMap((label, block) =>
      label && !label.implied && label.category !== LEFT_OUT ? [[block, label.category] as const] : [],
    ),
  )
}
