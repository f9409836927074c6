import { walk } from '../../graph/walk.ts'
import { byCategory, topCategory } from '../../scheme/categories.ts'
import { paperNames } from '../../scheme/paper-names.ts'
import { ROLES } from '../../scheme/paper-scheme.ts'
import { answersOf } from '../../scheme/scheme.ts'
import { type Graphs, type MethodDefinition, schemeFor, withoutSpreading } from '../method.ts'
import { paperGraphs } from './paper.ts'

/** A block's scores are its five CategoryRanks, and its category is that of the greatest. */
export const PAPER: MethodDefinition = {
  name: 'paper',
  description: 'CategoryRank as published, with no model',
  offers: { graphs: true, probabilities: false, schemes: false },
  settings: ['damping', 'threshold', 'maxRounds', 'terms', 'features', 'words'],
  prepare(segmented, ranker) {
    const scheme = schemeFor(ranker)
    const categories = paperNames(scheme)
    const { graphs: five, baseGraph } = paperGraphs(segmented, ranker.settings)
    const graphs = byCategory(categories, (_, index) => five[ROLES[index]])
    const answers = answersOf(scheme)
    const scoresOf: Graphs['scoresOf'] = (ranks) =>
      segmented.blocks.map(({ id }) => byCategory(answers, (own) => (categories.includes(own) ? ranks[own][id] : 0)))
    return {
      graphs: () => ({ categories, graphs, baseGraph, scoresOf }),
      rank: withoutSpreading(() => {
        const walks = byCategory(categories, (category) => walk(graphs[category], ranker.settings))
        const scores = scoresOf(byCategory(categories, (category) => walks[category].ranks))
        const converged = Object.values(walks).every((each) => each.converged)
        return { method: 'paper', categories: scores.map(topCategory), scores, converged }
      }),
    }
  },
}
