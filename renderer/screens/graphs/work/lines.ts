import type { CategoryGraph } from '../../../../engine/graph/graph.ts'
import { byStrength, type EdgeFilter, edgeReader, type WeightedEdge } from '../../../../engine/inspect/edges.ts'

/** More lines than this can be neither read nor drawn smoothly, so the lightest are left out. */
const MOST_LINES = 20_000

/** The edges to draw, heaviest first. */
export interface Lines {
  sources: Int32Array
  targets: Int32Array
  weights: Float32Array
  /** Their share of all the graph's weight. */
  shown: number
}

export function linesOf(graph: CategoryGraph, filter: EdgeFilter): Lines {
  const edgesFrom = edgeReader(graph, filter)
  let edges: WeightedEdge[] = []
  const keepHeaviest = (): void => {
    edges = edges.sort(byStrength).slice(0, MOST_LINES)
  }
  for (let source = 0; source < graph.size; source++) {
    for (const edge of edgesFrom(source)) edges.push(edge)
    if (edges.length > 4 * MOST_LINES) keepHeaviest()
  }
  keepHeaviest()
  return {
    sources: Int32Array.from(edges, ({ source }) => source),
    targets: Int32Array.from(edges, ({ target }) => target),
    weights: Float32Array.from(edges, ({ weight }) => weight),
    shown: edges.reduce((sum, { weight }) => sum + weight, 0) / graph.size,
  }
}
