import { createStore } from 'zustand/vanilla'
import type { FrozenCopy } from '../../../frozen-page/frames.tsx'
import type { Needs } from './needs.ts'
import type { Outbox } from './outbox.ts'
import type { PageReader } from './page-reader.ts'
import type { PageSession } from './page-session.ts'

/** The way from page to page. */
export class Trail {
  /** Holds the copy that is loaded ahead. */
  readonly state = createStore<{ ahead?: FrozenCopy }>(() => ({}))
  readonly #needs: Needs
  readonly #outbox: Outbox
  readonly #session: PageSession
  readonly #reader: PageReader
  /** The pages that were open, in the order in which they first were. */
  readonly #visited: string[] = []
  /** What was selected on each page when it was left. */
  readonly #selections = new Map<string | undefined, number[]>()
  #ahead: string | undefined

  constructor(needs: Needs, outbox: Outbox, session: PageSession, reader: PageReader) {
    this.#needs = needs
    this.#outbox = outbox
    this.#session = session
    this.#reader = reader
  }

  /** Notes each page that is shown. Returns the function that ends it. */
  follow(): () => void {
    const { shell } = this.#needs
    const note = (): void => {
      const { pageId } = shell
      if (pageId && !this.#visited.includes(pageId)) this.#visited.push(pageId)
      if (pageId === this.#ahead) this.#ahead = undefined
    }
    note()
    const stop = shell.state.subscribe(note)
    return () => {
      stop()
      this.forgetAhead()
    }
  }

  /** False if there is no such page. */
  async goTo(where: 'next' | 'previous' | 'next to do'): Promise<boolean> {
    const { shell, mirror } = this.#needs
    // The first page shows before the list has come.
    if (!mirror.state.getState().rows) await mirror.updated()
    const { rows, error } = mirror.state.getState()
    if (!rows && error) throw error
    const pageId = where === 'next to do' ? this.#nextToDo() : this.#neighbour(where === 'next' ? 1 : -1)
    if (!pageId) return false
    if (where === 'previous' && !this.#visited.includes(pageId)) this.#visited.unshift(pageId)
    if (where === 'next to do') this.#session.awaitGlance()
    this.#selections.set(shell.pageId, shell.state.getState().selection)
    shell.show({ pageId, blocks: this.#selections.get(pageId) })
    return true
  }

  /** Reads and ranks the next page. A failure is left for when the page is opened. */
  async loadAhead(): Promise<void> {
    const id = this.#nextToDo()
    if (id === this.#ahead) return
    this.#ahead = id
    this.#reader.keepReady(id)
    const contents = id && (await this.#reader.contentsOf(id).catch(() => undefined))
    if (contents && id === this.#ahead)
      this.state.setState({ ahead: { document: contents.record.document, page: contents.segmented.page } })
  }

  /** The page that is loaded ahead stays the next, though doubts reorder the queue, until this is called. */
  forgetAhead(): void {
    this.#ahead = undefined
    this.#reader.keepReady(undefined)
  }

  /** The next page still to do. Those that were passed over come round again at the end. */
  #nextToDo(): string | undefined {
    const visited = this.#visited
    const { pageId = '' } = this.#needs.shell
    const leaving = this.#outbox.waiting().flatMap(({ events }) => events.filter(({ type }) => type === 'status'))
    const left = new Set([pageId, ...leaving.map(({ page }) => page)])
    const seen = new Set(visited)
    const queue = this.#needs.queue()
    const again = new Set(queue.filter((id) => seen.has(id) && !left.has(id)))
    const isNew = (id: string): boolean => !seen.has(id) && !left.has(id)
    return (
      visited.slice(visited.indexOf(pageId) + 1).find((id) => again.has(id)) ??
      queue.find((id) => id === this.#ahead && isNew(id)) ??
      queue.find(isNew) ??
      visited.find((id) => again.has(id))
    )
  }

  /** Along the trail; before its start, in the order in which pages came into the workspace. */
  #neighbour(by: 1 | -1): string | undefined {
    const { pageId = '' } = this.#needs.shell
    const rows = this.#needs.mirror.state.getState().rows ?? new Map()
    const isThere = (id: string): boolean => id === pageId || rows.get(id)?.removed === false
    const beside = (ids: string[]): string | undefined => ids[ids.indexOf(pageId) + by]
    return (
      beside(this.#visited.filter(isThere)) ??
      (by > 0 ? this.#nextToDo() : undefined) ??
      beside([...rows.keys()].filter(isThere))
    )
  }
}
