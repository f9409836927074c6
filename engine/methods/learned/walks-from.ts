import { EDGE_TERMS } from '../../features/edges.ts'
import type { PageInput } from '../../features/input.ts'
import { likenessKeysOf } from '../../features/likeness.ts'
import { withOwnTerms } from '../../features/own.ts'
import type { Survey } from '../../features/survey.ts'
import type { Evidence, Seeds, SiteSeeds } from '../../graph/graph.ts'
import { LEAST_SHARE, weightedGraph } from '../../graph/sparse-graph.ts'
import { walk } from '../../graph/walk.ts'
import { remembered } from '../../remembered.ts'
import { byCategory, type Category } from '../../scheme/categories.ts'
import { byBlock, type CategoryTable, rowOf, topsOf } from '../../scheme/category-table.ts'
import type { Scheme } from '../../scheme/scheme.ts'
import type { Graphs, PreparedRanking } from '../method.ts'
import type { RankSettings } from '../settings.ts'
import { propagator } from './propagate.ts'
import { seedPath } from './seed-path.ts'
import { type Situation, seeder } from './seeding.ts'
import { factorOn } from './term-names.ts'

/** What some model says of each block by itself, and how the edges between blocks count. */
interface Start {
  method: string
  input: PageInput
  probabilities: CategoryTable
  learned: Parameters<typeof propagator>[1]
  situation: Situation
  scheme: Scheme
  /** Why a block has this log probability of a category. */
  evidenceOf(block: number, category: Category, margin: number): Evidence[]
}

/** Walks that restart by a model's probabilities and at labels, whoever's model it is. */
export function walksFrom(
  survey: Survey,
  settings: RankSettings,
  { method, input, probabilities, learned, situation, scheme, evidenceOf }: Start,
): PreparedRanking {
  const { categories } = probabilities
  const propagate = propagator(input, learned, settings)
  let seed: ReturnType<typeof seeder> | undefined
  const seeding = (seeds: Seeds, siteSeeds: SiteSeeds): Parameters<typeof propagate>[0] => {
    if (!seeds.size && !siteSeeds.size) return { probabilities }
    seed ??= seeder(likenessKeysOf(survey), probabilities, situation, scheme, settings)
    return seed(seeds, siteSeeds)
  }

  const graphs = (seeds: Seeds = new Map(), siteSeeds: SiteSeeds = new Map()): Graphs => {
    const seeded = seeding(seeds, siteSeeds)
    const walks = propagate(seeded)
    const evidence = (block: number, category: Category): Evidence[] => {
      const [margin, withSeeds] = [probabilities, seeded.probabilities].map((table) =>
        Math.log(rowOf(table, block)[categories.indexOf(category)] + LEAST_SHARE),
      )
      const feature = seeds.has(block) ? 'Labelled so' : 'Like a block that is labelled so on another page of the site'
      return [
        ...(withSeeds === margin ? [] : [{ feature, contribution: withSeeds - margin }]),
        ...evidenceOf(block, category, margin),
      ]
    }
    const gainsOf = remembered((category: Category) => {
      const [before, after] = [propagate({ probabilities }), walks].map((own) =>
        own.sharesOf(category, walk(own.graphs[category], settings).ranks),
      )
      return after.map((share, block) => share - before[block])
    })
    const terms = [...EDGE_TERMS, ...learned.ownTerms]
    const alike = terms.map((term) => factorOn(settings, term))
    return {
      categories,
      graphs: byCategory(categories, (category) => ({
        ...walks.graphs[category],
        evidence: (block: number) => evidence(block, category),
      })),
      baseGraph: () => ({
        ...weightedGraph(survey.segmented.blocks.length, terms, withOwnTerms(input, learned.ownTerms), alike),
        damping: settings.damping,
      }),
      pathTo: (block, category) =>
        seedPath(walks.graphs[category], gainsOf(category), { block, category }, seeds, siteSeeds),
      scoresOf: (ranks) => byBlock(walks.scoresOf(ranks)),
    }
  }

  return {
    graphs,
    rank(seeds = new Map(), siteSeeds = new Map()) {
      const { scores, converged } = propagate(seeding(seeds, siteSeeds)).run()
      const tops = topsOf(scores).map((top, block) => seeds.get(block) ?? top)
      return { method, categories: tops, scores: byBlock(scores), converged }
    },
  }
}
