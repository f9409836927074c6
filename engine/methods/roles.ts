import type { Seeds } from '../graph/graph.ts'
import { type Category, NONE } from '../scheme/categories.ts'
import { byBlock, type CategoryTable, fromColumns, topsOf } from '../scheme/category-table.ts'
import { type ByRole, ROLES, type Role } from '../scheme/paper-scheme.ts'
import { hasRole, roleOf, roleProbabilities } from '../scheme/roles.ts'
import { answersOf } from '../scheme/scheme.ts'
import type { SegmentedPage } from '../segment/blocks.ts'
import { schemeFor } from './method.ts'
import { DEFAULT_METHOD, prepareRanking, type Ranker, segmentFor } from './rank.ts'

/** What each block is to handhelds, templates and `extract`, by block id. */
export interface RoleRanking {
  categories: Role[]
  scores: ByRole<number>[]
}

/** Whether the ranker's categories are the roles themselves. */
export function answersInRoles(ranker: Ranker): boolean {
  const { sparse, categories } = schemeFor(ranker)
  return !sparse && categories.length === ROLES.length && categories.every(({ name, role }) => name === role)
}

/** The ranker's scores as shares, for the blocks of `segmented`. Where it ranks single leaves, the longest speaks. */
function ownScores(segmented: SegmentedPage, ranker: Ranker, seeds: Seeds): CategoryTable {
  const { page, blocks } = segmented
  const own = schemeFor(ranker).sparse ? segmentFor(page, ranker) : segmented
  const owners = new Map(own.blocks.flatMap(({ id, leaves }) => leaves.map((leaf) => [leaf, id])))
  const longest = (a: number, b: number): number => (page.nodes[b].text.length > page.nodes[a].text.length ? b : a)
  const speakers = blocks.map(({ leaves }) => owners.get(leaves.reduce(longest)) ?? 0)
  const { scores } = prepareRanking(own, ranker).rank(
    new Map(Array.from(seeds, ([block, label]) => [speakers[block], label])),
  )
  const totals = scores.map((row) => Object.values(row).reduce((sum, score) => sum + score) || 1)
  return fromColumns([...new Set([...answersOf(schemeFor(ranker)), NONE])], (category) =>
    speakers.map((speaker, block) =>
      seeds.has(block) ? +(seeds.get(block) === category) : (scores[speaker][category] ?? 0) / totals[speaker],
    ),
  )
}

/** The probabilities of the roles: by the ranker's scheme and, for what has no role there, by the shipped model. */
export function roleScores(segmented: SegmentedPage, ranker: Ranker, seeds: Seeds = new Map()): CategoryTable {
  const scheme = schemeFor(ranker)
  const { fallback, settings } = ranker
  const guesses = fallback && prepareRanking(segmented, { method: DEFAULT_METHOD, model: fallback, settings }).rank()
  const guessed = guesses && fromColumns(ROLES, (role) => guesses.scores.map((scores) => scores[role]))
  if (guessed && !ROLES.some((role) => hasRole(scheme, role))) return guessed
  return roleProbabilities(ownScores(segmented, ranker, seeds), scheme, guessed)
}

/** `segmented` is in ordinary blocks, whatever the scheme, and `seeds` are in the scheme's categories. */
export function rankRoles(segmented: SegmentedPage, ranker: Ranker, seeds?: Seeds): RoleRanking {
  if (answersInRoles(ranker)) {
    const { categories, scores } = prepareRanking(segmented, ranker).rank(seeds)
    if (categories.every((category: Category) => roleOf(schemeFor(ranker), category)))
      return { categories, scores } as RoleRanking
  }
  const table = roleScores(segmented, ranker, seeds)
  return { categories: topsOf(table), scores: byBlock(table) } as RoleRanking
}
