import { randomUUID } from 'node:crypto'
import pLimit from 'p-limit'
import { messageOf } from '../../engine/errors.ts'
import type { Ranker } from '../../engine/methods/rank.ts'
import type { Page } from '../../engine/page/page.ts'
import { pageAddress } from '../../engine/webs/address.ts'
import { ActiveClock } from '../../engine/webs/record/clock.ts'
import { templateAt } from '../../engine/webs/record/pages.ts'
import type { WayReached } from '../../engine/webs/record/recorder.ts'
import { knownTo, TypedText } from '../../engine/webs/record/typed-text.ts'
import { Observer, type PageWatcher, type SeenWay } from '../browser/observer.ts'
import type { Tab } from '../browser/tab.ts'
import { editInWorker, inWorker } from './in-worker.ts'
import type { RankedPage } from './judge.ts'
import type { WebStore } from './store.ts'

export interface RecordingState {
  on: boolean
  /**
   * What became of the present page. It is `withheld` if its address may hold typed text,
   * and `apart` if no recorded link or entered address led to it.
   */
  page?: 'recorded' | 'withheld' | 'apart'
  url?: string
  /** The title of the entry point that it was recorded under. */
  entry?: string
  error?: string
}

interface RecordingOptions {
  store: WebStore
  ranker(): Promise<Ranker>
  /** Calls back with the tab to watch, now and whenever there is a new one. Returns what stops that. */
  onTab(listener: (tab: Tab) => Promise<void>): () => void
  onChange(state: RecordingState): void
}

/** A site or a section of one. Anything more in an entered address may be a search or a secret. */
function isPlain(address: string): boolean {
  const { pathname, search, hash } = new URL(pageAddress(address))
  return !search && !hash && /^\/([\w-]{1,24}\/?)?(index\.\w+)?$/.test(pathname)
}

/** Joins the observer of the live tab to the recorder and the store, and keeps typed text out of them. */
export class Recording {
  state: RecordingState = { on: false }
  private readonly inTurn = pLimit(1)
  private readonly clock = new ActiveClock()
  /** Names its recorder, which lives in the worker. */
  private readonly run = randomUUID()
  private readonly typed = new TypedText()
  private observer: Observer | undefined
  private tab: Tab | undefined
  private readonly watchInTurn = pLimit(1)
  private readonly stopWatching: () => void
  private unrecorded: Page | undefined

  constructor(private readonly options: RecordingOptions) {
    // What is typed with recording off may be repeated by a page that is recorded or followed later.
    this.stopWatching = options.onTab((tab) => {
      this.tab = tab
      return this.watch(this.state.on)
    })
  }

  async start(): Promise<void> {
    if (this.state.on) return
    // A damaged web is reported now, and not at every page.
    await this.options.store.read()
    this.update({ on: true })
    await this.watch(true)
  }

  async stop(): Promise<void> {
    if (!this.state.on) return
    // A tab that has crashed cannot be watched, and its successor will be.
    await this.watch(false).catch(() => {})
    this.leave()
    await this.queue(() => this.options.store.change('recorded', editInWorker('endRun', this.run)))
    this.update({ on: false })
  }

  async close(): Promise<void> {
    this.stopWatching()
    this.tab = undefined
    await this.stop()
    await this.watch(false)
  }

  /** The page is out of sight, so its time stops until the person uses it again. */
  pause(): void {
    this.clock.pause(Date.now())
  }

  /** Records the present page as an entry point, address and all, because the person says so. */
  keepAddress(): Promise<void> {
    return this.queue(async () => this.unrecorded && this.record(this.unrecorded, 'entered'))
  }

  /** Forgets in turn with what is still being recorded, and records nothing more of the present page. */
  async forget(work: () => Promise<void>): Promise<void> {
    await this.inTurn(async () => {
      await work()
      if (this.state.on) await inWorker('lose', this.run)
      this.unrecorded = undefined
      this.update({ on: this.state.on })
    })
  }

  /** The page without typed text, with its categories. */
  async rank(page: Page): Promise<RankedPage> {
    const known = knownTo(await this.options.store.read())
    return inWorker('rank', this.typed.scrub(page, known), await this.options.ranker())
  }

  private update(state: RecordingState): void {
    this.state = state
    this.options.onChange(state)
  }

  private queue(work: () => Promise<unknown>): Promise<void> {
    return this.inTurn(work).then(
      () => {},
      (error) => this.update({ on: this.state.on, error: messageOf(error) }),
    )
  }

  private watch(readsPages: boolean): Promise<void> {
    const pages: PageWatcher = {
      left: () => this.leave(),
      arrived: (page, way) => this.queue(() => this.arrive(page, way)),
      changed: (page) =>
        this.queue(async () => this.state.page === 'recorded' && inWorker('refresh', this.run, await this.rank(page))),
    }
    return this.watchInTurn(async () => {
      await this.observer?.stop()
      if (readsPages) this.clock.lap(Date.now())
      this.observer =
        this.tab &&
        new Observer(this.tab, {
          active: () => this.clock.tick(Date.now()),
          typed: (field, value) => this.typed.note(field, value),
          sent: (url) =>
            this.queue(async () => templateAt(await this.options.store.read(), url) || this.typed.addQueryOf(url)),
          pages: readsPages ? pages : undefined,
        })
      await this.observer?.start()
    })
  }

  private leave(): void {
    const seconds = this.clock.lap(Date.now())
    this.queue(async () => {
      if (this.state.page === 'recorded')
        await this.options.store.change('recorded', editInWorker('leave', this.run, seconds))
      this.unrecorded = undefined
      this.update({ on: this.state.on })
    })
  }

  private async arrive(page: Page, way: SeenWay): Promise<void> {
    const web = await this.options.store.read()
    const unlinked = way === 'form' || way === 'open'
    const byHand = unlinked || way === 'entered'
    if (templateAt(web, page.url)) return this.record(page, unlinked ? 'visited' : way)
    if (byHand) this.typed.addQueryOf(page.url)
    const holdsTyped = this.typed.finder()(page.url) && !knownTo(web).has(page.url)
    const doubtful = way === 'form' || (byHand && !isPlain(page.url))
    if (!holdsTyped && !doubtful) return this.record(page, byHand ? 'entered' : way)
    await inWorker('lose', this.run)
    this.unrecorded = page
    this.update({ on: true, page: 'withheld', url: page.url })
  }

  private async record(page: Page, way: WayReached): Promise<void> {
    const arrival = editInWorker('arrive', this.run, await this.rank(page), way, new Date().toISOString())
    const entry = await this.options.store.change('recorded', arrival)
    this.unrecorded = entry === undefined ? page : undefined
    this.update({ on: true, page: entry === undefined ? 'apart' : 'recorded', url: page.url, entry })
  }
}
