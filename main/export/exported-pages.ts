import { groupsOf, regroup } from '../../engine/assist/regroup.ts'
import type { ExportedPage, LabelLayer, PageFacts } from '../../engine/formats/exported-page.ts'
import type { Ranking } from '../../engine/graph/graph.ts'
import { walk } from '../../engine/graph/walk.ts'
import { type Layers, layersOf, onLeaves } from '../../engine/labels/resolve.ts'
import { type TruthOptions, truthLayer } from '../../engine/labels/truth.ts'
import { type PreparedRanking, prepareRanking, type Ranker } from '../../engine/methods/rank.ts'
import { type ByCategory, byCategory } from '../../engine/scheme/categories.ts'
import { CATEGORIES } from '../../engine/scheme/paper-scheme.ts'
import { segmentPage } from '../../engine/segment/segment.ts'
import type { PageRecord } from '../workspace/page-store.ts'
import type { Workspace } from '../workspace/workspace.ts'

export function factsOf({ id, url, title, site, source, time, capture }: PageRecord): PageFacts {
  return { id, url, title, site, source, time, hash: capture.split('.')[0] }
}

/** With a labeller, that one's labels alone. */
export function layersOn(workspace: Workspace, { id, leaves }: PageRecord, labeller: string | undefined): Layers {
  const events = workspace.eventsOn(id)
  const own = events.filter((event) => event.type === 'label' && event.labeller.name === labeller)
  return layersOf(labeller === undefined ? events : own, leaves)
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
  const segmented = regroup(segmentPage(page), groups)
  const all = layersOn(workspace, record, whose.labeller)
  const layers: LabelLayer[] = [...[...all.byLabeller.keys()].sort(), undefined].map((labeller) => ({
    labeller,
    labels: onLeaves(page, labeller === undefined ? all.gold : all.byLabeller.get(labeller)),
  }))
  let prepared: PreparedRanking | undefined
  const prepare = (): PreparedRanking => (prepared ??= prepareRanking(segmented, ranker))
  return {
    facts: factsOf(record),
    segmented,
    labels: onLeaves(page, truthLayer(all, whose)),
    layers: layers.filter(({ labels }) => labels.size),
    ranking: (): Ranking => prepare().rank(),
    ranks(): ByCategory<Float64Array> | undefined {
      if (ranker.method === 'tree') return undefined
      const { graphs } = prepare().graphs()
      return byCategory(CATEGORIES, (category) => walk(graphs[category], ranker.settings).ranks)
    },
  }
}
