import { UserError } from '../../engine/errors.ts'
import { type Snapshot, VIEWPORT } from '../../engine/page/page.ts'
import { typedAddress, webAddress } from '../sources/addresses.ts'
import { snapshotTab } from './capture.ts'
import { BLANK, followState, type LiveState, onceAttached } from './live-state.ts'
import { unreachable } from './load-live.ts'
import { Screencast } from './screencast.ts'
import type { Browser, Tab } from './tab.ts'
import { useOrdinaryAgent } from './user-agent.ts'

/** In the window's CSS pixels. */
export interface Bounds {
  x: number
  y: number
  width: number
  height: number
}

/** A tab that the host lays over the window itself. */
export interface NativeView {
  openTab(): Promise<Tab>
  /** Hides it if there are no bounds. */
  place(bounds: Bounds | undefined): void
}

const WATCH_MILLISECONDS = 1000
const STUCK_SECONDS = 5

/** The one tab that the user browses in. It lays pages out as wide as they are captured, and scales them to fit. */
export class LiveView {
  readonly screencast = new Screencast()
  state: LiveState = BLANK
  private opening: Promise<Tab> | undefined
  private current: Tab | undefined
  private bounds: Bounds | undefined
  /** By window, the latest last. */
  private readonly rooms = new Map<string, Bounds>()
  private capturing = false
  private fittings = 0
  private readonly tabListeners = new Set<(tab: Tab) => unknown>()

  constructor(
    private readonly browser: Browser,
    private readonly nativeView: NativeView | undefined,
    private readonly onChange: (state: LiveState) => void,
  ) {}

  /** Undefined before the first visit and after a crash. */
  get tab(): Tab | undefined {
    return this.current?.failure ? undefined : this.current
  }

  /** The tab, unless a capture has it, which the user's mouse and keys would spoil. */
  get idleTab(): Tab | undefined {
    return this.capturing ? undefined : this.tab
  }

  /** Calls back with the present tab, and with each later one before it visits anything. Returns what stops that. */
  onTab(listener: (tab: Tab) => unknown): () => void {
    this.tabListeners.add(listener)
    if (this.tab) listener(this.tab)
    return () => this.tabListeners.delete(listener)
  }

  async go(typed: string): Promise<void> {
    const url = typedAddress(typed.trim())
    if (!url) throw new UserError(`“${typed.trim()}” is not a web address. Type one such as example.org/news.`)
    this.browser.checkAddress(url)
    const tab = (await this.answeringTab()) ?? (await this.open())
    const { errorText = '', isDownload } = await tab.send('Page.navigate', { url })
    if (isDownload) throw unreachable(url, errorText)
    // HTTPS was only our guess, and the site has none.
    const isGuess = url.startsWith('https:') && !/^https:/i.test(typed.trim())
    if (isGuess && /CONNECTION_REFUSED|SSL_PROTOCOL_ERROR/.test(errorText)) await this.go(`http://${typed.trim()}`)
  }

  async step(steps: -1 | 1): Promise<void> {
    const history = await this.tab?.send('Page.getNavigationHistory')
    const entry = history?.entries[history.currentIndex + steps]
    if (entry) await this.tab?.send('Page.navigateToHistoryEntry', { entryId: entry.id })
  }

  async reload(): Promise<void> {
    await ((await this.answeringTab())?.send('Page.reload') ?? this.go(this.state.url))
  }

  /** Where the window has room for the page; nowhere while another screen or a dialog is in front. */
  async place(bounds: Bounds | undefined, window = ''): Promise<void> {
    // A native view has one window, which takes another name when it is reloaded.
    if (this.nativeView) this.rooms.clear()
    this.rooms.delete(window)
    if (bounds) this.rooms.set(window, bounds)
    this.bounds = [...this.rooms.values()].at(-1)
    this.nativeView?.place(this.bounds)
    if (this.tab) await this.fit(this.tab)
  }

  async snapshot(): Promise<Snapshot> {
    const { tab, state } = this
    if (!tab || !state.url || state.error) throw new UserError('There is no page to capture.')
    this.capturing = true
    try {
      await this.fit(tab)
      return await snapshotTab(tab)
    } finally {
      this.capturing = false
      if (this.tab) await this.fit(this.tab)
    }
  }

