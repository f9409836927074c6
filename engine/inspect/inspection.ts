import type { CategoryGraph, Ranking, Seeds } from '../graph/graph.ts'
import { type Walk, walk } from '../graph/walk.ts'
import { schemeFor } from '../methods/method.ts'
import { prepareRanking, type Ranker } from '../methods/rank.ts'
import type { RankSettings } from '../methods/settings.ts'
import { byCategory, type Category, topCategory } from '../scheme/categories.ts'
import type { Scheme } from '../scheme/scheme.ts'
import type { SegmentedPage } from '../segment/blocks.ts'

/** The graph of the edges before any category's weighting. No category's name is in brackets. */
export const BASE: GraphName = '(base)'

/** A category, or `BASE`. */
export type GraphName = string

export type ByGraph<T> = Record<GraphName, T>

/** A ranking together with everything that led to it. */
export interface Inspection {
  segmented: SegmentedPage
  scheme: Scheme
  /** Those that have a graph, in the scheme's order. */
  categories: readonly Category[]
  settings: RankSettings
  seeds?: Seeds
  ranking: Ranking
  /** The categories that the ranker gives by itself. */
  unseeded(): Category[]
  graphs: ByGraph<CategoryGraph>
  /** With the history of their rounds. */
  walks: ByGraph<Walk>
  /** What each block would be called if the walks were stopped after this round. */
  categoriesAt(round: number): Category[]
}

/** The ranks after a round. A walk that has stopped by then keeps its last. */
export function ranksAt({ history, rounds }: Walk, round: number): Float64Array {
  return history[Math.min(round, rounds)]
}

export function inspect(segmented: SegmentedPage, ranker: Ranker, seeds?: Seeds): Inspection {
  const prepared = prepareRanking(segmented, ranker)
  const { categories, graphs: own, baseGraph, scoresOf } = prepared.graphs(seeds)
  const graphs: ByGraph<CategoryGraph> = { ...own, [BASE]: baseGraph() }
  const walks = byCategory([...categories, BASE], (name) => walk(graphs[name], { ...ranker.settings, history: true }))
  return {
    segmented,
    scheme: schemeFor(ranker),
    categories,
    settings: ranker.settings,
    seeds,
    ranking: prepared.rank(seeds),
    unseeded: () => prepared.rank().categories,
    graphs,
    walks,
    categoriesAt: (round) =>
      scoresOf(byCategory(categories, (category) => ranksAt(walks[category], round))).map(
        (scores, block) => seeds?.get(block) ?? topCategory(scores),
      ),
  }
}
