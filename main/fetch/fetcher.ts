import { lookup } from 'node:dns/promises'
import { request as httpRequest, type IncomingHttpHeaders, type IncomingMessage } from 'node:http'
import { request as httpsRequest } from 'node:https'
import { isIP, type LookupFunction } from 'node:net'
import { PassingError, UserError } from '../../engine/errors.ts'
import { resourceKey } from '../sources/addresses.ts'
import { decodeHttpBody } from '../sources/http-body.ts'
import { type ByteLimit, tooLarge } from '../sources/limits.ts'
import { errorCode } from '../system-error.ts'
import { bareHost, isLoopback, loopbackOnly } from './loopback.ts'
import { ANYWHERE, isPublicAddress, placeOf, type Reach } from './reach.ts'
import { USER_AGENT } from './user-agent.ts'

export interface Response {
  status: number
  headers: IncomingHttpHeaders
  bytes: Buffer
}

interface FetchOptions {
  headers?: Record<string, string | undefined>
  /** Makes it a POST. */
  body?: string
  limit?: ByteLimit
  signal?: AbortSignal
}

/** The proxy will not go there, which no old copy should hide. */
export class Refusal extends UserError {}

const SECONDS = 15
const RESPONSE_LIMIT: ByteLimit = { bytes: 16 * 2 ** 20, of: 'one response' }
const MOST_REDIRECTS = 10

/** The addresses of the host, once each has been checked. */
async function checkedAddresses(
  url: URL,
  reach: Reach | typeof ANYWHERE,
): Promise<{ address: string; family: number }[]> {
  const host = bareHost(url)
  if (!/^https?:$/.test(url.protocol)) throw new Refusal('The proxy fetches only http and https addresses.')
  if (loopbackOnly() && !isLoopback(url)) {
    throw new UserError(`The host ${url.host} could not be found.`)
  }
  const addresses = isIP(host) ? [{ address: host, family: isIP(host) }] : await lookup(host, { all: true })
  if (reach === ANYWHERE || reach.includes(placeOf(url)) || addresses.every(({ address }) => isPublicAddress(address)))
    return addresses
  throw new Refusal(`${url.host} is a private address, which the owner of this proxy has not allowed.`)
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
 * One request, and the only way in which the proxy reaches the network. It connects to the very addresses that it
 * checked, follows no redirect, and sends no cookie or credential.
 */
export async function fetchGuarded(
  address: string,
  reach: Reach | typeof ANYWHERE,
  options: FetchOptions = {},
): Promise<Response> {
  const url = new URL(address)
  url.username = ''
  url.password = ''
  const signal = AbortSignal.timeout(SECONDS * 1000)
  try {
    const addresses = await checkedAddresses(url, reach)
    const pinned: LookupFunction = (_host, { all }, found) =>
      all ? found(null, addresses) : found(null, addresses[0].address, addresses[0].family)
    const given = Object.entries(options.headers ?? {}).filter(([, value]) => value !== undefined)
    const headers = { ...Object.fromEntries(given), 'user-agent': USER_AGENT, 'accept-encoding': 'gzip, br' }
    const method = options.body === undefined ? 'GET' : 'POST'
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      // A pooled connection would have been checked for someone else, with another reach.
      const settings = { method, headers, signal, lookup: pinned, agent: false }
      const send = url.protocol === 'https:' ? httpsRequest : httpRequest
      send(url, settings, resolve).on('error', reject).end(options.body)
    })
    return { status: response.statusCode ?? 0, headers: response.headers, bytes: await bodyOf(response, options.limit) }
  } catch (error) {
    if (error instanceof UserError) throw error
    const why = signal.aborted ? `no answer in ${SECONDS} seconds` : errorCode(error)
    throw new PassingError(`${url.host} could not be reached (${why}).`)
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
