import { setTimeout as sleep } from 'node:timers/promises'
import type { Page } from '../../engine/page/page.ts'
import { pageAddress } from '../../engine/webs/address.ts'
import type { FollowedLink, WayReached } from '../../engine/webs/record/recorder.ts'
import { webAddress } from '../sources/addresses.ts'
import { measureTab } from './capture.ts'
import { type Observation, observe } from './in-page/observe.ts'
import type { Tab } from './tab.ts'
import { FrameWorld } from './world.ts'

/** `open` is a page that was showing when watching began, and whose address was not typed. */
export type SeenWay = WayReached | 'form' | 'open'

interface Watcher {
  active(): void
  typed(field: string, value: string): void
  /** While no page is read: an address was entered, or a form led to it. */
  sent(url: string): void
  /** Without it no page is read, and only what is typed is heard. */
  pages?: PageWatcher
}

export interface PageWatcher {
  /** The tab has gone on to another page. */
  left(): void
  /** The new page has settled, or is being left before it did. */
  arrived(page: Page, way: SeenWay): void
  changed(page: Page): void
}

interface Stay {
  url: string
  way: SeenWay | undefined
  page?: Page
  announced?: boolean
  touched?: boolean
  /** Once something is typed, the page may show it or what it led to, so it is not read again. */
  typedOn?: boolean
  stale: boolean
}

const WORLD = 'pagewalk-observer'
const BINDING = 'reportToPagewalk'
const MILLISECONDS = { quiet: 400, settle: 4000, refresh: 2000, click: 1500, slowClick: 20_000 }
const MAX_READINGS = 30

/** Watches someone browse in a tab, single-page sites included, and tells what pages they reach and how. */
export class Observer {
  private stay: Stay | undefined
  private cause: { way: FollowedLink | 'form'; time: number; started?: boolean } | undefined
  private readonly entries = new Set<number>()
  private readonly stops: (() => unknown)[] = []

  constructor(
    private readonly tab: Tab,
    private readonly watcher: Watcher,
  ) {}

  async start(): Promise<void> {
    const { tab } = this
    const { frame } = (await tab.send('Page.getFrameTree')).frameTree
    this.stops.push(
      tab.on('Runtime.bindingCalled', ({ name, payload }) => name === BINDING && this.hear(JSON.parse(payload))),
      tab.on('Page.frameStartedLoading', ({ frameId }) => {
        if (frameId === frame.id && this.cause) this.cause.started ||= Date.now() - this.cause.time < MILLISECONDS.click
      }),
      tab.on(
        'Page.frameNavigated',
        ({ frame: { parentId, url, urlFragment = '' } }) => parentId ?? this.navigated(url + urlFragment, false),
      ),
      tab.on('Page.navigatedWithinDocument', ({ frameId, url }) => frameId === frame.id && this.navigated(url, true)),
    )
    await tab.send('Runtime.enable')
    await tab.send('Runtime.addBinding', { name: BINDING, executionContextName: WORLD })
    const source = `((__name) => (${observe})('${BINDING}'))((named) => named)`
    const { identifier } = await tab.send('Page.addScriptToEvaluateOnNewDocument', {
      source,
      worldName: WORLD,
      runImmediately: true,
    })
    this.stops.push(
      () => tab.send('Page.removeScriptToEvaluateOnNewDocument', { identifier }),
      () => tab.send('Runtime.removeBinding', { name: BINDING }),
    )
    const { entries, currentIndex } = await tab.send('Page.getNavigationHistory')
    for (const { id } of entries) this.entries.add(id)
    const { url, transitionType } = entries[currentIndex]
    const way = transitionType === 'form_submit' ? 'form' : transitionType === 'typed' ? 'entered' : 'open'
    if (this.watcher.pages) this.begin(url, way)
  }

  async stop(): Promise<void> {
    this.announce()
    this.stay = undefined
    await Promise.allSettled(this.stops.splice(0).map(async (stop) => stop()))
  }

