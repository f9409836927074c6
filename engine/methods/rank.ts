import { UserError } from '../errors.ts'
import { featureTable } from '../features/features.ts'
import { surveyPage } from '../features/survey.ts'
import type { Method, Ranking, Seeds } from '../graph/graph.ts'
import { type Model, partFor } from '../model/model.ts'
import { byCategory, CATEGORIES } from '../scheme/categories.ts'
import type { SegmentedPage } from '../segment/blocks.ts'
import { prepareLearned } from './learned/learned.ts'
import { scoresByBlock, topsOf } from './learned/propagate.ts'
import type { PreparedRanking } from './method.ts'
import { paperGraphs, rankByPaper } from './paper/paper.ts'
import type { RankSettings } from './settings.ts'
import { scoresByTree } from './tree/tree.ts'

export type { Graphs, PreparedRanking } from './method.ts'

/** All that a ranking depends on besides the page. Plain data, so it can be sent to a worker. */
export interface Ranker {
  method: Method
  /** Method `paper` does not use it. */
  model: Model
  settings: RankSettings
}

/** For the methods under which a label changes its own block alone. */
function withoutSpreading(rank: () => Ranking): (seeds?: Seeds) => Ranking {
  let unseeded: Ranking | undefined
  return (seeds) => {
    unseeded ??= rank()
    return { ...unseeded, categories: unseeded.categories.map((category, block) => seeds?.get(block) ?? category) }
  }
}

function preparePaper(segmented: SegmentedPage, settings: RankSettings): PreparedRanking {
  const paper = paperGraphs(segmented, settings)
  return {
    rank: withoutSpreading(() => rankByPaper(paper.graphs, settings)),
    graphs: () => ({
      ...paper,
      scoresOf: (ranks) => segmented.blocks.map(({ id }) => byCategory((category) => ranks[category][id])),
    }),
  }
}

function prepareTree(segmented: SegmentedPage, { model, settings }: Ranker): PreparedRanking {
  return {
    rank: withoutSpreading(() => {
      const scores = scoresByTree(
        model[partFor(segmented.page.hasLayout)].tree,
        featureTable(surveyPage(segmented, settings.words)),
      )
      return {
        method: 'tree',
        categories: Array.from(topsOf(scores), (top) => CATEGORIES[top]),
        scores: scoresByBlock(scores),
      }
    }),
    graphs() {
      throw new UserError('Method tree has no graphs. Choose learned or paper.')
    },
  }
}

export function prepareRanking(segmented: SegmentedPage, ranker: Ranker): PreparedRanking {
  const { method, model, settings } = ranker
  if (method === 'paper') return preparePaper(segmented, settings)
  if (method === 'tree') return prepareTree(segmented, ranker)
  return prepareLearned(surveyPage(segmented, settings.words), model, settings)
}
