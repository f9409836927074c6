import { EDGE_TERMS } from '../../features/edges.ts'
import type { PageInput } from '../../features/input.ts'
import { withOwnTerms } from '../../features/own.ts'
import type { CategoryGraph } from '../../graph/graph.ts'
import { seededGraph } from '../../graph/seeded-graph.ts'
import { DAMPING, LEAST_SHARE, STAY_TERM, weightedGraph } from '../../graph/sparse-graph.ts'
import { walk } from '../../graph/walk.ts'
import { probabilitiesOf } from '../../model/margins.ts'
import type { GraphWeights } from '../../model/model.ts'
import { remembered } from '../../remembered.ts'
import { type ByCategory, byCategory, type Category } from '../../scheme/categories.ts'
import { type CategoryTable, columnOf, fromColumns } from '../../scheme/category-table.ts'
import { rowCount } from '../../trees/forest.ts'
import type { RankSettings } from '../settings.ts'
import { type LearnedGraphs, weigher } from './graph-weights.ts'
import { SEED_TERMS, type Seeding } from './seeding.ts'
import { factorOn } from './term-names.ts'

const LEAST_PRECISION = 0.01

/** A walk for each category, which restarts by given probabilities. */
interface Walks {
  graphs: ByCategory<CategoryGraph>
  /** By block: the average of a category's probabilities around it. */
  sharesOf(category: Category, ranks: Float64Array): Float64Array
  scoresOf(ranks: ByCategory<Float64Array>): CategoryTable
  run(): { scores: CategoryTable; converged: boolean }
}

/**
 * Predict, then propagate. A walk restarts at a block in proportion to the block's probability of that category times
 * its degree. A rank divided by the same is then an average of the probabilities around the block, so that a page
 * with no advertisement has no high score for one, though the ranks sum to 1.
 */
export function propagator(
  input: Pick<PageInput, 'table' | 'pairs' | 'own'>,
  learned: LearnedGraphs,
  settings: RankSettings,
): (seeding: Pick<Seeding, 'probabilities'> & Partial<Seeding>) => Walks {
  const { damping = DAMPING, terms: factors } = settings.learned
  const weightsOf = weigher(learned)
  const names = [...EDGE_TERMS, ...learned.ownTerms]
  const ties = withOwnTerms(input, learned.ownTerms)
  const graphWith = remembered(({ terms }: GraphWeights) => {
    const weights = terms.map((weight, term) => weight * factorOn(settings, names[term]))
    return weightedGraph(rowCount(input.table), names, ties, weights, factors[STAY_TERM])
  })

  return ({ probabilities, held, edges = [] }) => {
    const { categories } = probabilities
    // An edge of weight 1 then brings a block as much as its own restart does.
    const seededWith = remembered((weights: GraphWeights) =>
      held?.size ? seededGraph(graphWith(weights), held, SEED_TERMS, edges, 1 - damping) : graphWith(weights),
    )
    const totals = byCategory(categories, () => 0)
    const graphs = byCategory(categories, (category): CategoryGraph => {
      const { degrees, ...graph } = seededWith(weightsOf(category))
      const unseeded = graphWith(weightsOf(category)).degrees
      const restart = columnOf(probabilities, category).map(
        (own, block) => (held?.has(block) ? degrees : unseeded)[block] * (own + LEAST_SHARE),
      )
      const total = restart.reduce((sum, mass) => sum + mass, 0)
      totals[category] = total
      if (!held?.size) return { ...graph, damping, restart: restart.map((mass) => mass / total) }
      const elsewhere = restart.reduce((sum, mass, block) => sum + (held.has(block) ? 0 : mass), 0)
      const precision = Math.max(elsewhere / total, LEAST_PRECISION)
      return { ...graph, damping, restart: restart.map((mass) => mass / total), precision }
    })
    const sharesOf: Walks['sharesOf'] = (category, ranks) => {
      const { degrees } = seededWith(weightsOf(category))
      return ranks.map((rank, block) => (rank * totals[category]) / degrees[block])
    }
    const scoresOf: Walks['scoresOf'] = (ranks) =>
      probabilitiesOf(
        fromColumns(categories, (category) => {
          const { slope, bias } = weightsOf(category)
          return sharesOf(category, ranks[category]).map((share) => bias + slope * Math.log(share))
        }),
      )
    const run: Walks['run'] = () => {
      const walks = byCategory(categories, (category) => walk(graphs[category], settings))
      return {
        scores: scoresOf(byCategory(categories, (category) => walks[category].ranks)),
        converged: Object.values(walks).every(({ converged }) => converged),
      }
    }
    return { graphs, sharesOf, scoresOf, run }
  }
}