  private hear(report: Observation): void {
    const { stay } = this
    if (report.kind === 'changed') {
      if (stay) stay.stale = true
      return
    }
    if (report.kind === 'filled') {
      this.watcher.typed(report.field, report.value)
      return
    }
    if (stay) stay.touched = true
    if (report.kind === 'clicked')
      this.cause = { way: { url: report.url, occurrence: report.occurrence }, time: Date.now() }
    if (report.kind === 'submitted') this.cause = { way: 'form', time: Date.now() }
    if (report.kind === 'typed') {
      this.announce()
      if (stay) stay.typedOn = true
      this.watcher.typed(report.field, report.value)
    }
    this.watcher.active()
  }

  private navigated(url: string, withinDocument: boolean): void {
    const { stay, cause } = this
    this.cause = undefined
    // A jump to a fragment, or a script that rewrites the address by itself, is no new page.
    if (withinDocument && stay && pageAddress(url) === pageAddress(stay.url)) return
    const age = Date.now() - (cause?.time ?? 0)
    const meant = cause?.started || (typeof cause?.way === 'object' && cause.way.url === url)
    const way = age < (meant ? MILLISECONDS.slowClick : MILLISECONDS.click) ? cause?.way : undefined
    const redirected = stay && !stay.announced && !stay.touched && stay.way !== undefined && !way
    if (redirected) this.begin(url, undefined, stay.way)
    else {
      this.announce()
      this.watcher.pages?.left()
      this.begin(url, way)
    }
  }

  private begin(url: string, way: SeenWay | undefined, inherited?: SeenWay): void {
    const stay = webAddress(url) ? { url, way, stale: true } : undefined
    this.stay = stay
    // A page that cannot be read, because it is gone or past the limits, is simply not recorded.
    if (stay) this.follow(stay, inherited).catch(() => {})
  }

  private announce(): void {
    const { stay } = this
    if (!stay?.page || !stay.way || stay.announced) return
    stay.announced = true
    this.watcher.pages?.arrived(stay.page, stay.way)
  }

  /** Without a click or a form to go by, the tab's history tells how a page was reached. */
  private async wayByHistory(url: string, inherited?: SeenWay): Promise<SeenWay> {
    const { entries, currentIndex } = await this.tab.send('Page.getNavigationHistory')
    const { id, transitionType } = entries[currentIndex]
    const known = this.entries.has(id)
    this.entries.add(id)
    if (known)
      return currentIndex === entries.length - 1 && transitionType !== 'reload' && inherited ? inherited : 'other'
    if (transitionType === 'form_submit') return 'form'
    return transitionType === 'typed' ? 'entered' : (inherited ?? { url })
  }

  private async follow(stay: Stay, inherited?: SeenWay): Promise<void> {
    const world = await FrameWorld.open(this.tab)
    const status = await world.call(whenParsed)
    const way = await this.wayByHistory(stay.url, inherited)
    stay.way ??= way
    const { pages } = this.watcher
    if (!pages && (stay.way === 'form' || stay.way === 'entered')) this.watcher.sent(stay.url)
    if (!pages || status >= 400) return
    const start = Date.now()
    for (let readings = 0; this.stay === stay && !stay.typedOn && readings < MAX_READINGS; ) {
      // After a click, what changes may be the next page arriving.
      const leaving = Date.now() - (this.cause?.time ?? 0) < MILLISECONDS.click
      if (stay.stale && !leaving) {
        stay.stale = false
        readings++
        const page = await measureTab(this.tab)
        if (this.stay !== stay || stay.typedOn) return
        stay.page = page
        if (stay.announced) pages.changed(page)
      }
      await sleep(stay.announced ? MILLISECONDS.refresh : MILLISECONDS.quiet, undefined, { ref: false })
      if (this.stay === stay && (!stay.stale || Date.now() - start > MILLISECONDS.settle)) this.announce()
    }
  }
}

/** Resolves with the document's HTTP status once it is parsed. */
async function whenParsed(): Promise<number> {
  if (document.readyState === 'loading') await new Promise((resolve) => addEventListener('DOMContentLoaded', resolve))
  return (performance.getEntriesByType('navigation')[0] as PerformanceNavigationTiming | undefined)?.responseStatus ?? 0
}
