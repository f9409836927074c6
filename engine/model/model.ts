import { allNames, type OwnNames } from '../page/own-data.ts'
import type { ByCategory } from '../scheme/categories.ts'
import type { Scheme } from '../scheme/scheme.ts'
import type { DecisionTree } from '../trees/decision-tree.ts'
import type { Forest } from '../trees/forest.ts'
import type { TokenWeights } from './token-weights.ts'

/** Log-odds of a category: the constant, and each weight times the feature of that name. */
export interface Rule {
  constant: number
  weights: Record<string, number>
}

/** How one category's graph is weighted, and how its ranks become scores. */
export interface GraphWeights {
  /** One for each of `EDGE_TERMS` and then of the stage's own terms, against 1 for staying put. */
  terms: number[]
  slope: number
  bias: number
}

/** What is learned for one kind of page. Outputs are in the order of the stage's `answersOf`. */
export interface ModelPart {
  /** These three add to the margins in turn. The forest also reads what the first two made of the page. */
  rules: ByCategory<Rule>
  tokens: TokenWeights
  forest: Forest
  /** Without these two, those of the stage before hold. */
  graphs?: ByCategory<GraphWeights>
  /** Method `tree`. */
  tree?: DecisionTree
}

export type PartName = 'layout' | 'plain'

export interface TrainingRecord {
  seed: number
  pages: number
  /** A hash for each, so that no score is reported on a site that the model has seen. */
  sites: number[]
  /** The same for each page's text, and for what stands in for the site of a page with no address. */
  marks?: number[]
  /** Labelled blocks. */
  blocks: ByCategory<number>
}

/** How many blocks of a category a page usually has: the mean and standard deviation of `logCount`. */
export interface UsualCount {
  mean: number
  deviation: number
}

/** What one training added to a model. */
export interface Stage extends Record<PartName, ModelPart> {
  scheme: Scheme
  training: TrainingRecord
  /** It counts in full on the sites that it was trained on and for categories that it brought, and else this much. */
  elsewhere: number
  counts: ByCategory<UsualCount>
  /** A user's columns, which its forests read after all others, and terms, which its graphs weigh. */
  own?: OwnNames
  /** Picks the main text out of a ranked page. Without one, the main text is all that is ranked as content. */
  mainText?: Forest
}

/** Plain data. Features and edge terms are known by their places in `FEATURES` and `EDGE_TERMS`. */
export interface Model {
  /** At least one. Each starts from the answers of the one before. */
  stages: Stage[]
}

export const partFor = (hasLayout: boolean): PartName => (hasLayout ? 'layout' : 'plain')

export const mainTextOf = ({ stages }: Model): Forest | undefined => stages.findLast((each) => each.mainText)?.mainText

/** What a page must bring for the model to rank it. */
export const ownNamesOf = ({ stages }: Model): OwnNames => allNames(stages.map(({ own }) => own ?? {}))

export const schemeOf = ({ stages }: Model): Scheme => stages[stages.length - 1].scheme
