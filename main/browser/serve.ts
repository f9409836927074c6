import type { Protocol } from 'devtools-protocol'
import { UserError } from '../../engine/errors.ts'
import { PAGE_LIMITS, stillLoading, TooManyBytes } from '../../engine/page/limits.ts'
import { VIEWPORT, type Viewport } from '../../engine/page/page.ts'
import type { Tab } from './tab.ts'

export type Request = Protocol.Fetch.RequestPausedEvent

/** Undefined stands for "not found". */
export type ServedResource = { type: string; bytes: Uint8Array } | { redirect: string } | undefined

/** Each tab's current way to answer, which stays until the next page replaces it. */
const answerers = new WeakMap<Tab, (request: Request) => Promise<void>>()

/** A device's screen, or a plain window. */
export type CaptureScreen = Viewport & { layoutViewport?: boolean }

export async function useCaptureViewport(tab: Tab, screen: CaptureScreen = VIEWPORT): Promise<void> {
  const { width, height, layoutViewport: mobile = false } = screen
  // Style sheets may ask for a device's screen as well as for its window.
  const size =
    width === VIEWPORT.width && height === VIEWPORT.height ? {} : { screenWidth: width, screenHeight: height }
  await tab.send('Emulation.setDeviceMetricsOverride', { width, height, ...size, deviceScaleFactor: 1, mobile })
}

async function makeInert(tab: Tab): Promise<void> {
  tab.on('Fetch.requestPaused', (request) => answerers.get(tab)?.(request))
  await Promise.all([
    tab.send('Page.enable'),
    tab.send('Page.setLifecycleEventsEnabled', { enabled: true }),
    tab.send('Emulation.setScriptExecutionDisabled', { value: true }),
    tab.send('Fetch.enable', { patterns: [{ urlPattern: '*' }] }),
  ])
}

export function fulfilment(requestId: string, reply: ServedResource): Protocol.Fetch.FulfillRequestRequest {
  if (!reply) return { requestId, responseCode: 404, body: '' }
  const headers =
    'redirect' in reply
      ? { Location: reply.redirect }
      : {
          'Content-Type': reply.type,
          'Access-Control-Allow-Origin': '*',
          // Two saved pages may hold different files under one address.
          'Cache-Control': 'no-store',
          'Content-Security-Policy': 'sandbox allow-same-origin',
        }
  const responseHeaders = Object.entries(headers).map(([name, value]) => ({ name, value }))
  if ('redirect' in reply) return { requestId, responseCode: 302, responseHeaders }
  const { buffer, byteOffset, byteLength } = reply.bytes
  return {
    requestId,
    responseCode: 200,
    responseHeaders,
    body: Buffer.from(buffer, byteOffset, byteLength).toString('base64'),
  }
}

/** Loads an address with scripts off, answering every request from `answer` and none from the network. */
export async function loadInert(
  tab: Tab,
  url: string,
  answer: (request: Request) => Promise<ServedResource>,
): Promise<void> {
  const isFresh = !answerers.has(tab)
  let served = 0
  let refuse = (_: unknown): void => {}
  answerers.set(tab, async (request) => {
    const reply = await answer(request).catch((error) => void refuse(error))
    served += reply && 'bytes' in reply ? reply.bytes.length : 0
    if (served > PAGE_LIMITS.resourceBytes) {
      return refuse(new TooManyBytes())
    }
    // The page may have dropped the request meanwhile.
    await tab.send('Fetch.fulfillRequest', fulfilment(request.requestId, reply)).catch(() => {})
  })
  if (isFresh) await makeInert(tab)

  let stop = (): void => {}
  const loaded = new Promise<void>((resolve, reject) => {
    const done = new Set<string>()
    let wanted: string | undefined
    refuse = reject
    stop = tab.on('Page.lifecycleEvent', ({ name, loaderId }) => {
      if (name === 'load' && done.add(loaderId) && loaderId === wanted) resolve()
    })
    tab.send('Page.navigate', { url }).then(({ errorText, loaderId = '' }) => {
      wanted = loaderId
      if (errorText) reject(new UserError(`The browser could not show the page (${errorText}).`))
      else if (done.has(loaderId)) resolve()
    }, reject)
  })
  await tab.within(loaded, tab.loadSeconds, stillLoading(tab.loadSeconds)).finally(() => stop())
}
