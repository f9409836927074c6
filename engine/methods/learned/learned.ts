import { EDGE_TERMS } from '../../features/edges.ts'
import type { Survey } from '../../features/survey.ts'
import type { Evidence, Seeds } from '../../graph/graph.ts'
import { weightedGraph } from '../../graph/sparse-graph.ts'
import { inputOf, type PageInput, restartEvidence, restartMargins } from '../../model/margins.ts'
import { type Model, partFor } from '../../model/model.ts'
import { byCategory, CATEGORIES } from '../../scheme/categories.ts'
import { chancesOf } from '../../trees/forest.ts'
import type { Graphs, PreparedRanking } from '../method.ts'
import type { RankSettings } from '../settings.ts'
import { propagator, scoresByBlock, topsOf } from './propagate.ts'
import { spreader } from './spread.ts'

const COUNT = CATEGORIES.length

/** Method `learned`: trees say where the five walks restart, and learned weights say how their edges count. */
export function prepareLearned(survey: Survey, model: Model, settings: RankSettings): PreparedRanking {
  const input = inputOf(survey)
  const size = survey.facts.length
  const margins = restartMargins(model, input)
  const propagate = propagator(size, input.pairs, model[partFor(input.hasLayout)].graphs, settings)
  let spread: ReturnType<typeof spreader> | undefined
  const marginsWith = (seeds?: Seeds): Float64Array => {
    if (!seeds?.size) return margins
    spread ??= spreader(survey, margins)
    return spread(seeds)
  }

  const graphs = (seeds?: Seeds): Graphs => {
    const seeded = marginsWith(seeds)
    const walks = propagate(chancesOf(seeded, COUNT))
    const evidence = (block: number, index: number): Evidence[] => {
      const contribution = seeded[block * COUNT + index] - margins[block * COUNT + index]
      const feature = seeds?.has(block) ? 'Labelled so' : 'Like blocks that are labelled so'
      return [
        ...(contribution ? [{ feature, contribution }] : []),
        ...restartEvidence(model, input, block, index, margins),
      ]
    }
    const alike = EDGE_TERMS.map((term) => settings.learned.terms[term] ?? 1)
    return {
      graphs: byCategory((category, index) => ({
        ...walks.graphs[category],
        evidence: (block) => evidence(block, index),
      })),
      baseGraph: () => ({ ...weightedGraph(size, input.pairs, alike), damping: settings.damping }),
      scoresOf: (ranks) => scoresByBlock(walks.scoresOf(ranks)),
    }
  }

  return {
    graphs,
    rank(seeds) {
      const { scores, converged } = propagate(chancesOf(marginsWith(seeds), COUNT)).run()
      const categories = Array.from(topsOf(scores), (top, block) => seeds?.get(block) ?? CATEGORIES[top])
      return { method: 'learned', categories, scores: scoresByBlock(scores), converged }
    },
  }
}

/** The scores of `rank()` without seeds, five to a block. */
export function learnedScores(model: Model, input: PageInput, settings: RankSettings): Float64Array {
  const chances = chancesOf(restartMargins(model, input), COUNT)
  const propagate = propagator(chances.length / COUNT, input.pairs, model[partFor(input.hasLayout)].graphs, settings)
  return propagate(chances).run().scores
}
