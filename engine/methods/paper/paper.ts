import type { CategoryGraph, Evidence, Ranking } from '../../graph/graph.ts'
import { walk } from '../../graph/walk.ts'
import { wordsOf } from '../../page/words.ts'
import { type ByCategory, byCategory, topCategory } from '../../scheme/categories.ts'
import type { SegmentedPage } from '../../segment/blocks.ts'
import type { RankSettings } from '../settings.ts'
import { baseTerms } from './base-terms.ts'
import { blockFeatures, FEATURE_MEANINGS, type Feature, type Features } from './features.ts'
import { paperGraph } from './paper-graph.ts'

/** Every block pulls a little, so that on a page without a category its mass lies flat and wins few blocks. */
export const LEAST_PULL = 0.5

interface PaperGraphs {
  graphs: ByCategory<CategoryGraph>
  /** The six base terms alone. */
  baseGraph(): CategoryGraph
}

/** The graphs of Yin and Lee, "Understanding the Function of Web Elements…" (WWW 2005), section 2. */
export function paperGraphs(segmented: SegmentedPage, settings: RankSettings): PaperGraphs {
  const words = segmented.blocks.map(({ text }) => wordsOf(text))
  const base = baseTerms(segmented, words)
  const features = blockFeatures(segmented, words, settings.words)
  const graphs = byCategory((category) => {
    const weights = Object.entries(settings.features[category]) as [Feature, number][]
    const pullOf = (own: Features): number => {
      let logOdds = 0
      for (const [name, weight] of weights) logOdds += weight * own[name]
      return LEAST_PULL + (1 - LEAST_PULL) / (1 + Math.exp(-logOdds))
    }
    const evidence = (block: number): Evidence[] =>
      weights.map(([name, weight]) => ({
        feature: FEATURE_MEANINGS[name],
        contribution: weight * features[block][name],
      }))
    return { ...paperGraph(base, new Float64Array(features.map(pullOf)), settings), evidence }
  })
  return { graphs, baseGraph: () => paperGraph(base, new Float64Array(words.length), settings) }
}

/** A block's scores are its five CategoryRanks, and its category is that of the greatest. */
export function rankByPaper(graphs: ByCategory<CategoryGraph>, settings: RankSettings): Ranking {
  const walks = byCategory((category) => walk(graphs[category], settings))
  const scores = Array.from({ length: graphs.content.size }, (_, block) =>
    byCategory((category) => walks[category].ranks[block]),
  )
  const converged = Object.values(walks).every((each) => each.converged)
  return { method: 'paper', categories: scores.map(topCategory), scores, converged }
}
