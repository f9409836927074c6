import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { readFile } from 'node:fs/promises'
import { createServer, type IncomingHttpHeaders } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import mime from 'mime'
import { datasetsFolder } from '../../../main/paths.ts'
import { type Edition, newsPage } from './pages.ts'

interface NewsSite {
  /** The front page, ending in a slash. */
  url: string
  /** Change its fields at any time: the next request sees them. */
  edition: Edition
  /** While true, every connection is dropped. */
  down: boolean
  /** The paths that answer with status 503. */
  isUnavailable?(path: string): boolean
  cacheControl: string
  requests: { path: string; status: number; headers: IncomingHttpHeaders }[]
  close(): Promise<void>
}

async function asset(path: string): Promise<Buffer | undefined> {
  if (!/^\/(img\/)?\w+\.\w+$/.test(path)) return undefined
  return readFile(join(datasetsFolder, 'samples', 'news', path)).catch(() => undefined)
}

/** The sample news site on a loopback port, with entity tags. It starts on day 1 in its first design. */
export async function serveNewsSite(edition: Partial<Edition> = {}): Promise<NewsSite> {
  const server = createServer(async (request, response) => {
    if (site.down) return void request.socket.destroy()
    const path = new URL(request.url ?? '/', site.url).pathname
    if (site.isUnavailable?.(path)) return void response.writeHead(503).end()
    const body = newsPage(site.edition, path) ?? (await asset(path))
    const etag = `"${createHash('sha1')
      .update(body ?? '')
      .digest('hex')}"`
    const status = !body ? 404 : request.headers['if-none-match'] === etag ? 304 : 200
    site.requests.push({ path, status, headers: request.headers })
    const type = mime.getType(path) ?? 'text/html'
    response.writeHead(status, { etag, 'content-type': `${type}; charset=utf-8`, 'cache-control': site.cacheControl })
    response.end(status === 304 ? undefined : (body ?? '<title>Not found</title><h1>Not found</h1>'))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const site: NewsSite = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    edition: { day: 1, redesigned: false, assets: '/', ...edition },
    down: false,
    cacheControl: 'no-cache',
    requests: [],
    async close() {
      server.closeAllConnections()
      await once(server.close(), 'close')
    },
  }
  return site
}
