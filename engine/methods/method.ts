import type { CategoryGraph, Ranking, Seeds } from '../graph/graph.ts'
import type { ByCategory } from '../scheme/categories.ts'

export interface Graphs {
  /** `walk(graphs[category], settings)` gives the ranks that `rank` uses. */
  graphs: ByCategory<CategoryGraph>
  /** The edges before any category's weighting. */
  baseGraph(): CategoryGraph
  /** Each block's scores, from the ranks of any round. */
  scoresOf(ranks: ByCategory<Float64Array>): ByCategory<number>[]
}

/** A page with the slow part of ranking done, so that it can be ranked again at once after each correction. */
export interface PreparedRanking {
  /** A seed keeps its category. Under `learned` it also draws its like along. */
  rank(seeds?: Seeds): Ranking
  /** Method `tree` has no graphs, and says so by a `UserError`. */
  graphs(seeds?: Seeds): Graphs
}
