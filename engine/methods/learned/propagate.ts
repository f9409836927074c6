import { EDGE_TERMS } from '../../features/edges.ts'
import type { PageInput } from '../../features/input.ts'
import type { CategoryGraph } from '../../graph/graph.ts'
import { DAMPING, LEAST_SHARE, STAY_TERM, weightedGraph } from '../../graph/sparse-graph.ts'
import { walk } from '../../graph/walk.ts'
import { probabilitiesOf } from '../../model/margins.ts'
import type { GraphWeights } from '../../model/model.ts'
import { remembered } from '../../remembered.ts'
import { type ByCategory, byCategory, type Category } from '../../scheme/categories.ts'
import { type CategoryTable, columnOf, fromColumns } from '../../scheme/category-table.ts'
import { rowCount } from '../../trees/forest.ts'
import type { RankSettings } from '../settings.ts'

/** For a category whose edges were not learned: light, so that the walk only settles close calls. */
const UNLEARNED: GraphWeights = { terms: EDGE_TERMS.map(() => 0.002), slope: 1, bias: 0 }

/** A walk for each category, which restarts by given probabilities. */
interface Walks {
  graphs: ByCategory<CategoryGraph>
  scoresOf(ranks: ByCategory<Float64Array>): CategoryTable
  run(): { scores: CategoryTable; converged: boolean }
}

/**
 * Predict, then propagate. A walk restarts at a block in proportion to the block's probability of that category times
 * its degree. A rank divided by the same is then an average of the probabilities around the block, so that a page
 * with no advertisement has no high score for one, though the ranks sum to 1.
 */
export function propagator(
  { table, pairs }: Pick<PageInput, 'table' | 'pairs'>,
  learned: ByCategory<GraphWeights>,
  settings: RankSettings,
): (probabilities: CategoryTable) => Walks {
  const { damping = DAMPING, terms: factors } = settings.learned
  const weightsOf = (category: Category): GraphWeights =>
    Object.hasOwn(learned, category) ? learned[category] : UNLEARNED
  const graphWith = remembered(({ terms }: GraphWeights) => {
    const weights = terms.map((weight, term) => weight * (factors[EDGE_TERMS[term]] ?? 1))
    return weightedGraph(rowCount(table), EDGE_TERMS, pairs, weights, factors[STAY_TERM])
  })

  return (probabilities) => {
    const { categories } = probabilities
    const totals = byCategory(categories, () => 0)
    const graphs = byCategory(categories, (category): CategoryGraph => {
      const { degrees, ...graph } = graphWith(weightsOf(category))
      const restart = columnOf(probabilities, category).map((own, block) => degrees[block] * (own + LEAST_SHARE))
      totals[category] = restart.reduce((sum, mass) => sum + mass, 0)
      return { ...graph, damping, restart: restart.map((mass) => mass / totals[category]) }
    })
    const scoresOf: Walks['scoresOf'] = (ranks) =>
      probabilitiesOf(
        fromColumns(categories, (category) => {
          const { slope, bias } = weightsOf(category)
          const { degrees } = graphWith(weightsOf(category))
          return ranks[category].map(
            (rank, block) => bias + slope * Math.log((rank * totals[category]) / degrees[block]),
          )
        }),
      )
    const run: Walks['run'] = () => {
      const walks = byCategory(categories, (category) => walk(graphs[category], settings))
      return {
        scores: scoresOf(byCategory(categories, (category) => walks[category].ranks)),
        converged: Object.values(walks).every(({ converged }) => converged),
      }
    }
    return { graphs, scoresOf, run }
  }
}
