import type { CategoryGraph, Ranking, SeedPath, Seeds, SiteSeeds } from '../graph/graph.ts'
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
  /** The blocks that are held to a category. Under a method that does not spread, the site's seeds hold theirs too. */
  seeds: Seeds
  siteSeeds: SiteSeeds
  ranking: Ranking
  /** The categories that the ranker gives by itself. */
  unseeded(): Category[]
  /** For a suggestion: how it came from a label. */
  pathTo(block: number): SeedPath | undefined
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

export function inspect(
  segmented: SegmentedPage,
  ranker: Ranker,
  seeds: Seeds = new Map(),
  siteSeeds: SiteSeeds = new Map(),
): Inspection {
  const prepared = prepareRanking(segmented, ranker)
  const { categories, graphs: own, baseGraph, scoresOf, pathTo } = prepared.graphs(seeds, siteSeeds)
  const graphs: ByGraph<CategoryGraph> = { ...own, [BASE]: baseGraph() }
  const walks = byCategory([...categories, BASE], (name) => walk(graphs[name], { ...ranker.settings, history: true }))
  const ranking = prepared.rank(seeds, siteSeeds)
  const held = pathTo
    ? seeds
    : new Map([...Array.from(siteSeeds, ([block, { category }]) => [block, category] as const), ...seeds])
  let plain = seeds.size || siteSeeds.size ? undefined : ranking
  const unseeded = (): Category[] => {
    plain ??= prepared.rank()
    return plain.categories
  }
  return {
    segmented,
    scheme: schemeFor(ranker),
    categories,
    settings: ranker.settings,
    seeds: held,
    siteSeeds,
    ranking,
    unseeded,
    pathTo(block) {
      if (seeds.has(block)) return undefined
      const category = ranking.categories[block]
      const site = siteSeeds.get(block)
      if (site?.category === category) return { category, site, steps: [{ block, terms: [site.likeness] }] }
      return category === unseeded()[block] ? undefined : pathTo?.(block, category)
    },
    graphs,
    walks,
    categoriesAt: (round) =>
      scoresOf(byCategory(categories, (category) => ranksAt(walks[category], round))).map(
        (scores, block) => held.get(block) ?? topCategory(scores),
      ),
  }
}
