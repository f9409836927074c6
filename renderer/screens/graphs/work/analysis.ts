import { quantileSorted } from 'd3'
import type { Ranking, Seeds } from '../../../../engine/graph/graph.ts'
import type { Walk } from '../../../../engine/graph/walk.ts'
import type { Change } from '../../../../engine/inspect/changes.ts'
import type { ByGraph, Inspection } from '../../../../engine/inspect/inspection.ts'
import { byCategory, type Category } from '../../../../engine/scheme/categories.ts'
import { CATEGORIES } from '../../../../engine/scheme/paper-scheme.ts'

/** What the window needs of an inspection. The graphs themselves stay in the worker. */
export interface Analysis {
  ranking: Ranking
  walks: ByGraph<Walk>
  /** Of the longest of the five walks. */
  rounds: number
  categoriesByRound: Category[][]
  /** The ranks of the smallest and the largest circle. */
  rankRanges: ByGraph<[number, number]>
  terms: string[]
  damping: number
  threshold: number
  /** Against the settings that these are compared with. */
  changes: Change[]
  seeds?: Seeds
}

function rangeOf(walks: Walk[]): [number, number] {
  const ranks = walks.flatMap((walk) => [...walk.ranks]).sort((a, b) => a - b)
  const most = quantileSorted(ranks, 0.99) || ranks[ranks.length - 1] || 1
  // Ranks that hardly differ must not look as if they did.
  return [Math.min(ranks[0], most / 2), most]
}

export function analysisOf(inspection: Inspection, changes: Change[]): Analysis {
  const { settings, seeds, ranking, walks, graphs, categoriesAt } = inspection
  const rounds = Math.max(...CATEGORIES.map((category) => walks[category].rounds))
  // Method paper compares the five ranks as they are, so their circles must be comparable too.
  const shared = ranking.method === 'paper' ? rangeOf(CATEGORIES.map((category) => walks[category])) : undefined
  return {
    ranking,
    walks,
    rounds,
    categoriesByRound: Array.from({ length: rounds + 1 }, (_, round) => categoriesAt(round)),
    rankRanges: {
      ...byCategory(CATEGORIES, (category) => shared ?? rangeOf([walks[category]])),
      base: rangeOf([walks.base]),
    },
    terms: [...new Set(CATEGORIES.flatMap((category) => graphs[category].terms))],
    damping: graphs.content.damping,
    threshold: settings.threshold,
    changes,
    seeds,
  }
}

/** The blocks whose category is another under the compared settings. */
export function changedBlocks({ changes }: Analysis): number[] {
  return changes.map(({ block }) => block)
}
