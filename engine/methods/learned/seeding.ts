import { LIKENESSES, type LikenessKeys } from '../../features/likeness.ts'
import type { Seeds, SiteSeeds } from '../../graph/graph.ts'
import type { SeedEdge } from '../../graph/seeded-graph.ts'
import { sum } from '../../numbers.ts'
import { type CategoryTable, rowOf } from '../../scheme/category-table.ts'
import type { Scheme } from '../../scheme/scheme.ts'
import type { RankSettings } from '../settings.ts'
import { pairWeight, SEED_MEASURES, seedPairer } from './seed-edges.ts'
import WEIGHTS from './seed-weights.json' with { type: 'json' }

/** Labels spread differently where a model has spoken, where none knows the scheme, and where few blocks have a category. */
export type Situation = 'predicted' | 'untaught' | 'sparse'

export const SEED_TERMS: readonly string[] = LIKENESSES.map((likeness) => `To a label: ${likeness.toLowerCase()}`)

/** A lighter edge decides nothing. */
const LEAST_WEIGHT = 0.01
/** No block's edges to seeds weigh more than this together, or the rest of the page would be lost in rounding. */
const MOST_WEIGHT = 50

/** What labels add to the graphs. */
export interface Seeding {
  /** How firmly a label holds a block: 1 for a seed, and less from another page. */
  held: Map<number, number>
  edges: SeedEdge[]
  /** Where the walks restart: at each seed for its own category, and elsewhere as the model says. */
  probabilities: CategoryTable
}

export function seeder(
  keys: LikenessKeys,
  probabilities: CategoryTable,
  situation: Situation,
  { categories: defined }: Scheme,
  { learned: { terms: factors, damping } }: RankSettings,
): (seeds: Seeds, siteSeeds: SiteSeeds) => Seeding {
  const { categories } = probabilities
  const pairsFor = seedPairer(
    keys,
    probabilities,
    defined.flatMap(({ name, role }) => (role === 'advertisement' ? name : [])),
  )
  const learned: Record<string, number> = WEIGHTS[situation]
  const weights = SEED_MEASURES.map((measure) => learned[measure])

  function edgesFor(seeds: Seeds): SeedEdge[] {
    const totals = new Float64Array(keys.sorts.length)
    const edges = pairsFor(seeds).flatMap((pair): SeedEdge[] => {
      const whole = pairWeight(pair, weights)
      if (whole < LEAST_WEIGHT) return []
      // The likenesses multiply. Each is credited with a share by how much it raised the weight.
      const credits = LIKENESSES.map((_, term) => pair.measures[term] * Math.max(weights[term], LEAST_WEIGHT))
      const credit = sum(credits)
      const parts = credits.map((own, term) => (own / credit) * whole * (factors[SEED_TERMS[term]] ?? 1))
      const weight = sum(parts)
      totals[pair.block] += weight
      return weight ? [{ seed: pair.seed, block: pair.block, weight, shares: parts.map((part) => part / weight) }] : []
    })
    for (const edge of edges) edge.weight /= Math.max(1, totals[edge.block] / MOST_WEIGHT)
    return edges
  }

  return (given, siteSeeds) => {
    const seeds = new Map([...given].filter(([, category]) => categories.includes(category)))
    const restarts = { categories, cells: probabilities.cells.slice() }
    const held = new Map<number, number>()
    const draw = (block: number, category: string, share: number): void => {
      held.set(block, share)
      const row = rowOf(restarts, block)
      row.set(row.map((own, column) => (1 - share) * own + (categories[column] === category ? share : 0)))
    }
    // Another page's seed has no other edge here, so all that flows along its edge can enter as a restart.
    for (const [block, { category, likeness }] of damping === 0 ? [] : siteSeeds) {
      const weight = WEIGHTS.site[likeness]
      if (categories.includes(category)) draw(block, category, weight / (1 + weight))
    }
    for (const [block, category] of seeds) draw(block, category, 1)
    return { held, edges: damping === 0 ? [] : edgesFor(seeds), probabilities: restarts }
  }
}
