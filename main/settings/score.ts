import { setImmediate } from 'node:timers/promises'
import { LRUCache } from 'lru-cache'
import { acceptedShare } from '../../engine/evaluation/by-hand.ts'
import { macroF1, type Score, scoresOfTally, sumTallies, type Tally, tallyOf } from '../../engine/evaluation/tally.ts'
import { type TruthOptions, truthOf } from '../../engine/labels/truth.ts'
import { methodNamed, prepareRanking, type Ranker } from '../../engine/methods/rank.ts'
import { schemeOf } from '../../engine/model/model.ts'
import { type ByCategory, type Category, LEFT_OUT } from '../../engine/scheme/categories.ts'
import { namesOf, sharesCategories } from '../../engine/scheme/scheme.ts'
import { type BlockGold, blockGold } from '../../engine/training/example.ts'
import { goldOf } from '../../engine/training/gold.ts'
import { hashOf } from '../hash.ts'
import { methodOn, rankerKey, segmentedPage } from '../workspace/analyses.ts'
import type { Workspace } from '../workspace/workspace.ts'

export interface SettingsScores {
  pages: number
  /** Of those, the pages with labels from a model where no person has given one. */
  modelLabelled: number
  /** The share of gold's weight that is accepted predictions. */
  acceptedShare: number
  /** Whether the rankers need a model, and theirs knows none of the categories. Nothing is scored then. */
  unknownScheme: boolean
  /** For each of the rankers. */
  scores: { categories: ByCategory<Score>; macroF1: number }[]
}

/** By block. They spare ranking again under the settings that stay as they are. */
const predictions = new LRUCache<string, Category[]>({
  maxSize: 2 ** 25,
  sizeCalculation: ({ length }) => 8 * length + 200,
})

/** Ranks the workspace's labelled pages with each ranker, without seeds, and scores the result against the labels. */
export async function scoreSettings(
  workspace: Workspace,
  rankers: Ranker[],
  signal: AbortSignal,
  counted: TruthOptions = {},
): Promise<SettingsScores> {
  const modelKey = await rankerKey(workspace)
  const keys = rankers.map(({ method, settings }) =>
    hashOf(JSON.stringify([modelKey, method, workspace.predictions.keyOf(method), settings]), 16),
  )
  const tallies: Tally[][] = rankers.map(() => [])
  const { scheme } = workspace
  const names = namesOf(scheme)
  if (rankers.some(({ method, model }) => methodNamed(method).scores && !sharesCategories(schemeOf(model), scheme)))
    return { pages: 0, modelLabelled: 0, acceptedShare: 0, unknownScheme: true, scores: [] }
  const golds: BlockGold[][] = []
  let modelLabelled = 0
  for (const { id, capture } of workspace.pages()) {
    const events = workspace.eventsOn(id)
    if (!events.some(({ type }) => type === 'label' || type === 'settle' || type === 'status')) continue
    await setImmediate(undefined, { signal })
    const segmented = await segmentedPage(workspace, id)
    const labels = truthOf(segmented.page, events, counted)
    const gold = blockGold(segmented, goldOf(segmented, labels, scheme)).filter(
      ({ accepted }) => accepted[0] !== LEFT_OUT,
    )
    if (gold.length === 0) continue
    golds.push(gold)
    if ([...labels.values()].some(({ labeller }) => labeller.kind === 'model')) modelLabelled++
    for (const [at, given] of rankers.entries()) {
      const ranker = { ...given, ...(await methodOn(workspace, id, given.method)) }
      const key = `${capture} ${keys[at]}`
      const said = predictions.get(key) ?? prepareRanking(segmented, ranker).rank().categories
      predictions.set(key, said)
      tallies[at].push(tallyOf(names, gold, said))
    }
  }
  const scores = tallies
    .map((own) => sumTallies(names, own))
    .map((tally) => ({ categories: scoresOfTally(tally), macroF1: macroF1(tally) }))
  return {
    pages: golds.length,
    modelLabelled,
    acceptedShare: acceptedShare(golds.flat()),
    unknownScheme: false,
    scores,
  }
}
