import { lookup } from 'node:dns/promises'
import { expect, onTestFinished, test, vi } from 'vitest'
import { fetchGuarded } from '../../../main/fetch/fetcher.ts'
import { HttpCache } from '../../../main/fetch/http-cache.ts'
import { isPublicAddress, placesOfEntry, typedPlaces } from '../../../main/fetch/reach.ts'
import { addPerson } from '../../../main/proxy/people.ts'
import { publishWeb } from '../../../main/proxy/publishing.ts'
import { renderPage } from '../../../main/proxy/render.ts'
import { serveRoutes, useBrowser } from '../../support/browser.ts'
import { topStories } from '../../support/news-site/stories.ts'
import { newsWeb } from '../../support/news-site/web.ts'
import { startNewsProxy } from '../../support/proxy.ts'
import { read } from '../../support/reader.ts'

// No name is ever looked up: each stands for loopback.
vi.mock('node:dns/promises', () => ({ lookup: vi.fn(async () => [{ address: '127.0.0.1', family: 4 }]) }))

const { browser } = useBrowser()

async function serve(routes) {
  const server = await serveRoutes(routes)
  onTestFinished(server.close)
  return { ...server, reach: [`127.0.0.1:${server.port}`] }
}

test('only globally routed addresses are public', () => {
  const local =
    '0.0.0.0 127.9.9.9 10.1.2.3 172.31.0.1 192.168.1.1 169.254.1.1 100.64.0.1 198.18.0.1 224.0.0.1 255.255.255.255'
  const local6 =
    ':: ::1 ::ffff:10.0.0.1 ::7f00:1 fe80::1 fd00::1 fec0::1 64:ff9b::a00:1 2002:a00:1:: 2001::1 ff02::1 nonsense'
  expect(`${local} ${local6}`.split(' ').filter(isPublicAddress)).toEqual([])
  expect(['172.32.0.1', '::ffff:172.32.0.1', '2a00::1'].filter(isPublicAddress)).toHaveLength(3)
})

test('an entry point adds its place only if that is plainly private', () => {
  const entries = [
    'http://192.168.1.5:81/',
    'http://0x7f.1/',
    'https://wiki.lan/a',
    'https://news.example.org/',
    'http://172.32.0.1/',
  ]
  expect(entries.flatMap(placesOfEntry)).toEqual(['192.168.1.5:81', '127.0.0.1:80', 'wiki.lan:443'])
  expect([' Wiki.example.org ', 'nas:8080', 'https://nas/x'].map(typedPlaces)).toEqual([
    ['wiki.example.org:80', 'wiki.example.org:443'],
    ['nas:8080'],
    ['nas:443'],
  ])
  expect(() => typedPlaces('two words')).toThrow('is not a host')
})

