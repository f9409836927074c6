import type { Ranking, Seeds } from '../graph/graph.ts'
import type { PreparedRanking } from '../methods/rank.ts'
import { type ByCategory, type Category, NONE } from '../scheme/categories.ts'
import type { Scheme } from '../scheme/scheme.ts'
import { doubtsOf } from './doubt.ts'
import type { Carried } from './same-region.ts'

/** What the machine makes of a block. It is never a label until a person accepts it. */
export interface Advice {
  /** Absent if there is no prediction, as when no model knows the categories of a scheme that is not sparse. */
  category?: Category
  scores: ByCategory<number>
  /** For a suggestion: whether it spread from labels on this page, or from the site's other pages. */
  spread?: 'page' | 'site'
  doubt: number
}

/** By block id. `plain` is the page's ranking without seeds. */
export function adviceOf(
  prepared: Pick<PreparedRanking, 'rank'>,
  plain: Ranking,
  own: Seeds,
  carried: ReadonlyMap<number, Carried>,
  scheme: Scheme,
): Advice[] {
  const seeds = new Map(Array.from(carried, ([block, { category }]) => [block, category]))
  for (const [block, category] of own) seeds.set(block, category)
  const seeded = seeds.size ? prepared.rank(seeds) : plain
  const doubts = doubtsOf(seeded)
  const answer = (category: Category): Category | undefined =>
    category === NONE && !scheme.sparse ? undefined : category
  return plain.categories.map(answer).map((predicted, block): Advice => {
    // A seed's scores only repeat its label, so it keeps those that the ranker gave unprompted.
    const scores = (seeds.has(block) ? plain : seeded).scores[block]
    if (own.has(block)) return { category: predicted, scores, doubt: 0 }
    const fromSite = carried.get(block)
    if (fromSite) {
      const { category, given } = fromSite
      return {
        category,
        scores,
        doubt: 0,
        spread: (given && category !== NONE) || category !== predicted ? 'site' : undefined,
      }
    }
    const category = answer(seeded.categories[block])
    const spread = !category || category === predicted ? undefined : own.size ? 'page' : 'site'
    return { category, scores, doubt: doubts[block], spread }
  })
}
