import type { CategoryGraph, Evidence } from '../../graph/graph.ts'
import { wordsOf } from '../../page/words.ts'
import { byCategory } from '../../scheme/categories.ts'
import { type ByRole, ROLES } from '../../scheme/paper-scheme.ts'
import type { SegmentedPage } from '../../segment/blocks.ts'
import type { RankSettings } from '../settings.ts'
import { baseTerms } from './base-terms.ts'
import { blockFeatures, FEATURE_MEANINGS, type PaperFeature, type PaperFeatures } from './features.ts'
import { paperGraph } from './paper-graph.ts'

/** Every block pulls a little, so that on a page without a category its mass lies flat and wins few blocks. */
export const LEAST_PULL = 0.5

interface PaperGraphs {
  graphs: ByRole<CategoryGraph>
  /** The six base terms alone. */
  baseGraph(): CategoryGraph
}

/** The graphs of Yin and Lee, "Understanding the Function of Web Elements…" (WWW 2005), section 2. */
export function paperGraphs(segmented: SegmentedPage, settings: RankSettings): PaperGraphs {
  const words = segmented.blocks.map(({ text }) => wordsOf(text))
  const base = baseTerms(segmented, words)
  const features = blockFeatures(segmented, words, settings.words)
  const graphs = byCategory(ROLES, (category) => {
    const weights = Object.entries(settings.features[category]) as [PaperFeature, number][]
    const pullOf = (own: PaperFeatures): number => {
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
