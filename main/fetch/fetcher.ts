import type { LookupAddress } from 'node:dns'
import { lookup } from 'node:dns/promises'
import { request as httpRequest, type IncomingHttpHeaders, type IncomingMessage } from 'node:http'
import { request as httpsRequest, type RequestOptions } from 'node:https'
import { isIP, type LookupFunction } from 'node:net'
import { PassingError, statusError, UserError } from '../../engine/errors.ts'
import { resourceKey } from '../sources/addresses.ts'
import { decodeHttpBody } from '../sources/http-body.ts'
import { type ByteLimit, tooLarge } from '../sources/limits.ts'
import { inWords } from '../system-error.ts'
import { type Logins, loginsWithin } from './logins.ts'
import { bareHost, isLoopback, loopbackOnly } from './loopback.ts'
import { pauseHost, withConnection } from './pace.ts'
import { ANYWHERE, isPublicAddress, placeOf, type Reach } from './reach.ts'
import { upstreamFor } from './upstream.ts'
import { USER_AGENT } from './user-agent.ts'

export interface Response {
  status: number
  headers: IncomingHttpHeaders
  bytes: Buffer
}

interface FetchOptions {
  headers?: Record<string, string | string[] | undefined>
  /** Makes it a POST, unless `method` says otherwise. */
  body?: string | Buffer
  method?: string
  seconds?: number
  limit?: ByteLimit
  signal?: AbortSignal
  /** Instead of those in the reach. */
  logins?: Logins
}

/** The proxy will not go there, which no old copy should hide. */
export class Refusal extends UserError {}

const SECONDS = 15
const RESPONSE_LIMIT: ByteLimit = { bytes: 16 * 2 ** 20, of: 'one response' }
const MOST_REDIRECTS = 10

/** The addresses of a name that is trusted only for leading to public ones. Undefined if any address of it will do. */
async function checkedAddresses(url: URL, reach: Reach | typeof ANYWHERE): Promise<LookupAddress[] | undefined> {
  const host = bareHost(url)
  if (!/^https?:$/.test(url.protocol)) throw new Refusal('Pagewalk fetches only http and https addresses.')
  if (loopbackOnly() && !isLoopback(url)) throw new UserError(`The host ${url.host} could not be found.`)
  if (reach === ANYWHERE || reach.includes(placeOf(url))) return undefined
  const addresses = await addressesOf(host)
  if (addresses.every(({ address }) => isPublicAddress(address))) return addresses
  throw new Refusal(`${url.host} is a private address, which is not among those that may be reached from here.`)
}

async function addressesOf(host: string): Promise<LookupAddress[]> {
  return isIP(host) ? [{ address: host, family: isIP(host) }] : lookup(host, { all: true })
}

/** How to connect: directly or through the network's proxy, and in both cases to an address that was checked. */
async function routeTo(url: URL, reach: Reach | typeof ANYWHERE, signal: AbortSignal): Promise<RequestOptions> {
  const checked = await checkedAddresses(url, reach)
  const upstream = upstreamFor(url)
  if (!upstream) {
    const addresses = checked ?? (await addressesOf(bareHost(url)))
    const pinned: LookupFunction = (_host, { all }, found) =>
      all ? found(null, addresses) : found(null, addresses[0].address, addresses[0].family)
    // A pooled connection would have been checked for someone else, with another reach.
    return { lookup: pinned, agent: false }
  }
  if (!checked && url.protocol === 'http:') {
    const { HttpProxyAgent } = await import('http-proxy-agent')
    return { agent: new HttpProxyAgent(upstream, { signal }) }
  }
  const { HttpsProxyAgent } = await import('https-proxy-agent')
  const agent = new HttpsProxyAgent(upstream, { signal })
  if (!checked) return { agent }
  // Given the name, the network's proxy would look it up again, and might be told a private address.
  const { address } = checked.find(({ family }) => family === 4) ?? checked[0]
  return { agent, hostname: address, servername: isIP(bareHost(url)) ? undefined : url.hostname }
}

async function bodyOf(response: IncomingMessage, limit = RESPONSE_LIMIT): Promise<Buffer> {
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of response) {
    size += chunk.length
    if (size > limit.bytes) throw tooLarge(limit)
    chunks.push(chunk)
  }
  const encoding = new Map([['content-encoding', response.headers['content-encoding'] ?? '']])
  return decodeHttpBody(Buffer.concat(chunks), encoding, limit)
}

/**
 * One request, and the only way in which Node reaches a site. It connects to the very addresses that it checked, follows
 * no redirect, sends cookies only of a log-in that it is given, and leaves a host alone for as long as that has asked.
 */
export async function fetchGuarded(
  address: string,
  reach: Reach | typeof ANYWHERE,
  options: FetchOptions = {},
): Promise<Response> {
  const { body, method = body === undefined ? 'GET' : 'POST', seconds = SECONDS } = options
  const url = URL.parse(address)
  if (!url) throw new UserError('This is not a web address.')
  url.username = ''
  url.password = ''
  const late = AbortSignal.timeout(seconds * 1000)
  const signal = options.signal ? AbortSignal.any([late, options.signal]) : late
  const logins = options.logins ?? loginsWithin(reach === ANYWHERE ? [] : reach, url.href)
  const cookie = await logins?.cookiesToSend(url.href)
  const given = Object.entries({ ...options.headers, cookie }).filter(([, value]) => value !== undefined)
  const headers = {
    ...Object.fromEntries(given),
    host: url.host,
    'user-agent': USER_AGENT,
    'accept-encoding': 'gzip, br',
  }
  try {
    const route = await routeTo(url, reach, signal)
    return await withConnection(url, async () => {
      const response = await new Promise<IncomingMessage>((resolve, reject) => {
        const send = url.protocol === 'https:' ? httpsRequest : httpRequest
        send(url, { method, headers, signal, ...route }, resolve)
          .on('error', reject)
          .end(body)
      })
      await logins?.takeCookies(url.href, response.headers['set-cookie'])
      const status = response.statusCode ?? 0
      const busy = [429, 503].includes(status) && statusError(status, response.headers['retry-after'])
      if (busy instanceof PassingError) pauseHost(url, busy.retryAfter)
      return { status, headers: response.headers, bytes: await bodyOf(response, options.limit) }
    })
  } catch (error) {
    options.signal?.throwIfAborted()
    if (error instanceof UserError) throw error
    const why = late.aborted ? `no answer in ${seconds} seconds` : inWords(error)
    const through = upstreamFor(url) ? ` through ${upstreamFor(url)?.host}` : ''
    throw new PassingError(`${url.host} could not be reached${through} (${why}).`)
  }
}

/** The response at the end of the redirects, and its address. */
export async function followRedirects(
  start: string,
  get: (address: string) => Promise<Response>,
): Promise<[Response, string]> {
  for (let url = resourceKey(start), hops = 0; hops <= MOST_REDIRECTS; hops++) {
    const response = await get(url)
    const { status, headers } = response
    if (status < 300 || status >= 400 || !headers.location) return [response, url]
    url = resourceKey(headers.location, url)
  }
  throw new UserError(`The site redirects more than ${MOST_REDIRECTS} times.`)
}
