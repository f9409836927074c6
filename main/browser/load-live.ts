import { setTimeout } from 'node:timers/promises'
import { PassingError, statusError, UserError } from '../../engine/errors.ts'
import { stillLoading } from '../../engine/page/limits.ts'
import { MaybeListing, otherContent } from '../sources/not-a-page.ts'
import { isHtmlType } from '../sources/text.ts'
import { checkPage } from './check-page.ts'
import { awaitRefresh } from './in-page/arrival.ts'
import { rememberBeforeTyping } from './in-page/before-typing.ts'
import { staysStill } from './in-page/prepare.ts'
import { meansToReload } from './in-page/reload.ts'
import { liftScrollLock } from './in-page/scroll-lock.ts'
import { scrollThrough } from './in-page/scroll-through.ts'
import type { Tab } from './tab.ts'
import { FrameWorld } from './world.ts'

const SCREENS_TO_SCROLL = 40
const QUIET_MILLISECONDS = 300
/** Tickers and trackers never go quiet, so the page is then taken as it is. */
const SETTLE_MILLISECONDS = 4000
/** A page that sends its reader on within this time only stands for the next one. */
const REFRESH_SECONDS = 5

export function unreachable(url: string, errorText: string): UserError {
  const { host } = new URL(url)
  if (/NAME_NOT_RESOLVED/.test(errorText)) return new PassingError(`The host ${host} could not be found.`)
  if (/CONNECTION_REFUSED/.test(errorText)) return new PassingError(`${host} refused the connection.`)
  if (/ABORTED/.test(errorText)) return new MaybeListing('The address leads to a download, not to a web page.')
  const Failure = /CERT_|UNSAFE_|TOO_MANY_REDIRECTS|INVALID_/.test(errorText) ? UserError : PassingError
  const words = errorText.replace('net::ERR_', '').replaceAll('_', ' ').toLowerCase()
  return new Failure(`${host} could not be reached (${words.replace('cert ', 'certificate ')}).`)
}

/** Gives a stand-in the time to set its cookie and load itself again. `loaders` grows with each document of the tab. */
async function awaitReload(tab: Tab, loaders: string[], refreshHeader = ''): Promise<void> {
  // The question fails if the document goes meanwhile.
  const waits = await FrameWorld.open(tab)
    .then((world) => world.call(meansToReload, refreshHeader, REFRESH_SECONDS))
    .catch(() => true)
  const end = Date.now() + Math.min(REFRESH_SECONDS + 1, tab.loadSeconds) * 1000
  while (waits && loaders.length < 2 && !tab.failure && Date.now() < end) await setTimeout(50)
}

/** Visits an address, and returns once its document is complete. Its pictures and frames may still be on their way. */
export async function loadLive(tab: Tab, url: string): Promise<void> {
  const responses = new Map<
    string,
    { url: string; status: number; mimeType: string; headers: Record<string, string> }
  >()
  const loaders: string[] = []
  const stops = [
    tab.on('Page.javascriptDialogOpening', () =>
      tab.send('Page.handleJavaScriptDialog', { accept: false }).catch(() => {}),
    ),
    tab.on('Network.responseReceived', ({ type, loaderId, response }) => {
      if (type === 'Document') responses.set(loaderId, response)
    }),
    tab.on('Page.frameNavigated', ({ frame }) => {
      if (!frame.parentId && frame.url !== 'about:blank') loaders.push(frame.loaderId)
    }),
  ]
  await Promise.all([tab.send('Page.enable'), tab.send('Network.enable')])
  await FrameWorld.callAtStart(tab, rememberBeforeTyping)
  const broken = new Set<string>()
  const parsed = new Promise<unknown>((resolve) => {
    const onFailure = ({ requestId, canceled }: { requestId: string; canceled?: boolean }): void => {
      // The request for a document has its loader's id, and the first response is the page's own.
      if (!canceled && requestId === responses.keys().next().value) resolve(broken.add(requestId))
    }
    stops.push(tab.on('Page.domContentEventFired', resolve), tab.on('Network.loadingFailed', onFailure))
  })
  const visit = async (): Promise<void> => {
    const { errorText, loaderId = '' } = await tab.send('Page.navigate', { url }, tab.loadSeconds + 1)
    if (!errorText) await parsed
    const first = responses.get(loaderId)
    if (!errorText) await awaitReload(tab, loaders, first?.headers.Refresh ?? first?.headers.refresh)
    // A stand-in often has the status 403 or 503, which says nothing of the page.
    const last = responses.get(loaders.at(-1) ?? '')
    const { status = 0, mimeType = 'text/html', headers = {} } = (last?.url === first?.url ? last : first) ?? {}
    if (status >= 400) throw statusError(status, headers['Retry-After'] ?? headers['retry-after'])
    if (errorText) throw unreachable(url, errorText)
    if (broken.has(loaderId)) throw new PassingError('The connection broke before the page had arrived whole.')
    if (!isHtmlType(mimeType)) throw otherContent(mimeType)
  }
  // Dialogs are dismissed for as long as the tab lives, since one would block every call.
  await tab
    .within(visit(), tab.loadSeconds, stillLoading(tab.loadSeconds))
    .finally(() => stops.slice(1).map((stop) => stop()))
}

async function settleOnce(tab: Tab, loading: Set<string>): Promise<void> {
  const world = await FrameWorld.open(tab)
  const waitForQuiet = async (): Promise<void> => {
    for (const end = Date.now() + SETTLE_MILLISECONDS; Date.now() < end; ) {
      const still = await world.call(staysStill, QUIET_MILLISECONDS)
      if (still && !loading.size && (await world.read('document.readyState')) === 'complete') return
    }
  }
  await waitForQuiet()
  await world.call(awaitRefresh, REFRESH_SECONDS)
  const passOver = `((relock) => (${scrollThrough})(${SCREENS_TO_SCROLL}).finally(relock))((${liftScrollLock})(true))`
  if (await world.read<boolean>(passOver)) await waitForQuiet()
  await checkPage(world)
}

/** Waits until the page stops changing, makes it load what it has put off, and waits again. Throws if it is no page. */
export async function waitUntilStill(tab: Tab): Promise<void> {
  const loading = new Set<string>()
  const stops = [
    tab.on('Network.requestWillBeSent', ({ requestId, type }) => {
      // A frame in another process reports the end of its own request, and streams never end.
      if (type !== 'Document' && type !== 'EventSource' && type !== 'Media') loading.add(requestId)
    }),
    tab.on('Network.loadingFinished', ({ requestId }) => loading.delete(requestId)),
    tab.on('Network.loadingFailed', ({ requestId }) => loading.delete(requestId)),
  ]
  try {
    await tab.send('Network.enable')
    for (let redirects = 0; ; redirects++) {
      try {
        return await settleOnce(tab, loading)
      } catch (error) {
        // A script that sends the tab on to another address destroys our world; that page then settles instead.
        if (error instanceof UserError) throw error
        if (redirects === 5) throw new UserError('The page keeps leading to other addresses and never settles.')
      }
    }
  } finally {
    for (const stop of stops) stop()
  }
}
