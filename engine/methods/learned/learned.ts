import { EDGE_TERMS } from '../../features/edges.ts'
import { inputOf, type PageInput } from '../../features/input.ts'
import { surveyPage } from '../../features/survey.ts'
import { tokenDescriber } from '../../features/tokens.ts'
import type { Evidence, Seeds } from '../../graph/graph.ts'
import { weightedGraph } from '../../graph/sparse-graph.ts'
import { marginEvidence } from '../../model/evidence.ts'
import { probabilitiesOf, runModel, type StageResult } from '../../model/margins.ts'
import { type GraphWeights, partFor } from '../../model/model.ts'
import { type ByCategory, byCategory, type Category } from '../../scheme/categories.ts'
import { byBlock, type CategoryTable, rowOf, topsOf, translated } from '../../scheme/category-table.ts'
import { counterpart, isSameScheme, sharesCategories } from '../../scheme/scheme.ts'
import type { SegmentedPage } from '../../segment/blocks.ts'
import { type Graphs, type MethodDefinition, type PreparedRanking, type Ranker, schemeFor } from '../method.ts'
import { propagator } from './propagate.ts'
import { spreader } from './spread.ts'

/** What a category that the model does not know starts from, so that a label can still draw others to it. */
const LEAST_PROBABILITY = 1e-3

/** The same where every block has a category and the model knows none: the least likeness then beats no answer. */
const LEAST_UNTAUGHT = 0.15

/** The last stage's margins, in the scheme that the ranker answers in. */
function marginsFor(results: StageResult[], ranker: Omit<Ranker, 'method'>): CategoryTable {
  const { stage, margins } = results[results.length - 1]
  if (isSameScheme(stage.scheme, schemeFor(ranker))) return margins
  const { categories, cells } = translated(probabilitiesOf(margins), stage.scheme, schemeFor(ranker))
  const isUntaught = !schemeFor(ranker).sparse && !sharesCategories(stage.scheme, schemeFor(ranker))
  const least = isUntaught ? LEAST_UNTAUGHT : LEAST_PROBABILITY
  return { categories, cells: cells.map((probability) => Math.log(probability + least)) }
}

function graphWeightsFor({ hasLayout }: PageInput, ranker: Omit<Ranker, 'method'>): ByCategory<GraphWeights> {
  const stage = ranker.model.stages.findLast((each) => each[partFor(hasLayout)].graphs)
  const graphs = stage?.[partFor(hasLayout)].graphs ?? {}
  return Object.fromEntries(
    (stage?.scheme.categories ?? []).toReversed().flatMap((category) => {
      const name = counterpart(schemeFor(ranker), category)
      return name === undefined || !Object.hasOwn(graphs, category.name) ? [] : [[name, graphs[category.name]]]
    }),
  )
}

function prepare(segmented: SegmentedPage, ranker: Ranker): PreparedRanking {
  const { model, settings } = ranker
  const survey = surveyPage(segmented, settings.words)
  const input = inputOf(survey)
  const results = runModel(model, input)
  const margins = marginsFor(results, ranker)
  const { categories } = margins
  const propagate = propagator(input, graphWeightsFor(input, ranker), settings)
  let spread: ReturnType<typeof spreader> | undefined
  let describeTokens: ReturnType<typeof tokenDescriber> | undefined
  const marginsWith = (seeds?: Seeds): CategoryTable => {
    if (!seeds?.size) return margins
    spread ??= spreader(survey, margins)
    return spread(seeds)
  }

  const graphs = (seeds?: Seeds): Graphs => {
    const seeded = marginsWith(seeds)
    const walks = propagate(probabilitiesOf(seeded))
    const evidence = (block: number, category: Category): Evidence[] => {
      const [margin, withSeeds] = [margins, seeded].map((table) => rowOf(table, block)[categories.indexOf(category)])
      const feature = seeds?.has(block) ? 'Labelled so' : 'Like blocks that are labelled so'
      describeTokens ??= tokenDescriber(survey)
      const subject = { input, block, tokens: describeTokens(block), scheme: schemeFor(ranker), category, margin }
      return [
        ...(withSeeds === margin ? [] : [{ feature, contribution: withSeeds - margin }]),
        ...marginEvidence(results, subject),
      ]
    }
    const alike = EDGE_TERMS.map((term) => settings.learned.terms[term] ?? 1)
    return {
      categories,
      graphs: byCategory(categories, (category) => ({
        ...walks.graphs[category],
        evidence: (block: number) => evidence(block, category),
      })),
      baseGraph: () => ({
        ...weightedGraph(segmented.blocks.length, EDGE_TERMS, input.pairs, alike),
        damping: settings.damping,
      }),
      scoresOf: (ranks) => byBlock(walks.scoresOf(ranks)),
    }
  }

  return {
    graphs,
    rank(seeds) {
      const { scores, converged } = propagate(probabilitiesOf(marginsWith(seeds))).run()
      const tops = topsOf(scores).map((top, block) => seeds?.get(block) ?? top)
      return { method: 'learned', categories: tops, scores: byBlock(scores), converged }
    },
  }
}

export function learnedScores(input: PageInput, ranker: Omit<Ranker, 'method'>): CategoryTable {
  const probabilities = probabilitiesOf(marginsFor(runModel(ranker.model, input), ranker))
  return propagator(input, graphWeightsFor(input, ranker), ranker.settings)(probabilities).run().scores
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
