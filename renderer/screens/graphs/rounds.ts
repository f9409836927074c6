import { BASE, type GraphName } from '../../../engine/inspect/inspection.ts'
import type { Category } from '../../../engine/scheme/categories.ts'
import type { Analysis } from './work/analysis.ts'

/** Those of the graph's own walk. Small multiples go by the longest category's, since the base graph decides nothing. */
export function roundsOf({ categories, rounds, walks }: Analysis, graph: GraphName): number {
  return graph === BASE || categories.includes(graph) ? walks[graph].rounds : rounds
}

/** Without a round, the final ones: other walks may go on after the one that is shown has ended. */
export function categoriesIn({ categoriesByRound, rounds }: Analysis, round: number | undefined): Category[] {
  return categoriesByRound[Math.min(rounds, Math.round(round ?? rounds))]
}

/** A walk's change in each round, on the scale on which it meets the threshold. */
export function changesOf({ walks, precisions }: Analysis, graph: GraphName): number[] {
  return walks[graph].changes.map((change) => change / precisions[graph])
}

export function scalingNote({ categories, precisions }: Analysis): string {
  return categories.some((category) => precisions[category] < 1)
    ? 'The more of a walk’s restart labels hold, the more its change is scaled up, so that the rest settles too.'
    : ''
}
