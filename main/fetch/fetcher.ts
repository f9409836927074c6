import { lookup } from 'node:dns/promises'
import { request as httpRequest, type IncomingHttpHeaders, type IncomingMessage } from 'node:http'
import { request as httpsRequest } from 'node:https'
import { isIP, type LookupFunction } from 'node:net'
import { UserError } from '../../engine/errors.ts'
import { decodeHttpBody } from '../sources/http-body.ts'
import { type ByteLimit, tooLarge } from '../sources/limits.ts'
import { errorCode } from '../system-error.ts'
import { bareHost, isPublicAddress, placeOf, type Reach } from './reach.ts'

export interface Response {
  status: number
  headers: IncomingHttpHeaders
  bytes: Buffer
}

interface FetchOptions {
  headers?: Record<string, string | undefined>
  /** Makes it a POST. */
  body?: string
}

/** The proxy will not go there, which no old copy should hide. */
export class Refusal extends UserError {}

const SECONDS = 15
const RESPONSE_LIMIT: ByteLimit = { bytes: 16 * 2 ** 20, of: 'one response' }
// Sites must send the pages that they sent to the desktop, where the templates were made.
const USER_AGENT =
  'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36 Pagewalk'

/** The addresses of the host, once each has been checked. */
async function checkedAddresses(url: URL, reach: Reach): Promise<{ address: string; family: number }[]> {
  const host = bareHost(url)
  if (!/^https?:$/.test(url.protocol)) throw new Refusal('The proxy fetches only http and https addresses.')
  if (process.env.PAGEWALK_LOOPBACK_ONLY === '1' && !['localhost', '127.0.0.1', '::1'].includes(host)) {
    throw new UserError(`The host ${url.host} could not be found.`)
  }
  const addresses = isIP(host) ? [{ address: host, family: isIP(host) }] : await lookup(host, { all: true })
  if (reach.includes(placeOf(url)) || addresses.every(({ address }) => isPublicAddress(address))) return addresses
  throw new Refusal(`${url.host} is a private address, which the owner of this proxy has not allowed.`)
}

async function bodyOf(response: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of response) {
    size += chunk.length
    if (size > RESPONSE_LIMIT.bytes) throw tooLarge(RESPONSE_LIMIT)
    chunks.push(chunk)
  }
  const encoding = new Map([['content-encoding', response.headers['content-encoding'] ?? '']])
  return decodeHttpBody(Buffer.concat(chunks), encoding, RESPONSE_LIMIT)
}

/**
 * One request, and the only way in which the proxy reaches the network. It connects to the very addresses that it
 * checked, follows no redirect, and sends no cookie or credential.
 */
export async function fetchGuarded(address: string, reach: Reach, options: FetchOptions = {}): Promise<Response> {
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
    return { status: response.statusCode ?? 0, headers: response.headers, bytes: await bodyOf(response) }
  } catch (error) {
    if (error instanceof UserError) throw error
    const why = signal.aborted ? `no answer in ${SECONDS} seconds` : errorCode(error)
    throw new UserError(`${url.host} could not be reached (${why}).`, { cause: error })
  }
}
