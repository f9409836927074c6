import type { CategoryGraph } from '../graph/graph.ts'
import { type EdgeFilter, edgeReader, weightsFrom } from './edges.ts'
import type { GraphName, Inspection } from './inspection.ts'

export type MatrixOrder = 'document' | 'category' | 'rank'

/** The blocks in the order of a matrix's rows and columns. Ties keep the order of the document. */
export function orderBlocks({ categories, ranking, walks }: Inspection, name: GraphName, order: MatrixOrder): number[] {
  const key = {
    document: (): number => 0,
    category: (block: number): number => categories.indexOf(ranking.categories[block]),
    rank: (block: number): number => -walks[name].ranks[block],
  }[order]
  return [...ranking.categories.keys()].sort((a, b) => key(a) - key(b))
}

/**
 * The weights as `side` rows of `side` cells, a row for each source. With fewer rows than blocks, a cell holds the
 * mean of the edges that fall in it. `shown` is the share of all weight that passed the filter.
 */
export function adjacency(
  graph: CategoryGraph,
  blocks: number[],
  side: number,
  filter?: EdgeFilter,
): { cells: Float32Array; shown: number } {
  const cellOf = new Int32Array(graph.size)
  const members = new Int32Array(side)
  blocks.forEach((block, place) => {
    cellOf[block] = Math.floor((place * side) / graph.size)
    members[cellOf[block]]++
  })
  const cells = new Float32Array(side * side)
  const row = new Float64Array(graph.size)
  const edgesFrom = filter && edgeReader(graph, filter)
  let total = 0
  for (const source of blocks) {
    const cell = cellOf[source]
    const add = (target: number, weight: number): void => {
      cells[cell * side + cellOf[target]] += weight / (members[cell] * members[cellOf[target]])
      total += weight
    }
    if (edgesFrom) for (const { target, weight } of edgesFrom(source)) add(target, weight)
    else {
      weightsFrom(graph, source, row)
      for (let target = 0; target < row.length; target++) add(target, row[target])
    }
  }
  return { cells, shown: total / graph.size }
}
