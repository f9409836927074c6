import type { CategoryGraph, Edge } from './graph.ts'

/** For each term of an edge's weight, pairs of blocks, one pair after another. Every pair is joined both ways. */
export type Pairs = Int32Array[]

/** Keeps the logarithm of a vanishing rank finite. */
export const LEAST_SHARE = 1e-4

/** The paper's d. How far a walk goes is learned through the weight of its edges against staying put. */
export const DAMPING = 0.85

export const STAY_TERM = 'Staying put'

export interface WeightedGraph extends Pick<CategoryGraph, 'size' | 'terms' | 'edgesFrom' | 'flow'> {
  /** The weight out of each block before it is scaled to 1. */
  degrees: Float64Array
}

/** Adds to `into` the weighted sum of each block's neighbours' values. */
export function addNeighbours(
  pairs: Pairs,
  weights: ArrayLike<number>,
  values: Float64Array,
  into: Float64Array,
): void {
  for (let term = 0; term < pairs.length; term++) {
    const ends = pairs[term]
    const weight = weights[term]
    for (let at = 0; at < ends.length && weight > 0; at += 2) {
      into[ends[at]] += weight * values[ends[at + 1]]
      into[ends[at + 1]] += weight * values[ends[at]]
    }
  }
}

function neighboursOf(size: number, pairs: Pairs): [target: number, term: number][][] {
  const neighbours = Array.from({ length: size }, (): [number, number][] => [])
  for (const [term, ends] of pairs.entries())
    for (const [at, block] of ends.entries()) neighbours[block].push([ends[at ^ 1], term])
  return neighbours
}

/** A graph in which each pair weighs the sum of its terms' weights, and each block's edge to itself weighs `stay`. */
export function weightedGraph(size: number, terms: string[], pairs: Pairs, weights: number[], stay = 1): WeightedGraph {
  const degrees = new Float64Array(size)
  addNeighbours(pairs, weights, new Float64Array(size).fill(1), degrees)
  // A block without edges has nowhere else to go.
  const stays = degrees.map((degree) => (degree ? stay : stay || 1))
  for (let block = 0; block < size; block++) degrees[block] += stays[block]
  const shares = new Float64Array(size)
  let neighbours: ReturnType<typeof neighboursOf> | undefined
  return {
    size,
    degrees,
    terms: [...terms, STAY_TERM],
    flow(mass, into) {
      for (let block = 0; block < size; block++) {
        shares[block] = mass[block] / degrees[block]
        into[block] = stays[block] * shares[block]
      }
      addNeighbours(pairs, weights, shares, into)
    },
    edgesFrom(source) {
      neighbours ??= neighboursOf(size, pairs)
      const edges = new Map<number, Edge>()
      for (const [target, term] of [...neighbours[source], [source, pairs.length]]) {
        const part = (weights[term] ?? stays[source]) / degrees[source]
        if (!part) continue
        const edge = edges.get(target) ?? { source, target, weight: 0, parts: new Array(pairs.length + 1).fill(0) }
        edge.weight += part
        edge.parts[term] += part
        edges.set(target, edge)
      }
      return [...edges.values()]
    },
  }
}
