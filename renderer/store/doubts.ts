import { create } from 'zustand'
import { api } from '../api/api.ts'
import { withCache } from './cache.ts'
import { type Measured, nextToMeasure } from './doubt-order.ts'
import { isBlind, NO_FILTER, queueOf } from './page-filter.ts'
import { useWorkspace } from './workspace.ts'

const PAGES_AT_A_TIME = 16
/** A new ranker measures so many pages again at once, and the rest at leisure. */
const URGENT_PAGES = 64
/** At leisure, the pause after some pages is this many times as long as they took. */
const PAUSE_FACTOR = 9

/** How unsure the ranker is of each page that is not blind, or how unsure the one before it was. */
export const useDoubts = create<{ doubts: ReadonlyMap<string, number>; error?: unknown }>(() => ({ doubts: new Map() }))

/** Oldest first. */
const measured = new Map<string, Measured>()
let round: { rankerKey: string; remeasured: number; pauseUntil: number } | undefined

function publish(): void {
  useDoubts.setState({ doubts: new Map(Array.from(measured, ([id, { doubt }]) => [id, doubt])) })
}

async function startRound(rankerKey: string): Promise<void> {
  if (!round) {
    for (const { id, ...own } of (await withCache(({ doubts }) => doubts.toArray())) ?? []) measured.set(id, own)
    publish()
  }
  round = { rankerKey, remeasured: 0, pauseUntil: 0 }
  useDoubts.setState({ error: undefined })
}

async function replace(ids: string[], fresh: ({ id: string } & Measured)[] = []): Promise<void> {
  const keys = ids.map((id): [string, string] => [measured.get(id)?.rankerKey ?? '', id])
  for (const id of ids) measured.delete(id)
  for (const { id, ...own } of fresh) measured.set(id, own)
  publish()
  await withCache(({ doubts }) => doubts.bulkDelete(keys).then(() => doubts.bulkPut(fresh)))
}

/** False when there is nothing to do for now. */
async function step(): Promise<boolean> {
  const { info, rows, current } = useWorkspace.getState()
  if (!info || !rows || !current) return false
  const { rankerKey, preferences } = info
  if (round?.rankerKey !== rankerKey) return startRound(rankerKey).then(() => true)
  const all = [...rows.values()]
  const blinded = all.filter((row) => isBlind(row, preferences) && measured.has(row.id)).map(({ id }) => id)
  if (blinded.length) return replace(blinded).then(() => true)
  const open = all.filter((row) => !row.removed && !isBlind(row, preferences))
  const start = performance.now()
  const isPaused = start < round.pauseUntil && open.every(({ id }) => measured.has(id))
  if (isPaused || useDoubts.getState().error) return false
  const toDo = queueOf(open, { ...NO_FILTER, order: 'oldest' }, preferences, new Map())
  const ids = nextToMeasure({ toDo, all: open.map(({ id }) => id) }, measured, rankerKey, PAGES_AT_A_TIME)
  if (!ids.length) return false
  round.remeasured += ids.filter((id) => measured.has(id)).length
  const answer = await api.workspace.doubts(ids)
  const fresh = Array.from(answer.doubts, ([id, doubt]) => ({ rankerKey: answer.rankerKey, id, doubt }))
  await replace([...answer.doubts.keys()], fresh)
  if (round.remeasured >= URGENT_PAGES) {
    const pause = PAUSE_FACTOR * (performance.now() - start)
    round.pauseUntil = performance.now() + pause
    setTimeout(measureDoubts, pause + 10)
  }
  // If the ranker was changed meanwhile or they have all become blind, the news of that starts the work again.
  return (answer.rankerKey === rankerKey && fresh.length > 0) || useWorkspace.getState().info !== info
}

let working = false

/** Measures the pages whose doubts are missing or out of date, in the background. */
export async function measureDoubts(): Promise<void> {
  if (working) return
  working = true
  try {
    while (await step());
  } catch (error) {
    useDoubts.setState({ error })
  } finally {
    working = false
  }
}
