import pLimit, { type LimitFunction } from 'p-limit'
import type { Page, Snapshot } from '../../engine/page/page.ts'
import type { SavedPage } from '../sources/saved-page.ts'
import { measureSaved, measureTab, snapshotSaved, snapshotTab } from './capture.ts'
import { loadLive, waitUntilStill } from './load-live.ts'
import { useCaptureViewport } from './serve.ts'
import type { Browser, Tab, TabKind } from './tab.ts'

interface LivePage {
  address: string
  /** Asks the site, however long it allows its pages to be cached. */
  fresh?: boolean
}

export type Capturable = { saved: SavedPage } | LivePage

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
  private readonly idle: { tab: Tab; pages: number }[] = []
  private readonly limit: LimitFunction

  constructor(
    private readonly browser: Browser,
    tabs = 2,
  ) {
    this.limit = pLimit(tabs)
  }

  /** The page with its layout. */
  page(source: Capturable): Promise<Page> {
    if ('saved' in source) return this.withSavedTab((tab) => measureSaved(tab, source.saved))
    return this.withLivePage(source, (tab) => waitUntilStill(tab).then(() => measureTab(tab)))
  }

  /** The page with its layout and its frozen copy. */
  snapshot(source: Capturable): Promise<Snapshot> {
    if ('saved' in source) return this.withSavedTab((tab) => snapshotSaved(tab, source.saved))
    return this.withLivePage(source, snapshotTab)
  }

  /** Lends a tab without network, at the capture viewport. Leave its settings as they were. */
  withSavedTab<T>(work: (tab: Tab) => Promise<T>): Promise<T> {
    return this.limit(async () => {
      let lent = this.idle.pop()
      while (lent?.tab.failure) {
        await lent.tab.close()
        lent = this.idle.pop()
      }
      lent ??= { tab: await this.open('saved'), pages: 0 }
      try {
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

  private withLivePage<T>({ address, fresh }: LivePage, work: (tab: Tab) => Promise<T>): Promise<T> {
    return this.limit(async () => {
      this.browser.checkAddress(address)
      const tab = await this.open('live')
      try {
        if (fresh) await tab.send('Network.setCacheDisabled', { cacheDisabled: true })
        return await whileAlive(tab, () => loadLive(tab, address).then(() => work(tab)))
      } finally {
        await tab.close()
      }
    })
  }

  private async open(kind: TabKind): Promise<Tab> {
    const tab = await this.browser.openTab(kind)
    await useCaptureViewport(tab)
    return tab
  }
}
