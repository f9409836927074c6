import { EDGE_TERMS } from '../../features/edges.ts'
import { inputOf, type PageInput } from '../../features/input.ts'
import { likenessKeysOf } from '../../features/likeness.ts'
import { describeOwn, lacking, withOwnTerms } from '../../features/own.ts'
import { surveyPage } from '../../features/survey.ts'
import { tokenDescriber } from '../../features/tokens.ts'
import type { Evidence, Seeds, SiteSeeds } from '../../graph/graph.ts'
import { LEAST_SHARE, weightedGraph } from '../../graph/sparse-graph.ts'
import { walk } from '../../graph/walk.ts'
import { marginEvidence } from '../../model/evidence.ts'
import { probabilitiesOf, runModel, type StageResult } from '../../model/margins.ts'
import { ownNamesOf, schemeOf } from '../../model/model.ts'
import { remembered } from '../../remembered.ts'
import { byCategory, type Category } from '../../scheme/categories.ts'
import { byBlock, type CategoryTable, rowOf, topsOf, translated } from '../../scheme/category-table.ts'
import { isSameScheme, sharesCategories } from '../../scheme/scheme.ts'
import type { SegmentedPage } from '../../segment/blocks.ts'
import { type Graphs, type MethodDefinition, type PreparedRanking, type Ranker, schemeFor } from '../method.ts'
import { learnedGraphs } from './graph-weights.ts'
import { propagator } from './propagate.ts'
import { seedPath } from './seed-path.ts'
import { type Situation, seeder } from './seeding.ts'
import { factorOn } from './term-names.ts'

/** What the model says of each block by itself, in the scheme that the ranker answers in. */
function probabilitiesFor(results: StageResult[], ranker: Omit<Ranker, 'method'>): CategoryTable {
  const { stage, margins } = results[results.length - 1]
  const own = probabilitiesOf(margins)
  return isSameScheme(stage.scheme, schemeFor(ranker)) ? own : translated(own, stage.scheme, schemeFor(ranker))
}

function situationOf(ranker: Ranker): Situation {
  if (schemeFor(ranker).sparse) return 'sparse'
  return sharesCategories(schemeOf(ranker.model), schemeFor(ranker)) ? 'predicted' : 'untaught'
}

/** The ranker, with its spare model if the page lacks what its own needs. */
function fitFor<Own extends Omit<Ranker, 'method'>>({ own }: PageInput, ranker: Own): Own {
  const { model, spare } = ranker
  return spare && describeOwn(lacking(own, ownNamesOf(model)))
    ? { ...ranker, model: spare, scheme: schemeFor(ranker) }
    : ranker
}

function prepare(segmented: SegmentedPage, given: Ranker): PreparedRanking {
  const survey = surveyPage(segmented, given.settings.words)
  const input = inputOf(survey)
  const ranker = fitFor(input, given)
  const { model, settings } = ranker
  const results = runModel(model, input)
  const probabilities = probabilitiesFor(results, ranker)
  const { categories } = probabilities
  const learned = learnedGraphs(model, schemeFor(ranker), input.hasLayout)
  const propagate = propagator(input, learned, settings)
  let seed: ReturnType<typeof seeder> | undefined
  let describeTokens: ReturnType<typeof tokenDescriber> | undefined
  const seeding = (seeds: Seeds, siteSeeds: SiteSeeds): Parameters<typeof propagate>[0] => {
    if (!seeds.size && !siteSeeds.size) return { probabilities }
    seed ??= seeder(likenessKeysOf(survey), probabilities, situationOf(ranker), settings)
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
      describeTokens ??= tokenDescriber(survey)
      const subject = { input, block, tokens: describeTokens(block), scheme: schemeFor(ranker), category, margin }
      return [
        ...(withSeeds === margin ? [] : [{ feature, contribution: withSeeds - margin }]),
        ...marginEvidence(results, subject),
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
        ...weightedGraph(segmented.blocks.length, terms, withOwnTerms(input, learned.ownTerms), alike),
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
      return { method: 'learned', categories: tops, scores: byBlock(scores), converged }
    },
  }
}

export function learnedScores(input: PageInput, given: Omit<Ranker, 'method'>): CategoryTable {
  const ranker = fitFor(input, given)
  const probabilities = probabilitiesFor(runModel(ranker.model, input), ranker)
  const learned = learnedGraphs(ranker.model, schemeFor(ranker), input.hasLayout)
  return propagator(input, learned, ranker.settings)({ probabilities }).run().scores
}

/** A model says where each category's walk restarts, and learned weights say how its edges count. */
export const LEARNED: MethodDefinition = {
  name: 'learned',
  description: 'Walks that restart where a trained model says',
  offers: { graphs: true, probabilities: true, schemes: true },
  picksMainText: true,
  settings: ['learned', 'threshold', 'maxRounds', 'words'],
  scores: learnedScores,
  prepare,
}
