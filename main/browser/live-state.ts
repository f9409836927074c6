import { setTimeout as sleep } from 'node:timers/promises'
import type { Protocol } from 'devtools-protocol'
import { messageOf } from '../../engine/errors.ts'
import { withoutUserInfo } from '../../engine/page/credentials.ts'
import { webAddress } from '../sources/addresses.ts'
import { rememberBeforeTyping } from './in-page/before-typing.ts'
import { unreachable } from './load-live.ts'
import type { Browser, Tab } from './tab.ts'
import { FrameWorld } from './world.ts'

export interface LiveState {
  /** Empty until a page is visited. */
  url: string
  title: string
  loading: boolean
  canGoBack: boolean
  canGoForward: boolean
  /** Why there is no page to show. */
  error?: string
  /** The page's alert or question, which holds it up until it is answered. */
  dialog?: Pick<Protocol.Page.JavascriptDialogOpeningEvent, 'type' | 'message' | 'defaultPrompt'>
}

export const BLANK: LiveState = { url: '', title: '', loading: false, canGoBack: false, canGoForward: false }

const ATTACH_TRIES = 100
const ATTACH_MILLISECONDS = 50

/** For a moment after it reports a new document, a tab refuses many commands. */
export async function onceAttached<T>(work: () => Promise<T>): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return await work()
    } catch (error) {
      if (tries === ATTACH_TRIES || !messageOf(error).includes('Not attached to an active page')) throw error
      await sleep(ATTACH_MILLISECONDS)
    }
  }
}

/** Reports each change to what an address bar shows of a tab. */
export async function followState(
  tab: Tab,
  browser: Browser,
  update: (change: Partial<LiveState>) => void,
): Promise<void> {
  const mainFrame = (await tab.send('Page.getFrameTree')).frameTree.frame.id
  let failed = { requestId: '', errorText: '' }

  async function readHistory(): Promise<void> {
    const { currentIndex, entries } = await tab.send('Page.getNavigationHistory')
    const { url, title } = entries[currentIndex]
    update({
      url: url === 'about:blank' ? '' : withoutUserInfo(url),
      title,
      canGoBack: Boolean(webAddress(entries[currentIndex - 1]?.url)),
      canGoForward: currentIndex < entries.length - 1,
    })
  }

  function whyUnreachable(url: string, loaderId: string): string {
    try {
      browser.checkAddress(url)
      return unreachable(url, failed.requestId === loaderId ? failed.errorText : 'no answer').message
    } catch (refusal) {
      return messageOf(refusal)
    }
  }

  function changed(frameId: string, change: Partial<LiveState>): void {
    if (frameId !== mainFrame) return
    update(change)
    // A tab that has failed is reported as such.
    onceAttached(readHistory).catch(() => {})
  }

  tab.on('Network.loadingFailed', (failure) => {
    if (failure.type === 'Document') failed = failure
  })
  tab.on('Page.frameStartedLoading', ({ frameId }) => frameId === mainFrame && update({ loading: true }))
  tab.on('Page.frameStoppedLoading', ({ frameId }) => changed(frameId, { loading: false }))
  tab.on('Page.domContentEventFired', () => changed(mainFrame, {}))
  tab.on('Page.navigatedWithinDocument', ({ frameId }) => changed(frameId, {}))
  tab.on('Page.frameNavigated', ({ frame: { id, unreachableUrl, loaderId } }) =>
    changed(id, { error: unreachableUrl && whyUnreachable(unreachableUrl, loaderId) }),
  )
  tab.on('Page.javascriptDialogOpening', ({ type, message, defaultPrompt }) =>
    update({ dialog: { type, message, defaultPrompt } }),
  )
  tab.on('Page.javascriptDialogClosed', () => update({ dialog: undefined }))
  await Promise.all([tab.send('Page.enable'), tab.send('Network.enable')])
  await FrameWorld.callAtStart(tab, rememberBeforeTyping)
}
