import { quantileSorted } from 'd3'
import type { Ranking } from '../../../../engine/graph/graph.ts'
import type { Walk } from '../../../../engine/graph/walk.ts'
import type { Change } from '../../../../engine/inspect/changes.ts'
import type { ByGraph, Inspection } from '../../../../engine/inspect/inspection.ts'
import { BASE } from '../../../../engine/inspect/inspection.ts'
import { methodNamed } from '../../../../engine/methods/rank.ts'
import { byCategory, type Category } from '../../../../engine/scheme/categories.ts'

/** What the window needs of an inspection. The graphs themselves stay in the worker. */
export interface Analysis {
  /** Those that have a graph. */
  categories: readonly Category[]
  ranking: Ranking
  walks: ByGraph<Walk>
  /** Of the longest of their walks. */
  rounds: number
  categoriesByRound: Category[][]
  /** The ranks of the smallest and the largest circle. */
  rankRanges: ByGraph<[number, number]>
  terms: string[]
  damping: number
  threshold: number
  /** Each walk's factor on the threshold. */
  precisions: ByGraph<number>
  /** Against the settings that these are compared with. */
  changes: Change[]
  /** Whether any label, here or on another page of the site, had a part in the ranking. */
  seeded: boolean
}

function rangeOf(walks: Walk[]): [number, number] {
  const ranks = walks.flatMap((walk) => [...walk.ranks]).sort((a, b) => a - b)
  const most = quantileSorted(ranks, 0.99) || ranks[ranks.length - 1] || 1
  // Ranks that hardly differ must not look as if they did.
  return [Math.min(ranks[0], most / 2), most]
}

export function analysisOf(inspection: Inspection, changes: Change[]): Analysis {
  const { categories, settings, seeds, siteSeeds, ranking, walks, graphs, categoriesAt } = inspection
  const rounds = Math.max(...categories.map((category) => walks[category].rounds))
  // Where scores are not probabilities the ranks are compared as they are, so their circles must be comparable too.
  const shared = methodNamed(ranking.method).offers.probabilities
    ? undefined
    : rangeOf(categories.map((category) => walks[category]))
  return {
    categories,
    ranking,
    walks,
    rounds,
    categoriesByRound: Array.from({ length: rounds + 1 }, (_, round) => categoriesAt(round)),
    rankRanges: {
      ...byCategory(categories, (category) => shared ?? rangeOf([walks[category]])),
      [BASE]: rangeOf([walks[BASE]]),
    },
    terms: [...new Set(categories.flatMap((category) => graphs[category].terms))],
    damping: graphs[categories[0]].damping,
    threshold: settings.threshold,
    precisions: byCategory([...categories, BASE], (name) => graphs[name].precision ?? 1),
    changes,
    seeded: seeds.size + siteSeeds.size > 0,
  }
}

/** The blocks whose category is another under the compared settings. */
export function changedBlocks({ changes }: Analysis): number[] {
  return changes.map(({ block }) => block)
}
