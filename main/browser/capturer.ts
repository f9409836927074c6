import pLimit, { type LimitFunction } from 'p-limit'
import type { Device } from '../../engine/handheld/devices.ts'
import { refuseLoginWall } from '../../engine/page/login-wall.ts'
import { type Page, type Snapshot, VIEWPORT } from '../../engine/page/page.ts'
import type { Logins } from '../fetch/logins.ts'
import type { Reach } from '../fetch/reach.ts'
import { namingPagewalk, USER_AGENT } from '../fetch/user-agent.ts'
import type { SavedPage } from '../sources/saved-page.ts'
import { measureSaved, measureTab, noteDevice, snapshotSaved, snapshotTab } from './capture.ts'
import { keepWithin } from './keep-within.ts'
import { loadLive, waitUntilStill } from './load-live.ts'
import { type CaptureScreen, useCaptureViewport } from './serve.ts'
import type { Browser, Tab, TabKind } from './tab.ts'
import type { Folds } from './unfold.ts'
import { clientHintsOf } from './user-agent.ts'

interface LivePage {
  address: string
  /** Asks the site, however long it allows its pages to be cached. */
  fresh?: boolean
  reach?: Reach
}

export type Capturable = ({ saved: SavedPage } | LivePage) & Folds

/** A tab's process grows with every page that it has shown, so it is replaced after this many. */
const PAGES_PER_TAB = 40

/** If the tab dies under the work, that is the failure, whatever the work made of it. */
function whileAlive<T>(tab: Tab, work: (tab: Tab) => Promise<T>): Promise<T> {
  return work(tab).finally(() => {
    if (tab.failure) throw tab.failure
  })
}

/** Captures pages in hidden tabs, at most `tabs` at a time. A page that fails takes only its own tab with it. */
export class Capturer {
  private readonly idle: { tab: Tab; pages: number; screen: CaptureScreen }[] = []
  private readonly limit: LimitFunction

  constructor(
    private readonly browser: Browser,
    tabs = 2,
    /** Seconds that a page may take to load, instead of the usual limit. */
    private readonly timeout?: number,
  ) {
    this.limit = pLimit(tabs)
  }

  /** For what is downloaded on the way to its pages. */
  get logins(): Logins | undefined {
    return this.browser.logins
  }

  /** The page with its layout. */
  page(source: Capturable, device?: Device): Promise<Page> {
    if ('saved' in source)
      return this.withSavedTab(
        async (tab) => noteDevice(tab, await measureSaved(tab, source.saved, source), device),
        device,
      )
    return this.withLivePage(source, device, async (tab) => {
      await waitUntilStill(tab)
      return noteDevice(tab, refuseLoginWall(await measureTab(tab, source), source.address), device)
    })
  }

  /** The page with its layout and its frozen copy. */
  snapshot(source: Capturable, device?: Device): Promise<Snapshot> {
    if ('saved' in source) return this.withSavedTab((tab) => snapshotSaved(tab, source.saved, device, source), device)
    return this.withLivePage(source, device, async (tab) => {
      const snapshot = await snapshotTab(tab, device, source)
      refuseLoginWall(snapshot.page, source.address)
      return snapshot
    })
  }

  /** Lends a tab without network, with this screen. Leave its settings as they were. */
  withSavedTab<T>(work: (tab: Tab) => Promise<T>, screen: CaptureScreen = VIEWPORT): Promise<T> {
    return this.limit(async () => {
      let lent = this.idle.pop()
      while (lent?.tab.failure) {
        await lent.tab.close()
        lent = this.idle.pop()
      }
      lent ??= { tab: await this.open('saved', screen), pages: 0, screen }
      try {
        if (lent.screen !== screen) await useCaptureViewport(lent.tab, screen)
        lent.screen = screen
        const result = await whileAlive(lent.tab, work)
        if (++lent.pages < PAGES_PER_TAB) this.idle.push(lent)
        else await lent.tab.close()
        return result
      } catch (error) {
        await lent.tab.close()
        throw error
      }
    })
  }

  private withLivePage<T>(
    { address, reach, fresh }: LivePage,
    device: Device | undefined,
    work: (tab: Tab) => Promise<T>,
  ): Promise<T> {
    return this.limit(async () => {
      this.browser.checkAddress(address)
      const tab = await this.open('live', device)
      try {
        const userAgent = device ? namingPagewalk(device.userAgent) : USER_AGENT
        await tab.send('Emulation.setUserAgentOverride', { userAgent, userAgentMetadata: clientHintsOf(userAgent) })
        if (fresh) await tab.send('Network.setCacheDisabled', { cacheDisabled: true })
        return await whileAlive(tab, () => keepWithin(tab, reach, () => loadLive(tab, address).then(() => work(tab))))
      } finally {
        await tab.close()
      }
    })
  }

  private async open(kind: TabKind, screen?: CaptureScreen): Promise<Tab> {
    const tab = await this.browser.openTab(kind)
    if (this.timeout) tab.loadSeconds = this.timeout
    await useCaptureViewport(tab, screen)
    return tab
  }
}
