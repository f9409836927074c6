import type { Protocol } from 'devtools-protocol'
import pLimit from 'p-limit'
import { PAGE_LIMITS } from '../../engine/page/limits.ts'
import type { Page } from '../../engine/page/page.ts'
import { measureTab } from '../browser/capture.ts'
import { loadLive, waitUntilStill } from '../browser/load-live.ts'
import { type Request, useCaptureViewport } from '../browser/serve.ts'
import type { Browser } from '../browser/tab.ts'
import { fetchGuarded, type Response } from '../fetch/fetcher.ts'
import type { HttpCache } from '../fetch/http-cache.ts'
import type { Reach } from '../fetch/reach.ts'

export interface Document {
  url: string
  /** Bytes if its encoding is not known, which the browser then works out as for any live page. */
  html: string | Buffer
  reach: Reach
}

export interface Rendering {
  page: Page
  /** It loaded scripts or data, so the same document may give another page next time. */
  scripted: boolean
  /** The scripts and data that it could not get, by their addresses without the query. */
  failed: string[]
}

const MOST_REQUESTS = 500
const AT_ONCE = 8
const DATA_TYPES = new Set(['Script', 'XHR', 'Fetch'])
const PASSED_HEADERS = ['content-type', 'location', 'access-control-allow-origin', 'access-control-allow-credentials']
/** Scripts run, but open no window, dialog or download, and leave no worker behind for the next page. */
const POLICY = "sandbox allow-scripts allow-same-origin; worker-src 'none'"

function htmlResponse(html: Document['html']): Response {
  const type = typeof html === 'string' ? 'text/html; charset=utf-8' : 'text/html'
  return { status: 200, headers: { 'content-type': type }, bytes: Buffer.from(html) }
}

function fulfilment(requestId: string, { status, headers, bytes }: Response): Protocol.Fetch.FulfillRequestRequest {
  const passed = PASSED_HEADERS.flatMap((name) => (headers[name] ? [{ name, value: String(headers[name]) }] : []))
  const ours = [
    { name: 'content-security-policy', value: POLICY },
    { name: 'cache-control', value: 'no-store' },
  ]
  return { requestId, responseCode: status, responseHeaders: [...passed, ...ours], body: bytes.toString('base64') }
}

/** Lays a document out and runs its scripts in a tab that has no network. All it asks for goes through the guard. */
export async function renderPage(
  browser: Browser,
  http: HttpCache,
  { url, html, reach }: Document,
): Promise<Rendering> {
  const { origin } = new URL(url)
  const tab = await browser.openTab('saved')
  const limit = pLimit(AT_ONCE)
  let [requests, bytes, scripted] = [0, 0, false]
  const failed = new Set<Request>()
  let mainFrame: string | undefined

  const answer = async ({ request, resourceType, frameId }: Request): Promise<Response | undefined> => {
    mainFrame ??= frameId
    if (++requests > MOST_REQUESTS || bytes > PAGE_LIMITS.resourceBytes || tab.failure) return undefined
    if (resourceType === 'Document') {
      // A frame is one leaf of the page, whatever it holds.
      if (frameId !== mainFrame) return htmlResponse('')
      return request.url === url ? htmlResponse(html) : http.get(request.url, reach, { accept: 'text/html' })
    }
    const isData = DATA_TYPES.has(resourceType)
    if (!isData && resourceType !== 'Stylesheet' && resourceType !== 'Image') return undefined
    scripted ||= isData
    if (request.method === 'GET') return http.get(request.url, reach, { accept: request.headers.Accept })
    // Some sites ask for their own lists by POST.
    if (request.method !== 'POST' || new URL(request.url).origin !== origin) return undefined
    const headers = { 'content-type': request.headers['Content-Type'] ?? request.headers['content-type'] }
    return fetchGuarded(request.url, reach, { headers, body: request.postData ?? '' })
  }

  tab.on('Fetch.requestPaused', async (request) => {
    const { requestId } = request
    // Until it is answered it counts as failed, since the page may be measured first.
    if (DATA_TYPES.has(request.resourceType)) failed.add(request)
    const response = await limit(answer, request).catch(() => undefined)
    if (response && response.status < 400) failed.delete(request)
    bytes += response?.bytes.length ?? 0
    const sent = response
      ? tab.send('Fetch.fulfillRequest', fulfilment(requestId, response))
      : tab.send('Fetch.failRequest', { requestId, errorReason: 'BlockedByClient' })
    // The page may have dropped the request meanwhile.
    await sent.catch(() => {})
  })
  try {
    await useCaptureViewport(tab)
    await tab.send('Fetch.enable', { patterns: [{ urlPattern: '*' }] })
    await loadLive(tab, url)
    await waitUntilStill(tab)
    const addresses = new Set(Array.from(failed, ({ request }) => request.url.split('?')[0]))
    return { page: await measureTab(tab, { unfolded: true }), scripted, failed: [...addresses] }
  } finally {
    await tab.send('Storage.clearDataForOrigin', { origin, storageTypes: 'all' }, 2).catch(() => {})
    await tab.close()
  }
}
