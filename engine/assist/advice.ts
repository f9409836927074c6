import type { Ranking, Seeds, SiteSeeds } from '../graph/graph.ts'
import type { PreparedRanking } from '../methods/rank.ts'
import { type ByCategory, type Category, NONE } from '../scheme/categories.ts'
import type { Scheme } from '../scheme/scheme.ts'
import { doubtsOf } from './doubt.ts'

/** What the machine makes of a block. It is never a label until a person accepts it. */
export interface Advice {
  /** Absent if there is no prediction, as when no model knows the categories of a scheme that is not sparse. */
  category?: Category
  scores: ByCategory<number>
  /** For a suggestion: whether it spread from labels on this page, or from the site's other pages. */
  spread?: 'page' | 'site'
  doubt: number
}

/** As when the best category has 60% and the next 40%. */
const CLOSE_CALL = 0.8

/** By block id. `plain` is the page's ranking without seeds. */
export function adviceOf(
  prepared: Pick<PreparedRanking, 'rank'>,
  plain: Ranking,
  own: Seeds,
  site: SiteSeeds,
  scheme: Scheme,
): Advice[] {
  const bySite = site.size ? prepared.rank(undefined, site) : plain
  const seeded = own.size ? prepared.rank(own, site) : bySite
  const plainDoubts = doubtsOf(plain)
  // A little of every label seeps along the edges. Only a close call is a doubt that the labels raised.
  const doubts = doubtsOf(seeded).map((doubt, block) =>
    doubt > CLOSE_CALL ? doubt : Math.min(doubt, plainDoubts[block]),
  )
  const answer = (category: Category): Category | undefined =>
    category === NONE && !scheme.sparse ? undefined : category
  const predictsAny = plain.categories.some((category) => category !== NONE)
  return plain.categories.map(answer).map((predicted, block): Advice => {
    // A seed's scores only repeat its label, so it keeps those that the ranker gave unprompted, if any.
    if (own.has(block)) return { category: predictsAny ? predicted : undefined, scores: plain.scores[block], doubt: 0 }
    const category = answer(seeded.categories[block])
    const advice = { category, scores: seeded.scores[block], doubt: doubts[block] }
    if (category === undefined) return advice
    if (category !== bySite.categories[block] && category !== predicted) return { ...advice, spread: 'page' }
    const edge = site.get(block)
    const isChosenElsewhere = edge?.given && edge.category === category && category !== NONE
    return category !== predicted || isChosenElsewhere ? { ...advice, spread: 'site' } : advice
  })
}
