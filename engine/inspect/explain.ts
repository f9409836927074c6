import type { CategoryGraph, Edge, Evidence } from '../graph/graph.ts'
import type { Walk } from '../graph/walk.ts'
import { edgesTo } from './edges.ts'

/** An edge into the block, with the mass that came along it: d · the sender's rank · the weight. */
export interface Sender extends Edge {
  mass: number
}

/** The last round of a walk at one block. `kept`, the senders' mass and `others.mass` sum to `rank`. */
export interface Explanation {
  rank: number
  /** (1 - d) times the block's own rank before, or, if the walk restarts, times its restart. */
  kept: number
  restarts: boolean
  /** Those that sent most, first. */
  senders: Sender[]
  others: { count: number; mass: number }
  terms: string[]
  /** All the mass that arrived, by the term that carried it. */
  massByTerm: number[]
  /** The features that count for or against it, the weightiest first. */
  evidence: Evidence[]
}

const SENDERS_NAMED = 6

/** `walk` must have its history. */
export function explain(graph: CategoryGraph, { history, rounds, ranks }: Walk, block: number): Explanation {
  const { damping, restart, terms } = graph
  const before = history[rounds - 1]
  const arriving = edgesTo(graph, block)
    .map((edge) => ({ ...edge, mass: damping * before[edge.source] * edge.weight }))
    .sort((a, b) => b.mass - a.mass)
  const others = arriving.slice(SENDERS_NAMED)
  return {
    rank: ranks[block],
    kept: (1 - damping) * (restart ?? before)[block],
    restarts: restart !== undefined,
    senders: arriving.slice(0, SENDERS_NAMED),
    others: { count: others.length, mass: others.reduce((sum, { mass }) => sum + mass, 0) },
    terms,
    massByTerm: terms.map((_, term) =>
      arriving.reduce((sum, { source, parts }) => sum + damping * before[source] * parts[term], 0),
    ),
    evidence: (graph.evidence?.(block) ?? [])
      .filter(({ contribution }) => contribution !== 0)
      .sort((a, b) => Math.abs(b.contribution) - Math.abs(a.contribution)),
  }
}
