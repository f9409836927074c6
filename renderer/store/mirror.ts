import { createStore } from 'zustand/vanilla'
import { Updater } from '../../engine/updater.ts'
import type { WorkspaceInfo } from '../../main/api/services/workspace.ts'
import type { Api } from '../../main/api/services.ts'
import type { PageRow } from '../../main/workspace/page-rows.ts'
import type { onEvent } from '../api/api.ts'
import { type Clock, RETRY_MILLISECONDS } from './clock.ts'

interface MirrorState {
  info?: WorkspaceInfo
  /** By id, oldest first, removed pages too. At first they may be those of the last launch. */
  rows?: ReadonlyMap<string, PageRow>
  /** Whether the rows have been checked against the folder. */
  current: boolean
  /** Main has opened another workspace, and the rest of this state stays as it was. */
  left?: boolean
  error?: unknown
}

interface Needs {
  api: Pick<Api, 'workspace'>
  onEvent: typeof onEvent
  /** Keeps rows between launches. It never fails. */
  storage: { read(): Promise<PageRow[] | undefined>; write(rows: PageRow[], gone: string[]): void }
  clock: Clock
  /** The rows wait for this: thousands take seconds to make. */
  firstScreen?: Promise<void>
}

function byAge(rows: Iterable<PageRow>): Map<string, PageRow> {
  return new Map([...rows].sort((a, b) => (a.time + a.id < b.time + b.id ? -1 : 1)).map((row) => [row.id, row]))
}

/** No page has this id. */
const EVERY_PAGE = ''

/** The window's workspace, kept in step with its folder. */
export class Mirror {
  readonly state = createStore<MirrorState>(() => ({ current: false }))
  readonly #needs: Needs
  readonly #updater = new Updater<string>((ids) => this.#update(ids))
  #cancelRetry: (() => void) | undefined

  constructor(needs: Needs) {
    this.#needs = needs
    needs.onEvent('pagesChanged', ({ pages }) => this.#updater.request(pages))
    needs.onEvent('workspaceSwitched', () => this.state.setState({ left: true }))
    this.load()
  }

  load(): void {
    this.#updater.request([EVERY_PAGE])
  }

  /** Resolves once the state has every change that main has told of. */
  updated(): Promise<void> {
    return this.#updater.done()
  }

  async #update(ids: string[]): Promise<void> {
    const { error: missed, left } = this.state.getState()
    if (left) return
    this.#cancelRetry?.()
    const parts = missed || ids.includes(EVERY_PAGE) ? [this.#loadAll()] : [this.#updateInfo(), this.#updateRows(ids)]
    const failure = (await Promise.allSettled(parts)).find((part) => part.status === 'rejected')
    if (failure?.reason !== missed) this.state.setState({ error: failure?.reason })
    if (failure) this.#cancelRetry = this.#needs.clock.after(RETRY_MILLISECONDS, () => this.load())
  }

  async #loadAll(): Promise<void> {
    await this.#updateInfo()
    await this.#needs.firstScreen
    const { info, rows } = this.state.getState()
    const cached = rows ? [] : await this.#needs.storage.read()
    const usable = cached?.filter(({ stamp }) => info && stamp.startsWith(info.rowFormat))
    if (usable?.length) this.state.setState({ rows: byAge(usable) })
    await this.#updateRows()
  }

  async #updateInfo(): Promise<void> {
    const info = await this.#needs.api.workspace.info()
    const { info: known, left } = this.state.getState()
    // Much is worked out from the scheme, so it keeps its identity while it is unchanged.
    if (known && JSON.stringify(info.scheme) === JSON.stringify(known.scheme)) info.scheme = known.scheme
    if (!left && JSON.stringify(info) !== JSON.stringify(known)) this.state.setState({ info })
  }

  /** Of some pages, or else of all. */
  async #updateRows(ids?: string[]): Promise<void> {
    const known = this.state.getState().rows ?? new Map<string, PageRow>()
    const stamps = new Map((ids ?? [...known.keys()]).map((id) => [id, known.get(id)?.stamp]))
    const { rows, gone } = await this.#needs.api.workspace.rows(stamps, !ids)
    if (this.state.getState().left || (ids && !rows.length && !gone.length)) return
    const next = new Map(known)
    for (const id of gone) next.delete(id)
    for (const row of rows) next.set(row.id, row)
    const inPlace = rows.every(({ id, time }) => known.get(id)?.time === time)
    this.state.setState({ rows: inPlace ? next : byAge(next.values()), current: true })
    this.#needs.storage.write(rows, gone)
  }
}
