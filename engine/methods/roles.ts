import { schemeOf } from '../model/model.ts'
import { NONE } from '../scheme/categories.ts'
import { byBlock, type CategoryTable, fromColumns, rowOf, topsOf } from '../scheme/category-table.ts'
import { type ByRole, PAPER_SCHEME, ROLES, type Role } from '../scheme/paper-scheme.ts'
import { hasRole, roleOf, roleProbabilities } from '../scheme/roles.ts'
import { counterpart, isSameScheme, namesOf } from '../scheme/scheme.ts'
import type { SegmentedPage } from '../segment/blocks.ts'
import { type BlockAnswer, blockAnswers, isDecided, sharesOf } from './block-answers.ts'
import { schemeFor } from './method.ts'
import { DEFAULT_METHOD, prepareRanking, type Ranker } from './rank.ts'

/** What each ordinary block is to handhelds, templates and `extract`, by block id. */
export interface RoleRanking {
  roles: Role[]
  shares: ByRole<number>[]
  /** The blocks whose role a label decides. */
  labelled: Set<number>
  /** The blocks that the scheme says are something other than its main text, and gives no role. */
  barred: Set<number>
}

/** Whether the ranker's categories are the roles themselves, and its model knows them all. */
export function answersInRoles(ranker: Ranker): boolean {
  const scheme = schemeFor(ranker)
  return (
    isSameScheme(PAPER_SCHEME, scheme) &&
    isSameScheme(schemeOf(ranker.model), scheme) &&
    scheme.categories.every(({ name, role }) => name === role)
  )
}

function shippedGuesses(segmented: SegmentedPage, ranker: Ranker): CategoryTable {
  const shipped = { ...ranker, method: DEFAULT_METHOD, model: ranker.fallback ?? ranker.model, scheme: PAPER_SCHEME }
  const shares = prepareRanking(segmented, shipped).rank().scores.map(sharesOf)
  return fromColumns(ROLES, (role) => shares.map((own) => own[role]))
}

function rankingOf(table: CategoryTable, labelled = new Set<number>(), barred = new Set<number>()): RoleRanking {
  return { roles: topsOf(table) as Role[], shares: byBlock(table) as ByRole<number>[], labelled, barred }
}

/** Whether the model has learned the scheme's main text and finds some here. Until then the shipped model finds it. */
function findsContent(ranker: Ranker, answers: BlockAnswer[]): boolean {
  const scheme = schemeFor(ranker)
  const known = schemeOf(ranker.model).categories.map((category) => counterpart(scheme, category))
  return answers.some(({ category }) => known.includes(category) && roleOf(scheme, category) === 'content')
}

/** By the ranker's scheme and, where that gives no role, by the shipped model. `segmented` is in ordinary blocks. */
export function rankRoles(segmented: SegmentedPage, ranker: Ranker, given?: BlockAnswer[]): RoleRanking {
  const scheme = schemeFor(ranker)
  if (!scheme.categories.some(({ role }) => role)) return rankingOf(shippedGuesses(segmented, ranker))

  const answers = given ?? blockAnswers(segmented, ranker)
  const isContentFound = scheme.sparse && findsContent(ranker, answers)
  const isNoneFinal = (block: number): boolean => isContentFound || isDecided(answers[block])
  const own = fromColumns([...namesOf(scheme), NONE], (category) =>
    answers.map((answer) => (isDecided(answer) ? +(answer.label === category) : (answer.shares[category] ?? 0))),
  )
  const table = roleProbabilities(own, scheme, { guess: () => shippedGuesses(segmented, ranker), isNoneFinal })

  const [labelled, barred] = [new Set<number>(), new Set<number>()]
  for (const [block, answer] of answers.entries()) {
    const role = roleOf(scheme, answer.category)
    if (!role && hasRole(scheme, 'content') && (answer.category !== NONE || isNoneFinal(block))) barred.add(block)
    if (isDecided(answer) && (role || barred.has(block))) labelled.add(block)
    if (isDecided(answer) && role) rowOf(table, block).set(ROLES.map((each) => +(each === role)))
  }
  return rankingOf(table, labelled, barred)
}
