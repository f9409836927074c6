import { create } from 'zustand'
import { api } from '../api/api.ts'
import { withCache } from './cache.ts'
import { isBlind } from './page-filter.ts'
import { useWorkspace } from './workspace.ts'

const PAGES_AT_A_TIME = 16

/** How unsure the chosen ranker is of each page that is not blind, so far as that is known yet. */
export const useDoubts = create<{ rankerKey?: string; doubts: ReadonlyMap<string, number>; error?: unknown }>(() => ({
  doubts: new Map(),
}))

async function switchRanker(rankerKey: string): Promise<void> {
  const kept = await withCache(async ({ doubts }) => {
    await doubts.where('rankerKey').notEqual(rankerKey).delete()
    return doubts.toArray()
  })
  useDoubts.setState({ rankerKey, doubts: new Map(kept?.map(({ id, doubt }) => [id, doubt])), error: undefined })
}

async function forget(rankerKey: string, ids: Set<string>): Promise<void> {
  useDoubts.setState(({ doubts }) => ({ doubts: new Map([...doubts].filter(([id]) => !ids.has(id))) }))
  await withCache(({ doubts }) => doubts.bulkDelete(Array.from(ids, (id): [string, string] => [rankerKey, id])))
}

/** False when there is nothing left to do. */
async function step(): Promise<boolean> {
  const { info, rows, current } = useWorkspace.getState()
  const { rankerKey, doubts, error } = useDoubts.getState()
  if (!info || !rows || !current) return false
  if (info.rankerKey !== rankerKey) return switchRanker(info.rankerKey).then(() => true)
  const due = [...rows.values()].filter((row) => isBlind(row, info.preferences) === doubts.has(row.id))
  const blinded = due.flatMap(({ id }) => (doubts.has(id) ? id : []))
  if (blinded.length) return forget(rankerKey, new Set(blinded)).then(() => true)
  if (error) return false
  const ids = due.flatMap(({ id, removed }) => (removed ? [] : id)).slice(0, PAGES_AT_A_TIME)
  if (!ids.length) return false
  const measured = await api.workspace.doubts(ids)
  // The ranker was changed meanwhile, and the news of that starts the work again.
  if (measured.rankerKey !== rankerKey) return useWorkspace.getState().info?.rankerKey !== rankerKey
  // Likewise if they have all become blind.
  if (!measured.doubts.size) return false
  const entries = Array.from(measured.doubts, ([id, doubt]) => ({ rankerKey, id, doubt }))
  useDoubts.setState({ doubts: new Map([...doubts, ...measured.doubts]) })
  await withCache((cache) => cache.doubts.bulkPut(entries))
  return true
}

let working = false

/** Measures the pages that are still unmeasured, in the background. */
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
