import type { Category } from '../scheme/categories.ts'
import type { Scheme } from '../scheme/scheme.ts'
import { disagreementsOf } from './agreement.ts'
import type { Labeller, Stamped } from './events.ts'
import { assignmentOf, type Flag, flagsOf, type PageStatus, statusOf, unaskedOf } from './page-state.ts'
import { type Layer, layersOf } from './resolve.ts'
import { truthLayer } from './truth.ts'

/** Labelled leaves, by category, `NONE` and `LEFT_OUT` too. */
export type Counts = [category: Category, leaves: number][]

export interface Work extends Labeller {
  status: PageStatus
  counts: Counts
  /** Whether a category was added since they finished the page. */
  outdated: boolean
}

/** What a page list needs to know of a page's events. */
export interface LabelSummary {
  work: Work[]
  truth: Counts
  flags: Flag[]
  assignment: { to: string[]; blind: boolean }
  /** Disagreements between people that are not settled. */
  disputes: number
  /** The time of the last event; empty if there is none. */
  edited: string
}

function countsOf(layer: Layer = []): Counts {
  const counts = new Map<Category, number>()
  for (const label of layer) if (label) counts.set(label.category, (counts.get(label.category) ?? 0) + 1)
  return [...counts]
}

export function summarise(events: readonly Stamped[], leaves: number, scheme: Scheme): LabelSummary {
  const layers = layersOf(events, events.length ? leaves : 0)
  const labellers = new Map(events.map(({ labeller }) => [labeller.name, labeller]))
  return {
    work: [...labellers.values()]
      .map(({ name, kind }) => ({
        name,
        kind,
        status: statusOf(events, name),
        counts: countsOf(layers.byLabeller.get(name)),
        outdated: unaskedOf(events, name, scheme).length > 0,
      }))
      .filter(({ status }) => status !== 'new'),
    truth: countsOf(truthLayer(layers)),
    flags: flagsOf(events),
    assignment: assignmentOf(events),
    disputes: layers.byLabeller.size > 1 ? disagreementsOf(layers).filter(({ gold }) => !gold).length : 0,
    edited: events.at(-1)?.time ?? '',
  }
}
