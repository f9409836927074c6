import { EDGE_TERMS } from '../../features/edges.ts'
import { inputOf } from '../../features/input.ts'
import { surveyPage } from '../../features/survey.ts'
import { byCategory } from '../../scheme/categories.ts'
import type { SegmentedPage } from '../../segment/blocks.ts'
import { walksFrom } from '../learned/walks-from.ts'
import { type MethodDefinition, type PreparedRanking, type Ranker, schemeFor } from '../method.ts'
import { outsideProbabilities } from './probabilities.ts'

/** Only labels bring edges, so until there is one the answers are the file's own. */
const NO_EDGES = { terms: EDGE_TERMS.map(() => 0), slope: 1, bias: 0 }

function prepare(segmented: SegmentedPage, ranker: Ranker): PreparedRanking {
  const { method, outside, settings } = ranker
  const scheme = schemeFor(ranker)
  const survey = surveyPage(segmented, settings.words)
  const probabilities = outsideProbabilities(segmented, outside?.blocks ?? [], scheme)
  return walksFrom(survey, settings, {
    method,
    input: inputOf(survey),
    probabilities,
    learned: { ownTerms: [], graphs: byCategory(probabilities.categories, () => NO_EDGES) },
    situation: scheme.sparse ? 'sparse' : outside ? 'predicted' : 'untaught',
    scheme: schemeFor(ranker),
    evidenceOf: (_block, _category, margin) => [{ feature: `Predicted by ${method}`, contribution: margin }],
  })
}

/** Another program's predictions, which the ranker brings for one page. */
export const outsideMethod = (name: string): MethodDefinition => ({
  name,
  description: 'Predictions from another program',
  offers: { graphs: true, probabilities: true, schemes: true },
  settings: ['learned', 'threshold', 'maxRounds', 'words'],
  prepare,
})
