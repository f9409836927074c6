import type { CategoryGraph, Edge } from './graph.ts'

/** For each term of an edge's weight, pairs of blocks, one pair after another. Every pair is joined both ways. */
export type Pairs = Int32Array[]

export interface Ties {
  pairs: Pairs
  /** For a term whose pairs do not all count alike: a factor on its weight for each. */
  strengths?: (Float32Array | undefined)[]
}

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
  { pairs, strengths }: Ties,
  weights: ArrayLike<number>,
  values: Float64Array,
  into: Float64Array,
): void {
  for (let term = 0; term < pairs.length; term++) {
    const ends = pairs[term]
    const weight = weights[term]
    const own = strengths?.[term]
    for (let at = 0; at < ends.length && weight > 0; at += 2) {
      const scaled = own ? weight * own[at >> 1] : weight
      into[ends[at]] += scaled * values[ends[at + 1]]
      into[ends[at + 1]] += scaled * values[ends[at]]
    }
  }
}

type Neighbour = [target: number, term: number, strength: number]

function neighboursOf(size: number, { pairs, strengths }: Ties): Neighbour[][] {
  const neighbours = Array.from({ length: size }, (): Neighbour[] => [])
  for (const [term, ends] of pairs.entries())
    for (const [at, block] of ends.entries())
      neighbours[block].push([ends[at ^ 1], term, strengths?.[term]?.[at >> 1] ?? 1])
  return neighbours
}

/** A graph in which each pair weighs the sum of its terms' weights, and each block's edge to itself weighs `stay`. */
export function weightedGraph(size: number, terms: string[], ties: Ties, weights: number[], stay = 1): WeightedGraph {
  const { pairs } = ties
  const degrees = new Float64Array(size)
  addNeighbours(ties, weights, new Float64Array(size).fill(1), degrees)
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
      addNeighbours(ties, weights, shares, into)
    },
    edgesFrom(source) {
      neighbours ??= neighboursOf(size, ties)
      const edges = new Map<number, Edge>()
      for (const [target, term, strength] of [...neighbours[source], [source, pairs.length, 1]]) {
        const part = (strength * (weights[term] ?? stays[source])) / degrees[source]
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
