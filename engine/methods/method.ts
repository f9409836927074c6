import type { PageInput } from '../features/input.ts'
import type { CategoryGraph, Ranking, SeedPath, Seeds, SiteSeeds } from '../graph/graph.ts'
import { type Model, schemeOf } from '../model/model.ts'
import type { OutsidePage } from '../page/outside.ts'
import type { ByCategory, Category } from '../scheme/categories.ts'
import type { CategoryTable } from '../scheme/category-table.ts'
import type { Scheme } from '../scheme/scheme.ts'
import type { SegmentedPage } from '../segment/blocks.ts'
import type { RankSettings } from './settings.ts'

/** All that a ranking depends on besides the page. Plain data, so it can be sent to a worker. */
export interface Ranker {
  /** One of `METHODS`, or the name of outside predictions. */
  method: string
  model: Model
  settings: RankSettings
  /** The scheme to answer in, if that is not the model's own. */
  scheme?: Scheme
  /** The shipped model, for the roles of blocks to which the scheme gives none. */
  fallback?: Model
  /** What the outside predictions that `method` names say of the page. Null if they lack it. */
  outside?: OutsidePage | null
  /** For a page that lacks the own columns or terms that `model` needs. Without one, such a page is refused. */
  spare?: Model
}

export const schemeFor = ({ scheme, model }: Pick<Ranker, 'scheme' | 'model'>): Scheme => scheme ?? schemeOf(model)

export interface Graphs {
  /** Those that have a graph, in the scheme's order. */
  categories: readonly Category[]
  /** `walk(graphs[category], settings)` gives the ranks that `rank` uses. */
  graphs: ByCategory<CategoryGraph>
  /** The edges before any category's weighting. */
  baseGraph(): CategoryGraph
  /** Under a method that spreads labels: how one of this category reached a block, if any did. */
  pathTo?(block: number, category: Category): SeedPath | undefined
  /** Each block's scores, from the ranks of any round. */
  scoresOf(ranks: ByCategory<Float64Array>): ByCategory<number>[]
}

/** A page with the slow part of ranking done, so that it can be ranked again at once after each correction. */
export interface PreparedRanking {
  /** A seed keeps its category. Under a method that spreads, it also draws its like along. */
  rank(seeds?: Seeds, siteSeeds?: SiteSeeds): Ranking
  /** A method without graphs says so by a `UserError`. */
  graphs(seeds?: Seeds, siteSeeds?: SiteSeeds): Graphs
}

/** A way to rank blocks. */
export interface MethodDefinition {
  name: string
  /** One line, for menus and help. */
  description: string
  offers: {
    graphs: boolean
    /** A block's scores sum to 1, and say how sure it is. */
    probabilities: boolean
    /** It answers in any scheme, and not only in one that has the paper's five categories. */
    schemes: boolean
  }
  /** The model's main-text trees were fitted to its scores, so `extract` uses them. Otherwise it takes all content. */
  picksMainText?: boolean
  /** The rank settings that it reads. */
  settings: readonly (keyof RankSettings)[]
  prepare(segmented: SegmentedPage, ranker: Ranker): Pick<PreparedRanking, 'rank'> & Partial<PreparedRanking>
  /** For a method that uses the model: its scores without seeds, from what the model reads alone. */
  scores?(input: PageInput, ranker: Omit<Ranker, 'method'>): CategoryTable
}

/** For the methods under which a label changes only its own block, and the same block on the site's other pages. */
export function withoutSpreading(rank: () => Ranking): PreparedRanking['rank'] {
  let unseeded: Ranking | undefined
  return (seeds, siteSeeds) => {
    unseeded ??= rank()
    return {
      ...unseeded,
      categories: unseeded.categories.map(
        (category, block) => seeds?.get(block) ?? siteSeeds?.get(block)?.category ?? category,
      ),
    }
  }
}
