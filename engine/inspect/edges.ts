import type { CategoryGraph, Edge } from '../graph/graph.ts'

/**
 * Which links between blocks to keep: those that pass both tests. A block's edge to itself is often its heaviest and
 * links nothing, so it is kept only when neither test is given.
 */
export interface EdgeFilter {
  /** At most so many out of each block. */
  strongest?: number
  leastWeight?: number
}

export type WeightedEdge = Omit<Edge, 'parts'>

/** Sets `into[j]` to W(source, j). */
export function weightsFrom(graph: CategoryGraph, source: number, into: Float64Array): void {
  if (graph.dense) graph.dense.weightsFrom(source, into)
  else {
    into.fill(0)
    for (const { target, weight } of graph.edgesFrom(source)) into[target] += weight
  }
}

export function edgesTo(graph: CategoryGraph, target: number): Edge[] {
  if (graph.dense) return graph.dense.edgesTo(target)
  const edges: Edge[] = []
  for (let source = 0; source < graph.size; source++)
    for (const edge of graph.edgesFrom(source)) if (edge.target === target) edges.push(edge)
  return edges
}

/** The stronger first; of two equal edges, that to the block nearer in the document. */
export function byStrength(a: WeightedEdge, b: WeightedEdge): number {
  return b.weight - a.weight || Math.abs(a.target - a.source) - Math.abs(b.target - b.source)
}

/** A reader of the edges out of one block that pass the filter. Every view and export filters through it. */
export function edgeReader(graph: CategoryGraph, filter: EdgeFilter): (source: number) => WeightedEdge[] {
  const { strongest = Number.POSITIVE_INFINITY, leastWeight = 0 } = filter
  if (strongest === 0) return () => []
  const loops = filter.strongest === undefined && filter.leastWeight === undefined
  const least = Math.max(leastWeight, Number.MIN_VALUE)
  const row = new Float64Array(graph.dense ? graph.size : 0)
  const best = (edges: WeightedEdge[]): WeightedEdge[] =>
    edges.length > strongest ? edges.sort(byStrength).slice(0, strongest) : edges
  return (source) => {
    if (!graph.dense)
      return best(
        graph.edgesFrom(source).filter(({ target, weight }) => weight >= least && (loops || target !== source)),
      )
    graph.dense.weightsFrom(source, row)
    if (!loops) row[source] = 0
    let edges: WeightedEdge[] = []
    let bar = least
    for (let target = 0; target < row.length; target++) {
      if (row[target] < bar) continue
      edges.push({ source, target, weight: row[target] })
      // Thinning now and then raises the bar, so that most of a long row is passed over.
      if (edges.length < 2 * strongest + 16) continue
      edges = best(edges)
      bar = edges[edges.length - 1].weight
    }
    return best(edges)
  }
}
