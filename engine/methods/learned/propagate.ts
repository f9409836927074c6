import { EDGE_TERMS, type Pairs } from '../../features/edges.ts'
import type { CategoryGraph } from '../../graph/graph.ts'
import { DAMPING, STAY_TERM, type WeightedGraph, weightedGraph } from '../../graph/sparse-graph.ts'
import { walk } from '../../graph/walk.ts'
import type { GraphWeights } from '../../model/model.ts'
import { type ByCategory, byCategory, CATEGORIES } from '../../scheme/categories.ts'
import { chancesOf } from '../../trees/forest.ts'
import type { RankSettings } from '../settings.ts'

const COUNT = CATEGORIES.length
/** Keeps the logarithm of a vanishing rank finite. */
export const LEAST_SHARE = 1e-4

/** Five walks that restart by given chances. Chances and scores are five to a block, one block after another. */
interface Walks {
  graphs: ByCategory<CategoryGraph>
  scoresOf(ranks: ByCategory<Float64Array>): Float64Array
  run(): { scores: Float64Array; converged: boolean }
}

/**
 * Predict, then propagate. A walk restarts at a block in proportion to the
 * block's chance of that category times its degree. A rank divided by the same is then an average of the chances
 * around the block, so that a page with no advertisement has no high score for one, though the ranks sum to 1.
 */
export function propagator(
  size: number,
  pairs: Pairs,
  weights: ByCategory<GraphWeights>,
  settings: RankSettings,
): (chances: Float64Array) => Walks {
  const { damping = DAMPING, terms: factors } = settings.learned
  const weighted = byCategory((category): WeightedGraph => {
    const terms = weights[category].terms.map((weight, term) => weight * (factors[EDGE_TERMS[term]] ?? 1))
    return weightedGraph(size, pairs, terms, factors[STAY_TERM])
  })

  return (chances) => {
    const totals = byCategory(() => 0)
    const graphs = byCategory((category, index): CategoryGraph => {
      const { degrees, ...graph } = weighted[category]
      const restart = degrees.map((degree, block) => degree * (chances[block * COUNT + index] + LEAST_SHARE))
      totals[category] = restart.reduce((sum, mass) => sum + mass, 0)
      return { ...graph, damping, restart: restart.map((mass) => mass / totals[category]) }
    })
    const scoresOf: Walks['scoresOf'] = (ranks) => {
      const margins = new Float64Array(size * COUNT)
      for (const [index, category] of CATEGORIES.entries()) {
        const { slope, bias } = weights[category]
        const { degrees } = weighted[category]
        const own = ranks[category]
        for (let block = 0; block < size; block++)
          margins[block * COUNT + index] = bias + slope * Math.log((own[block] * totals[category]) / degrees[block])
      }
      return chancesOf(margins, COUNT)
    }
    const run: Walks['run'] = () => {
      const walks = byCategory((category) => walk(graphs[category], settings))
      return {
        scores: scoresOf(byCategory((category) => walks[category].ranks)),
        converged: Object.values(walks).every(({ converged }) => converged),
      }
    }
    return { graphs, scoresOf, run }
  }
}

/** For each block, the place in `CATEGORIES` of its greatest score. */
export function topsOf(scores: Float64Array): Uint8Array {
  const tops = new Uint8Array(scores.length / COUNT)
  for (let block = 0; block < tops.length; block++)
    for (let index = 1; index < COUNT; index++)
      if (scores[block * COUNT + index] > scores[block * COUNT + tops[block]]) tops[block] = index
  return tops
}

export function scoresByBlock(scores: Float64Array): ByCategory<number>[] {
  return Array.from({ length: scores.length / COUNT }, (_, block) => {
    const at = block * COUNT
    return {
      content: scores[at],
      related: scores[at + 1],
      navigation: scores[at + 2],
      advertisement: scores[at + 3],
      form: scores[at + 4],
    }
  })
}
