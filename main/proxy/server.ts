import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { networkInterfaces } from 'node:os'
import { messageOf, UserError } from '../../engine/errors.ts'
import { DEVICES, deviceOfAgent } from '../../engine/handheld/devices.ts'
import { wholeDocument } from '../../engine/handheld/reduced-page.ts'
import { isSameSecret } from '../secrets.ts'
import { errorCode } from '../system-error.ts'
import { type Answer, htmlAnswer, messageAnswer } from './answers.ts'
import { PUBLISH_PATH, receiveWeb } from './publishing.ts'
import type { Sites } from './sites.ts'
import { leavingPage, OUT_PATH, WayOut } from './way-out.ts'

export const DEFAULT_PORT = 8160
export const LOOPBACK = '127.0.0.1'
export const EVERY_INTERFACE = '0.0.0.0'

export interface ProxyServer {
  /** Where other devices can reach it, ending in a slash. */
  url: string
  close(): Promise<void>
}

const HEADERS = {
  'content-security-policy': "default-src 'none'; img-src 'self'; style-src 'unsafe-inline'; frame-ancestors 'none'",
  // The secret is in the address.
  'referrer-policy': 'no-referrer',
  'x-robots-tag': 'noindex',
  'x-content-type-options': 'nosniff',
  vary: 'accept-encoding',
}

function send(
  request: IncomingMessage,
  response: ServerResponse,
  { status, type, bytes, gzipped, etag }: Answer,
): void {
  const caching = type.startsWith('image/') ? 'private, max-age=31536000, immutable' : 'private, no-cache'
  const headers = { ...HEADERS, etag, 'cache-control': caching }
  if (status === 200 && request.headers['if-none-match']?.includes(etag)) {
    response.writeHead(304, headers).end()
    return
  }
  const packed = /\bgzip\b(?!;\s*q=0(\.0*)?\s*(,|$))/.test(`${request.headers['accept-encoding']}`)
    ? gzipped
    : undefined
  const body = packed ?? bytes
  const encoding = packed && { 'content-encoding': 'gzip' }
  response.writeHead(status, { ...headers, ...encoding, 'content-type': type, 'content-length': body.length }).end(body)
}

async function publish(sites: Sites, token: string, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const reply = (status: number, body: object): void => {
    response.writeHead(status, { 'content-type': 'application/json', connection: 'close' }).end(JSON.stringify(body))
  }
  const person = (await sites.settings()).people.find((known) => isSameSecret(token, known.token))
  if (!person) return reply(404, { error: 'Nobody there has this publishing address.' })
  try {
    await receiveWeb(request, person)
  } catch (error) {
    if (error instanceof UserError) return reply(400, { error: error.message })
    throw error
  }
  sites.lookAgain()
  reply(200, { secret: person.secret })
}

/** Browsers say when they fetch a page that nobody has asked for yet. */
function isRead({ method, headers }: IncomingMessage): boolean {
  return (
    method === 'GET' && !/prefetch|preview/.test(`${headers['sec-purpose']} ${headers.purpose} ${headers['x-purpose']}`)
  )
}

/** Addresses are `/SECRET/DEVICE/PAGE`. Without the device, it is told from the user agent. */
async function handle(sites: Sites, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const url = request.url?.startsWith('/') ? URL.parse(`http://proxy${request.url}`) : null
  const [, secret = '', deviceId, name, ...rest] = url?.pathname.split('/') ?? []
  if (request.method === 'PUT' && secret === PUBLISH_PATH) return publish(sites, deviceId ?? '', request, response)

  const devices = await sites.devices()
  const reader = deviceOfAgent(request.headers['user-agent'] ?? '', devices)
  const device = devices.find(({ id }) => id === deviceId)
  const reads = request.method === 'GET' || request.method === 'HEAD'
  const site = reads && rest.length === 0 ? await sites.withSecret(secret.toLowerCase()) : undefined
  const out =
    reads && url?.pathname === `/${OUT_PATH}` && new WayOut((await sites.settings()).key).targetOf(url.searchParams)
  if (out) {
    response.setHeader('refresh', `0; url=${out}`)
    send(request, response, htmlAnswer(wholeDocument(leavingPage(out), reader)))
  } else if (site && url && device && name !== undefined) {
    const answer = await site.answer(name, url.searchParams, device)
    if (isRead(request)) await site.noteRead(name, url.searchParams, answer).catch(console.error)
    send(request, response, answer)
  } else if (site && name === undefined) {
    // Relative, so that it also holds behind a server that adds TLS or a prefix.
    const location = `${deviceId === undefined ? `${secret}/` : ''}${(device ?? reader).id}/`
    response.writeHead(302, { ...HEADERS, location, 'cache-control': 'no-store' }).end()
  } else {
    const advice = 'Open the whole address that Pagewalk gave you, with its secret.'
    send(request, response, messageAnswer(404, 'Not found', advice, reader))
  }
}

function reachableHost(host: string): string {
  if (host !== EVERY_INTERFACE && host !== '::') return host.includes(':') ? `[${host}]` : host
  const outer = Object.values(networkInterfaces()).flatMap((list) => list ?? [])
  return outer.find(({ family, internal }) => family === 'IPv4' && !internal)?.address ?? LOOPBACK
}

export async function startProxy(sites: Sites, { host = LOOPBACK, port = DEFAULT_PORT } = {}): Promise<ProxyServer> {
  const server = createServer((request, response) => {
    handle(sites, request, response).catch((error) => {
      console.error(error instanceof UserError ? error.message : error)
      const failure = messageAnswer(500, 'Something went wrong', "The server's log says what.", DEVICES[0])
      if (!response.headersSent) send(request, response, failure)
    })
  })
  await once(server.listen(port, host), 'listening').catch((error) => {
    const why = errorCode(error) === 'EADDRINUSE' ? 'Another program uses that port.' : messageOf(error)
    throw new UserError(`The proxy cannot listen on ${host}, port ${port}. ${why}`)
  })
  return {
    url: `http://${reachableHost(host)}:${(server.address() as AddressInfo).port}/`,
    async close() {
      server.closeAllConnections()
      await once(server.close(), 'close')
    },
  }
}
