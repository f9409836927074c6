import type { Page } from '../page/page.ts'
import { type Category, LEFT_OUT, NONE } from '../scheme/categories.ts'
import { leafCount } from './anchors.ts'
import type { Stamped } from './events.ts'
import { type Label, type Layer, type Layers, type LeafLabels, layersOf, onLeaves } from './resolve.ts'

export interface TruthOptions {
  /** Take this labeller's labels alone, whatever others say. */
  labeller?: string
  /** Let model-labelled labels stand where no person has given one. */
  models?: boolean
}

/** Whether a label says nothing against a category: it leaves its leaf out, or is older than that category. */
export function isSilentOn({ category: own, among }: Label, category: Category): boolean {
  if (own === category || category === LEFT_OUT) return false
  return own === LEFT_OUT || (category !== NONE && among !== undefined && !among.includes(category))
}

function unanimous(labels: Label[]): Label | undefined {
  const votes = labels.filter((label) => !labels.some(({ category }) => isSilentOn(label, category)))
  if (votes.some(({ category }) => category !== votes[0].category)) return undefined
  return votes.find(({ origin }) => origin === 'given') ?? votes[0]
}

/** As `truthOf`, for each leaf in document order. */
export function truthLayer({ byLabeller, gold }: Layers, { labeller, models }: TruthOptions = {}): Layer {
  if (labeller !== undefined) return byLabeller.get(labeller) ?? []
  const layers = [...byLabeller.values()]
  const vote = (leaf: number): Label | undefined => {
    const labels = layers.map((layer) => layer[leaf]).filter((label) => label !== undefined)
    const ofPeople = labels.filter((label) => label.labeller.kind === 'person')
    return unanimous(ofPeople.length || !models ? ofPeople : labels)
  }
  let last: Label | undefined
  return gold.map((settled, leaf) => {
    // A label covers a run of leaves, so one vote serves many.
    if (!leaf || layers.some((layer) => layer[leaf] !== layer[leaf - 1])) last = vote(leaf)
    return settled ?? last
  })
}

/**
 * The labels that count for training, evaluation and export: gold, and else what all the people who labelled a leaf
 * agree on. A leaf in dispute has none, and a prediction that nobody accepted is no label at all.
 */
export function truthOf(page: Page, events: readonly Stamped[], options?: TruthOptions): LeafLabels {
  return onLeaves(page, truthLayer(layersOf(events, leafCount(page)), options))
}
