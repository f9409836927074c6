import { once } from 'node:events'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { parsePage } from '../../../engine/page/parse.ts'
import { destinationsOf } from '../../../engine/webs/hpt.ts'
import { loadRanker } from '../../../main/ranking/ranker.ts'
import { rankPage } from '../../../main/webs/judge.ts'
import { readSites, typedSites } from '../../../main/webs/site-list.ts'
import { SiteOffers } from '../../../main/webs/site-offers.ts'
import { WebStore } from '../../../main/webs/store.ts'
import { newsPage } from '../../support/news-site/pages.ts'
import { browsing, SITE } from '../../support/templates.ts'

const folder = mkdtempSync(join(tmpdir(), 'pagewalk-test-'))
afterAll(() => rmSync(folder, { recursive: true }))

function sitesOf(content) {
  writeFileSync(join(folder, 'sites'), content)
  return readSites(join(folder, 'sites'))
}

const front = (address) => parsePage(newsPage({ day: 1, redesigned: false, assets: '/' }, '/'), address)
const task = (signal = new AbortController().signal) => ({ signal, report() {} })

const rank = async (page) => rankPage(page, await loadRanker({}))

function offering(load = async ({ address }) => front(address)) {
  const store = new WebStore(mkdtempSync(join(folder, 'web')))
  return { store, offers: new SiteOffers({ store, load, rank, onChange() {} }) }
}

test('bookmarks, OPML and lists give each site once, and a reason for what is none', async () => {
  expect(
    await sitesOf(`\ufeff<!DOCTYPE NETSCAPE-Bookmark-file-1>\r\n<DL><p><DT><H3>News</H3><DL><p>
      <DT><A HREF="https://a.example/?x=1&amp;y=2">A &amp; B</A><DT><A HREF="javascript:go()">Tool</A></DL>
      <DT><A HREF="http://www.a.example/?x=1&y=2">Again</A></DL>`),
  ).toMatchObject([
    { address: 'https://a.example/?x=1&y=2', title: 'A & B' },
    { title: 'Tool', error: expect.stringContaining('not the address') },
  ])
  expect(
    await sitesOf(`<opml version="2.0"><body><outline text="A" xmlUrl="https://a.example/f" htmlUrl="https://a.example/"/>
      <outline text="B" xmlUrl="feed://b.example/f"/></body></opml>`),
  ).toMatchObject([{ address: 'https://a.example/' }, { address: 'http://b.example/f', isFeed: true }])
  expect(await sitesOf(Buffer.from('\ufeffexample.org\r\nhttps://b.example/\r\nno such\r\n', 'utf16le'))).toMatchObject(
    [
      { address: 'https://example.org/' },
      { address: 'https://b.example/' },
      { error: expect.stringContaining('Line 3') },
    ],
  )
  await expect(sitesOf('{"roots": {}}')).rejects.toThrow('exported as HTML')
  const many = Array.from({ length: 1001 }, (_, n) => `https://a.example/${n}`)
  await expect(sitesOf(many.join('\n'))).rejects.toThrow('limit of 1,000')
  expect(() => typedSites('morning news')).toThrow('not an address')
})

test('the best list comes first, and following it twice makes one entry point and one destination', async () => {
  const { store, offers } = offering()
  await offers.look(typedSites('127.0.0.1:1'), task())
  const [{ id, lists }] = offers.list()
  expect(lists[0].name).toBe('Top stories')
  expect((await store.read()).entryPoints).toEqual([])
  await Promise.all([offers.follow(id, 0), offers.follow(id, 0)])
  await offers.follow(id, 1)
  const { entryPoints } = await store.read()
  expect(entryPoints).toHaveLength(1)
  expect(destinationsOf(entryPoints[0].templates[0])).toMatchObject(lists.slice(0, 2).map(() => ({ pinned: true })))
})

test('a site that fails stops no other, and cancelling keeps what was found', async () => {
  const controller = new AbortController()
  const { store, offers } = offering(async ({ address }) => {
    if (address.endsWith('down')) throw new Error('No answer.')
    if (address.endsWith('bare')) return parsePage('<p>Hello', address)
    return address.endsWith('slow') ? new Promise(() => {}) : front(address)
  })
  const sites = ['down', 'bare', 'good', 'slow'].map((path) => ({ address: `http://127.0.0.1:1/${path}` }))
  const report = ({ done = 0 }) => void (done === 3 && setImmediate(() => controller.abort()))
  await expect(offers.look(sites, { signal: controller.signal, report })).rejects.toThrow()
  expect(offers.list()).toMatchObject([
    { error: 'No answer.' },
    { error: expect.stringContaining('No list') },
    { state: 'ready' },
    { state: 'cancelled' },
  ])
  expect(offers.unfinished()).toEqual(sites.toSpliced(2, 1))
  expect(await offers.followBest(task())).toEqual({ summary: 'Added 1 site.' })
  expect((await store.read()).entryPoints[0].templates[0].url).toBe(sites[2].address)
})

test('a feed stands for its site, which is offered once', async () => {
  const server = createServer((request, response) =>
    request.url === '/rss'
      ? response.end('<rss version="2.0"><channel><title>A</title><link>/news</link></channel></rss>')
      : response.writeHead(404).end(),
  )
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const origin = `http://127.0.0.1:${(server.address() as { port: number }).port}`
  const { offers } = offering()
  await offers.look(typedSites(`${origin}/rss ${origin}/news`), task())
  server.close()
  expect(offers.list()).toMatchObject([{ state: 'ready', address: `${origin}/news` }])
})

test('an entered address becomes an entry point, once, though a link from another site led there before', () => {
  const OTHER = 'https://other.example/'
  const { web, enter, follow } = browsing((path) =>
    path === OTHER ? parsePage('<h1>Other</h1>', OTHER) : parsePage(`<p><a href="${OTHER}">Other</a>`, SITE + path),
  )
  enter('/')
  follow(OTHER)
  enter(OTHER)
  enter(OTHER)
  expect(web.entryPoints.map(({ templates }) => templates.map(({ url }) => url))).toEqual([
    [`${SITE}/`, OTHER],
    [OTHER],
  ])
})
