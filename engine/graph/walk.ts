import type { CategoryGraph } from './graph.ts'

export interface WalkOptions {
  /** The walk stops once a round changes the ranks by less than this in sum. */
  threshold: number
  maxRounds: number
  /** The ranks before the first round. By default the restart vector, or else the same for every block. */
  start?: Float64Array
  /** Whether to keep the ranks of every round. */
  history?: boolean
}

export interface Walk {
  ranks: Float64Array
  rounds: number
  /** False if `maxRounds` ran out first; `ranks` are then those of the last round. */
  converged: boolean
  /** The summed change of each round. */
  changes: number[]
  /** If asked for: the ranks at the start, then after each round. Otherwise empty. */
  history: Float64Array[]
}

/**
 * Power iteration of `rank' = (1 - d) · kept + d · Wᵀ rank`. In the lazy walk of Yin and Lee (WWW 2005) `kept` is the
 * rank itself; in a graph that restarts it is the restart vector.
 */
export function walk(
  graph: Pick<CategoryGraph, 'size' | 'flow' | 'restart' | 'damping' | 'precision'>,
  { threshold, maxRounds, start, history: keepsHistory }: WalkOptions,
): Walk {
  const { size, restart, damping, precision = 1 } = graph
  let ranks = (start ?? restart)?.slice() ?? new Float64Array(size).fill(1 / size)
  let next = new Float64Array(size)
  const changes: number[] = []
  const history = keepsHistory ? [ranks.slice()] : []
  let converged = size === 0
  while (!converged && changes.length < maxRounds) {
    graph.flow(ranks, next)
    const kept = restart ?? ranks
    let change = 0
    for (let i = 0; i < size; i++) {
      next[i] = (1 - damping) * kept[i] + damping * next[i]
      change += Math.abs(next[i] - ranks[i])
    }
    ;[ranks, next] = [next, ranks]
    changes.push(change)
    if (keepsHistory) history.push(ranks.slice())
    converged = change < precision * threshold
  }
  return { ranks, rounds: changes.length, converged, changes, history }
}
