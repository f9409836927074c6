import type { ByCategory } from '../scheme/categories.ts'
import type { DecisionTree } from '../trees/decision-tree.ts'
import type { Forest } from '../trees/forest.ts'

/** How one category's graph is weighted, and how its ranks become scores. */
export interface GraphWeights {
  /** One for each of `EDGE_TERMS`, against 1 for staying put. */
  terms: number[]
  slope: number
  bias: number
}

/** What is learned for one kind of page. */
export interface ModelPart {
  /** Where the five walks restart. */
  forest: Forest
  graphs: ByCategory<GraphWeights>
  /** Method `tree`. */
  tree: DecisionTree
}

type PartName = 'layout' | 'plain'

/** Trees added to a model by training on more pages. */
interface Adaptation extends Record<PartName, Forest> {
  training: TrainingRecord
  /** They count in full on the sites that they were trained on, and this much on any other. */
  elsewhere: number
}

export interface TrainingRecord {
  seed: number
  pages: number
  /** A hash for each, so that no score is reported on a site that the model has seen. */
  sites: number[]
  /** The `marks` of the pages that had no address. Older files lack it. */
  marks?: number[]
  /** Labelled blocks. */
  blocks: ByCategory<number>
}

/** Plain data. Features and edge terms are known by their places in `FEATURES` and `EDGE_TERMS`. */
export interface Model extends Record<PartName, ModelPart> {
  /** Picks the main text out of a ranked page. Without it, the main text is all that is ranked as content. */
  mainText?: Forest
  adaptations: Adaptation[]
  training: TrainingRecord
}

export const partFor = (hasLayout: boolean): PartName => (hasLayout ? 'layout' : 'plain')
