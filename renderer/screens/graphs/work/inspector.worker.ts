import { expose } from 'comlink'
import { GRAPH_FORMATS, type GraphFormat } from '../../../../engine/formats/graphs/formats.ts'
import { graphFile, type ModelIdentity } from '../../../../engine/formats/graphs/graph-file.ts'
import type { SeedPath, Seeds, SiteSeeds } from '../../../../engine/graph/graph.ts'
import { changesOf } from '../../../../engine/inspect/changes.ts'
import type { EdgeFilter } from '../../../../engine/inspect/edges.ts'
import { type Explanation, explain } from '../../../../engine/inspect/explain.ts'
import { BASE, type GraphName, type Inspection, inspect } from '../../../../engine/inspect/inspection.ts'
import { type Step, sendWalker } from '../../../../engine/inspect/walker.ts'
import type { Ranker } from '../../../../engine/methods/rank.ts'
import type { RankSettings } from '../../../../engine/methods/settings.ts'
import type { SegmentedPage } from '../../../../engine/segment/blocks.ts'
import { type Analysis, analysisOf } from './analysis.ts'
import { forceLayout, type Places } from './force-layout.ts'
import { type Lines, linesOf } from './lines.ts'
import { type MatrixPicture, type MatrixRequest, matrixPicture } from './matrix-picture.ts'

const WALKER_STEPS = 60

let page: { segmented: SegmentedPage; ranker: Ranker; identity: ModelIdentity }
let inspection: Inspection

/** Keeps one page's graphs off the window's thread. Every answer is about the settings that were last analysed. */
const inspector = {
  open(segmented: SegmentedPage, ranker: Ranker, identity: ModelIdentity): void {
    page = { segmented, ranker, identity }
  },

  analyse(settings: RankSettings, compared: RankSettings, seeds?: Seeds, siteSeeds?: SiteSeeds): Analysis {
    const { segmented, ranker } = page
    inspection = inspect(segmented, { ...ranker, settings }, seeds, siteSeeds)
    return analysisOf(inspection, changesOf(inspection, { ...ranker, settings: compared }))
  },

  lines: (name: GraphName, filter: EdgeFilter): Lines => linesOf(inspection.graphs[name], filter),

  layout(name: GraphName): Places {
    const { graphs, segmented } = inspection
    return forceLayout(
      segmented.regions,
      graphs[BASE].size,
      linesOf(graphs[name], { strongest: 2 }),
      linesOf(graphs[BASE], { strongest: 3 }),
    )
  },

  matrix: (name: GraphName, request: MatrixRequest): Promise<MatrixPicture> => matrixPicture(inspection, name, request),

  explain: (name: GraphName, block: number): Explanation =>
    explain(inspection.graphs[name], inspection.walks[name], block),

  pathTo: (block: number): SeedPath | undefined => inspection.pathTo(block),

  sendWalker: (name: GraphName, block: number): Step[] =>
    sendWalker(inspection.graphs[name], block, WALKER_STEPS, Math.random),

  exportGraph: (name: GraphName, format: GraphFormat, filter: EdgeFilter | undefined, labels: Seeds): Blob =>
    new Blob([...GRAPH_FORMATS[format](graphFile(inspection, name, { filter, labels, identity: page.identity }))]),
}

export type Inspector = typeof inspector

expose(inspector)
