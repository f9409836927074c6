import type { CategoryGraph, Edge } from '../../graph/graph.ts'
import type { RankSettings } from '../settings.ts'
import { BASE_TERMS, type BaseTerms } from './base-terms.ts'

const TERMS = [...BASE_TERMS, 'category', 'stay']

/**
 * The graph W(i, j) = I(i, j) / Σⱼ I(i, j) over all pairs of different blocks. I is the weighted sum of the six base
 * terms and of the category's term, pull(j) · (1 + pull(i)) / 2. With no pull anywhere it is the base graph.
 * A walker on a block that has no edge at all stays there.
 */
export function paperGraph(base: BaseTerms, pull: Float64Array, { terms, damping }: RankSettings): CategoryGraph {
  const size = pull.length
  const active = BASE_TERMS.filter((name) => terms[name] > 0)
  const push = pull.map((own) => (terms.category * (1 + own)) / 2)
  const allPull = pull.reduce((sum, own) => sum + own, 0)

  const totals = push.map((own, block) => own * (allPull - pull[block]))
  const shares = new Float64Array(size).fill(1)
  for (const name of active) base[name].spread(shares, totals, terms[name])

  /** The edges between `block` and every other. The base terms are symmetric, so one row serves both directions. */
  const edgesAt = (block: number, outward: boolean): Edge[] => {
    const rows = BASE_TERMS.map((name) => {
      const row = new Float64Array(size)
      base[name].addRow(block, row, terms[name])
      return row
    })
    const edges: Edge[] = []
    if (totals[block] === 0)
      edges.push({ source: block, target: block, weight: 1, parts: TERMS.map((name) => +(name === 'stay')) })
    for (let other = 0; other < size; other++) {
      const source = outward ? block : other
      const target = outward ? other : block
      if (other === block || totals[source] === 0) continue
      const parts = rows.map((row) => row[other] / totals[source])
      parts.push((push[source] * pull[target]) / totals[source], 0)
      const weight = parts.reduce((sum, part) => sum + part)
      if (weight > 0) edges.push({ source, target, weight, parts })
    }
    return edges
  }

  return {
    size,
    terms: TERMS,
    damping,
    edgesFrom: (source) => edgesAt(source, true),
    flow(mass, into) {
      let pushed = 0
      for (let block = 0; block < size; block++) {
        shares[block] = totals[block] === 0 ? 0 : mass[block] / totals[block]
        pushed += push[block] * shares[block]
      }
      for (let block = 0; block < size; block++)
        into[block] = pull[block] * (pushed - push[block] * shares[block]) + (totals[block] === 0 ? mass[block] : 0)
      for (const name of active) base[name].spread(shares, into, terms[name])
    },
    dense: {
      edgesTo: (target) => edgesAt(target, false),
      weightsFrom(source, into) {
        const total = totals[source]
        for (let target = 0; target < size; target++) into[target] = total && (push[source] * pull[target]) / total
        if (total) for (const name of active) base[name].addRow(source, into, terms[name] / total)
        into[source] = total ? 0 : 1
      },
    },
  }
}
