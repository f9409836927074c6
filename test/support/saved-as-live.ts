import { once } from 'node:events'
import { createServer } from 'node:http'
import { decodeText } from '../../main/decoding.ts'

/** Serves a saved page as a site on loopback. Absolute addresses become `/_/ADDRESS`, and a policy blocks any other. */
export async function serveAsLive(saved) {
  const base = new URL(saved.resourceBase)
  const local = (text) =>
    text
      .replace(/(["'(]|&quot;|,\s)\/\/(?=[\w-]+\.)/g, `$1${base.protocol}//`)
      .replace(/(?<=["'(=;,\s])(https?:\/\/(?!www\.w3\.org\/(?:19|20))|cid:)/g, '/_/$1')
      .replaceAll(' shadowmode=', ' shadowrootmode=')
  const original = (path, from = base) => (path.startsWith('/_/') ? path.slice(3) : URL.parse(path, from)?.href)
  const home = `/_/${base.origin}${base.pathname}`
  const server = createServer(async ({ url, headers }, response) => {
    const referrer = headers.referer && original(new URL(headers.referer).pathname)
    const found =
      url === home && headers['sec-fetch-dest'] === 'document'
        ? { type: 'text/html; charset=utf-8', bytes: Buffer.from(saved.html) }
        : await saved.resource(original(url, referrer?.startsWith('http') ? referrer : base) ?? '').catch(() => {})
    if (!found) return response.writeHead(404).end()
    const [textType] = /^text\/(html|css)/.exec(found.type) ?? []
    response.writeHead(200, {
      'content-type': textType ? `${textType}; charset=utf-8` : found.type,
      'content-security-policy': "default-src 'self' data: 'unsafe-inline'; script-src 'none'",
    })
    response.end(textType ? local(decodeText(found.bytes, found.type, saved.encoding)) : found.bytes)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections())
  return { url: `http://127.0.0.1:${server.address().port}${home}`, close }
}
