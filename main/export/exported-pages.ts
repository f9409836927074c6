import { groupsOf, regroup } from '../../engine/assist/regroup.ts'
import { type ExportedPage, finishesOf, type LabelLayer, type PageFacts } from '../../engine/formats/exported-page.ts'
import type { Ranking } from '../../engine/graph/graph.ts'
import { walk } from '../../engine/graph/walk.ts'
import type { Stamped } from '../../engine/labels/events.ts'
import { type Layers, layersOf, onLeaves } from '../../engine/labels/resolve.ts'
import { type TruthOptions, truthLayer } from '../../engine/labels/truth.ts'
import {
  methodNamed,
  type PreparedRanking,
  prepareRanking,
  type Ranker,
  segmentFor,
} from '../../engine/methods/rank.ts'
import { type ByCategory, byCategory } from '../../engine/scheme/categories.ts'
import type { PageRecord } from '../workspace/page-store.ts'
import type { Workspace } from '../workspace/workspace.ts'

export function factsOf({ id, url, title, site, source, time, device, capture }: PageRecord): PageFacts {
  return { id, url, title, site, source, time, device, hash: capture.split('.')[0] }
}

/** With a labeller, that one's alone, and no gold. */
function eventsOf(workspace: Workspace, id: string, labeller: string | undefined): Stamped[] {
  const events = workspace.eventsOn(id)
  return labeller === undefined
    ? events
    : events.filter((event) => event.type !== 'settle' && event.labeller.name === labeller)
}

export function layersOn(workspace: Workspace, { id, leaves }: PageRecord, labeller: string | undefined): Layers {
  return layersOf(eventsOf(workspace, id, labeller), leaves)
}

export async function exportedPage(
  workspace: Workspace,
  record: PageRecord,
  ranker: Ranker,
  whose: TruthOptions,
): Promise<ExportedPage> {
  const page = await workspace.readPage(record.id)
  // Splits and merges are one labeller's own.
  const groups = whose.labeller === undefined ? [] : groupsOf(workspace.eventsOn(record.id), whose.labeller)
  const segmented = regroup(segmentFor(page, ranker), groups)
  const events = eventsOf(workspace, record.id, whose.labeller)
  const stored = layersOf(
    events.filter(({ type }) => type !== 'status'),
    record.leaves,
  )
  const layers: LabelLayer[] = [...[...stored.byLabeller.keys()].sort(), undefined].map((labeller) => ({
    labeller,
    labels: onLeaves(page, labeller === undefined ? stored.gold : stored.byLabeller.get(labeller)),
  }))
  let prepared: PreparedRanking | undefined
  const prepare = (): PreparedRanking => (prepared ??= prepareRanking(segmented, ranker))
  return {
    facts: factsOf(record),
    segmented,
    labels: onLeaves(page, truthLayer(layersOf(events, record.leaves), whose)),
    layers: layers.filter(({ labels }) => labels.size),
    finished: finishesOf(events),
    ranking: (): Ranking => prepare().rank(),
    ranks(): ByCategory<Float64Array> | undefined {
      if (!methodNamed(ranker.method).offers.graphs) return undefined
      const { categories, graphs } = prepare().graphs()
      return byCategory(categories, (category) => walk(graphs[category], ranker.settings).ranks)
    },
  }
}
