import { create } from 'zustand'
import type { WorkspaceInfo } from '../../main/api/services/workspace.ts'
import type { PageRow } from '../../main/workspace/page-rows.ts'
import { api, onEvent } from '../api/api.ts'
import { withCache } from './cache.ts'
import { Updater } from './updater.ts'

interface WorkspaceState {
  info?: WorkspaceInfo
  /** By id, oldest first, removed pages too. At first they may be those of the last launch. */
  rows?: ReadonlyMap<string, PageRow>
  /** Whether the rows have been checked against the folder. */
  current: boolean
  error?: unknown
}

/** The open workspace, kept in step with its folder. */
export const useWorkspace = create<WorkspaceState>(() => ({ current: false }))

function byAge(rows: Iterable<PageRow>): Map<string, PageRow> {
  return new Map([...rows].sort((a, b) => (a.time + a.id < b.time + b.id ? -1 : 1)).map((row) => [row.id, row]))
}

async function updateInfo(): Promise<void> {
  const info = await api.workspace.info()
  const known = useWorkspace.getState().info
  // Much is worked out from the scheme, so it keeps its identity while it is unchanged.
  if (known && JSON.stringify(info.scheme) === JSON.stringify(known.scheme)) info.scheme = known.scheme
  if (JSON.stringify(info) !== JSON.stringify(known)) useWorkspace.setState({ info })
}

/** Of some pages, or else of all. */
async function updateRows(ids?: string[]): Promise<void> {
  const known = useWorkspace.getState().rows ?? new Map<string, PageRow>()
  const stamps = new Map((ids ?? [...known.keys()]).map((id) => [id, known.get(id)?.stamp]))
  const { rows, gone } = await api.workspace.rows(stamps, !ids)
  if (ids && !rows.length && !gone.length) return
  const next = new Map(known)
  for (const id of gone) next.delete(id)
  for (const row of rows) next.set(row.id, row)
  const inPlace = rows.every(({ id, time }) => known.get(id)?.time === time)
  useWorkspace.setState({ rows: inPlace ? next : byAge(next.values()), current: true, error: undefined })
  withCache((cache) =>
    Promise.all([rows.length && cache.rows.bulkPut(rows), gone.length && cache.rows.bulkDelete(gone)]),
  )
}

async function loadAll(): Promise<void> {
  const [cached] = await Promise.all([withCache((cache) => cache.rows.toArray()), updateInfo()])
  const { info } = useWorkspace.getState()
  const usable = cached?.filter(({ stamp }) => info && stamp.startsWith(info.rowFormat))
  if (usable?.length) useWorkspace.setState({ rows: byAge(usable) })
  await updateRows()
}

/** No page has this id. */
const EVERY_PAGE = ''

const updater = new Updater<string>((ids) =>
  (ids.includes(EVERY_PAGE) ? loadAll() : Promise.all([updateInfo(), updateRows(ids)])).catch((error) =>
    useWorkspace.setState({ error }),
  ),
)

export const loadWorkspace = (): void => updater.request([EVERY_PAGE])

/** Resolves once the state has every change that main has told of. */
export const workspaceUpdated = (): Promise<void> => updater.done()

onEvent('pagesChanged', ({ pages }) => updater.request(pages))

loadWorkspace()
