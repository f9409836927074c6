import type { Edge } from './graph.ts'
import { STAY_TERM, type WeightedGraph } from './sparse-graph.ts'

/** It runs both ways. */
export interface SeedEdge {
  seed: number
  block: number
  weight: number
  /** The share of `weight` that each term gives. */
  shares: number[]
}

/** Staying at a seed weighs this many times all its edges, so that it keeps its category whatever is around it. */
const SEED_STAY = 20

/**
 * A graph with edges to seeds added. Each weighs `scale` times its own weight times the degree of its block. `held` says
 * how firmly blocks keep their restart, from 0 to 1 for a seed.
 */
export function seededGraph(
  base: WeightedGraph,
  held: ReadonlyMap<number, number>,
  terms: readonly string[],
  edges: SeedEdge[],
  scale: number,
): WeightedGraph {
  const weights = edges.map(({ block, weight }) => scale * weight * base.degrees[block])
  const degrees = base.degrees.slice()
  for (const [at, { seed, block }] of edges.entries()) {
    degrees[seed] += weights[at]
    degrees[block] += weights[at]
  }
  const stays = new Float64Array(base.size)
  for (const [seed, firmness] of held) {
    stays[seed] = firmness * SEED_STAY * degrees[seed]
    degrees[seed] += stays[seed]
  }
  const inBase = new Float64Array(base.size)
  let byEnd: number[][] | undefined
  return {
    size: base.size,
    degrees,
    terms: [...base.terms, ...terms],
    flow(mass, into) {
      for (let block = 0; block < base.size; block++)
        inBase[block] = (mass[block] * base.degrees[block]) / degrees[block]
      base.flow(inBase, into)
      for (let block = 0; block < base.size; block++) into[block] += (mass[block] * stays[block]) / degrees[block]
      for (let at = 0; at < edges.length; at++) {
        const { seed, block } = edges[at]
        into[block] += (mass[seed] * weights[at]) / degrees[seed]
        into[seed] += (mass[block] * weights[at]) / degrees[block]
      }
    },
    edgesFrom(source) {
      if (!byEnd) {
        byEnd = Array.from(degrees, () => [])
        for (const [at, { seed, block }] of edges.entries()) for (const end of [seed, block]) byEnd[end].push(at)
      }
      const found = new Map<number, Edge>()
      const add = (target: number, term: number, weight: number): void => {
        if (!weight) return
        const edge = found.get(target) ?? {
          source,
          target,
          weight: 0,
          parts: new Array(base.terms.length + terms.length).fill(0),
        }
        edge.weight += weight / degrees[source]
        edge.parts[term] += weight / degrees[source]
        found.set(target, edge)
      }
      for (const { target, parts } of base.edgesFrom(source))
        for (const [term, part] of parts.entries()) add(target, term, part * base.degrees[source])
      add(source, base.terms.indexOf(STAY_TERM), stays[source])
      for (const at of byEnd[source]) {
        const { seed, block, shares } = edges[at]
        for (const [term, share] of shares.entries())
          add(source === seed ? block : seed, base.terms.length + term, share * weights[at])
      }
      return [...found.values()]
    },
  }
}