test('a name that leads to a private address is refused, and an allowed one is looked up only once', async () => {
  vi.stubEnv('PAGEWALK_LOOPBACK_ONLY', '')
  onTestFinished(() => void vi.unstubAllEnvs())
  const { port, seen } = await serve({ '/': 'inside' })
  await expect(fetchGuarded(`http://news.example:${port}/`, [])).rejects.toThrow('private address')
  await expect(fetchGuarded('file:///page.html', [])).rejects.toThrow('only http')
  expect(seen.connections).toBe(0)
  lookup.mockClear()
  expect(`${(await fetchGuarded(`http://news.example:${port}/`, [`news.example:${port}`])).bytes}`).toBe('inside')
  expect(lookup).toHaveBeenCalledOnce()
})

test('a redirect is guarded, a loop ends, and the cache does not widen a reach', async () => {
  const inner = await serve({
    '/': (_, response) => response.writeHead(200, { 'cache-control': 'max-age=600' }).end('inside'),
  })
  const redirect = (location) => (_, response) => response.writeHead(302, { location }).end()
  const outer = await serve({ '/': redirect(inner.url), '/loop': redirect('/loop') })
  const http = new HttpCache()
  await expect(http.follow(outer.url, outer.reach)).rejects.toThrow('private address')
  await expect(http.follow(`${outer.url}/loop`, outer.reach)).rejects.toThrow('redirects more than')
  expect(inner.seen.connections).toBe(0)
  for (const _ of [1, 2]) await http.follow(inner.url, inner.reach)
  expect(inner.seen.paths).toEqual(['/'])
  await expect(http.follow(inner.url, [])).rejects.toThrow('private address')
})

test("a page's scripts run, but neither they nor its resources reach a place that was not added, or send cookies", async () => {
  const inner = await serve({})
  const cookies = []
  const outer = await serve({
    '/list': (request, response) => {
      cookies.push(request.headers.cookie)
      response.writeHead(200, { 'set-cookie': 'a=b' }).end(`Made by ${request.method}`)
    },
    '/away': (_, response) => response.writeHead(302, { location: inner.url }).end(),
  })
  const html = `<link rel="stylesheet" href="${inner.url}/s"><link rel="preconnect" href="${inner.url}"><img src="/away">
    <iframe src="${inner.url}/f"></iframe><script src="${inner.url}/j"></script><script>
    document.cookie = 'c=d'
    fetch('${inner.url}/x'); navigator.sendBeacon('${inner.url}/b'); new WebSocket('ws://127.0.0.1:${inner.port}'); open('${inner.url}')
    for (const method of ['GET', 'POST']) fetch('/list', { method }).then((r) => r.text()).then((text) => document.body.append(text))
    </script>`
  const { page } = await renderPage(browser, new HttpCache(), { url: `${outer.url}/`, html, reach: outer.reach })
  expect(page.nodes.flatMap(({ leaf, text }) => (leaf && text) || []).sort()).toEqual(['Made by GET', 'Made by POST'])
  expect(outer.seen.paths).toContain('/away')
  expect(inner.seen.connections).toBe(0)
  expect(cookies).toEqual([undefined, undefined])
})

test("the proxy fetches only links that it handed out, and passes on no reader's cookies", async () => {
  const { news, headlines } = await startNewsProxy()
  const [{ url }] = (await headlines()).links
  news.requests.length = 0
  for (const [name, value] of [
    ['u', '/about'],
    ['f', '2.1'],
    ['s', ''],
  ]) {
    const changed = new URL(url)
    changed.searchParams.set(name, value)
    expect((await read(changed)).status).toBe(404)
  }
  expect(news.requests).toEqual([])
  expect((await read(url, { cookie: 'session=1', authorization: 'Basic eA==' })).headers.get('referrer-policy')).toBe(
    'no-referrer',
  )
  expect(new Set(news.requests.map(({ headers }) => headers.cookie ?? headers.authorization))).toEqual(
    new Set([undefined]),
  )
})

test("someone who only publishes cannot add a private address, nor read the owner's copy of one", async () => {
  const { news, server, sites, headlines } = await startNewsProxy({ freshSeconds: 60 })
  await headlines()
  const { token } = await addPerson('reader-a')
  sites.lookAgain()
  news.requests.length = 0
  const list = await (await read(await publishWeb(newsWeb(news.url), `${server.url}publish/${token}`))).tap(
    'The Estuary Courier',
  )
  expect(list.html).toContain('private address')
  expect(list.html).not.toContain(topStories(1)[0].headline)
  expect(news.requests).toEqual([])
})

test('a scripted list is found, and its story comes with a picture in four greys', async () => {
  const { news, headlines } = await startNewsProxy({ browser, freshSeconds: 60 })
  Object.assign(news.edition, { day: 2, scripted: true })
  const story = await (await headlines()).tap(topStories(2)[0].headline)
  const png = Buffer.from(await (await fetch(new URL(/<img src="(.*?)"/.exec(story.html)[1], story.url))).arrayBuffer())
  expect({ width: png.readUInt32BE(16), depth: png[24], colours: png[25] }).toEqual({
    width: 154,
    depth: 2,
    colours: 0,
  })
})
