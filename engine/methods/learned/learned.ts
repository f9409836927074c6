import { inputOf, type PageInput } from '../../features/input.ts'
import { describeOwn, lacking } from '../../features/own.ts'
import { surveyPage } from '../../features/survey.ts'
import { tokenDescriber } from '../../features/tokens.ts'
import { marginEvidence } from '../../model/evidence.ts'
import { probabilitiesOf, runModel, type StageResult } from '../../model/margins.ts'
import { ownNamesOf, schemeOf } from '../../model/model.ts'
import { type CategoryTable, translated } from '../../scheme/category-table.ts'
import { isSameScheme, sharesCategories } from '../../scheme/scheme.ts'
import type { SegmentedPage } from '../../segment/blocks.ts'
import { type MethodDefinition, type PreparedRanking, type Ranker, schemeFor } from '../method.ts'
import { learnedGraphs } from './graph-weights.ts'
import { propagator } from './propagate.ts'
import type { Situation } from './seeding.ts'
import { walksFrom } from './walks-from.ts'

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
  let describeTokens: ReturnType<typeof tokenDescriber> | undefined
  return walksFrom(survey, settings, {
    method: LEARNED.name,
    input,
    probabilities,
    learned: learnedGraphs(model, schemeFor(ranker), input.hasLayout),
    situation: situationOf(ranker),
    scheme: schemeFor(ranker),
    evidenceOf(block, category, margin) {
      describeTokens ??= tokenDescriber(survey)
      const tokens = describeTokens(block)
      return marginEvidence(results, { input, block, tokens, scheme: schemeFor(ranker), category, margin })
    },
  })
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