  /** A page whose script never yields cannot be left, so its tab is given up. */
  private async answeringTab(): Promise<Tab | undefined> {
    const { tab } = this
    if (!tab || this.state.dialog) return tab
    // Calls wait for as long as a navigation does.
    tab.send('Page.stopLoading').catch(() => {})
    const timedOut = await tab.send('Runtime.evaluate', { expression: '0' }, STUCK_SECONDS).then(
      () => false,
      (error) => error instanceof UserError,
    )
    return timedOut ? undefined : tab
  }

  private update(change: Partial<LiveState>): void {
    this.state = { ...this.state, ...change }
    this.onChange(this.state)
  }

  private fit(tab: Tab): Promise<void> {
    return onceAttached(() => this.fitNow(tab))
  }

  private async fitNow(tab: Tab): Promise<void> {
    const { bounds, nativeView } = this
    const scale = bounds ? Math.min(1, bounds.width / VIEWPORT.width) : 1
    const height = bounds && !this.capturing ? Math.round(bounds.height / scale) : VIEWPORT.height
    const metrics = { width: VIEWPORT.width, height, deviceScaleFactor: 1, mobile: false }
    // The host sizes its view, which would otherwise grow to the unscaled page's size.
    if (nativeView)
      return tab.send('Emulation.setDeviceMetricsOverride', { ...metrics, scale, dontSetVisibleSize: true })
    const turn = ++this.fittings
    await Promise.all([tab.send('Page.stopScreencast'), tab.send('Emulation.setDeviceMetricsOverride', metrics)])
    // Started before the new size holds, a screencast shows a still page squeezed. Only the last call starts it.
    if (bounds && !this.capturing && turn === this.fittings) {
      await tab.send('Page.startScreencast', { format: 'jpeg', quality: 85 })
    }
  }

  private open(): Promise<Tab> {
    this.opening ??= this.prepare().finally(() => {
      this.opening = undefined
    })
    return this.opening
  }

  private async prepare(): Promise<Tab> {
    const last = this.current
    this.current = undefined
    await last?.close()
    const tab = await (this.nativeView?.openTab() ?? this.browser.openTab('live'))
    await useOrdinaryAgent(tab)
    this.screencast.watch(tab)
    // There is one tab, so a link that asks for another opens in this one.
    tab.on('Page.windowOpen', ({ url, userGesture }) => {
      if (userGesture && webAddress(url)) this.go(url).catch(() => {})
    })
    await followState(tab, this.browser, (change) => this.update(change))
    if (!this.nativeView) {
      await closePopups(tab)
      // A new document's first picture may have the size from before, and a still page sends no second one.
      tab.on('Page.loadEventFired', () => this.fit(tab).catch(() => {}))
    }
    // A page that took itself for hidden would slow its timers and put off loading, and so stall a capture.
    await tab.send('Emulation.setFocusEmulationEnabled', { enabled: true })
    await Promise.all([...this.tabListeners].map((listener) => listener(tab)))
    this.current = tab
    this.watchForFailure(tab)
    await this.fit(tab)
    return tab
  }

  private watchForFailure(tab: Tab): void {
    const timer = setInterval(() => {
      if (!tab.failure) return
      clearInterval(timer)
      if (tab === this.current)
        this.update({ ...BLANK, url: this.state.url, dialog: undefined, error: tab.failure.message })
    }, WATCH_MILLISECONDS).unref()
  }
}

/** A headless browser would run them unseen for ever. */
async function closePopups(tab: Tab): Promise<void> {
  const { targetInfo: own } = await tab.send('Target.getTargetInfo')
  tab.on('Target.targetCreated', ({ targetInfo: { targetId, openerId } }) => {
    if (openerId === own.targetId) tab.send('Target.closeTarget', { targetId }).catch(() => {})
  })
  await tab.send('Target.setDiscoverTargets', { discover: true, filter: [{ type: 'page' }] })
}
