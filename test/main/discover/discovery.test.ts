import { gzipSync } from 'node:zlib'
import { expect, it, onTestFinished } from 'vitest'
import { failureOutcome, resultOf } from '../../../main/crawl/queue.ts'
import { DISCOVERY_LIMITS, Discovery } from '../../../main/discover/discovery.ts'
import { Logins } from '../../../main/fetch/logins.ts'
import { Visitor } from '../../../main/fetch/polite.ts'
import { reachFrom } from '../../../main/fetch/private-hosts.ts'
import { MaybeListing } from '../../../main/sources/not-a-page.ts'
import { readOpml } from '../../../main/sources/opml.ts'
import { readSources } from '../../../main/sources/read.ts'
import { writeUnder } from '../../support/archives.ts'
import { serveRoutes } from '../../support/browser.ts'
import { scratchFolder } from '../../support/workspaces.ts'

const urlset = (...pages) => `<urlset>${pages.map((page) => `<url><loc>${page}</loc></url>`).join('')}</urlset>`
const index = (...maps) =>
  `<sitemapindex>${maps.map((map) => `<sitemap><loc>${map}</loc></sitemap>`).join('')}</sitemapindex>`
const xml = (content) => ['application/xml', content]
const file = (content) => writeUnder(scratchFolder(), 'listing', content)

async function serve(routes) {
  const site = await serveRoutes(routes)
  onTestFinished(site.close)
  return site
}

async function found(source, limits = {}, visitor = new Visitor()) {
  const discovery = new Discovery(visitor, {}, { ...DISCOVERY_LIMITS, ...limits })
  const pages = []
  for await (const page of discovery.expand(readSources([source], { listed: discovery.listed })))
    pages.push(page.error ?? page.address.replace(/^http:..[^/]+/, ''))
  return pages
}

it.each([
  '\ufeff\n<?xml version="1.0"?><!-- <html> --><urlset><url><loc> http://a.test/1?a&amp;b </loc><i:image><i:loc>http://a.test/p.png</i:loc></i:image></url></urlset>',
  gzipSync(urlset('http://a.test/1?a&b', '<![CDATA[http://a.test/1?a&b#again]]>')),
  '<rss version="2.0"><channel><title>T</title><item><guid>http://a.test/1?a&amp;b</guid></item></channel></rss>',
  '<feed xmlns="http://www.w3.org/2005/Atom" xml:base="http://a.test/"><entry><link rel="edit" href="e"/><link href="1?a&amp;b"/></entry></feed>',
  '<opml><head><title>T</title></head><body><outline text="A" type="link" url="http://a.test/1?a&amp;b"/></body></opml>',
])('reads a listing by its content (%#)', async (content) => {
  expect(await found(file(content))).toEqual(['/1?a&b'])
})

it('keeps the folders and titles of OPML', () => {
  const text = '<opml><body><outline text="News"><outline text="A" xmlUrl="f" htmlUrl="p"/></outline></body></opml>'
  expect(readOpml(text)).toEqual([{ title: 'A', folders: ['News'], feed: 'f', page: 'p' }])
})

it('names what is wrong with a file', async () => {
  expect(await found(file(urlset('http://a.test/1').slice(0, -9)))).toEqual(['This sitemap is cut short.'])
  expect(await found(file(urlset()))).toEqual(['It lists no pages.'])
  expect(await found(file(`<urlset>${'<a>'.repeat(200)}`))).toEqual([expect.stringContaining('100 levels')])
})

it('walks indexes once each, under robots.txt and the limits, and opens no file', async () => {
  const site = await serve({
    '/robots.txt': ['text/plain', 'User-agent: *\nDisallow: /closed'],
    '/sitemap.xml': xml(index('/sitemap.xml', '/inner', '/closed', `file://${file(urlset('http://a.test/local'))}`)),
    '/inner': xml(index('/sitemap.xml', '/pages.gz')),
    '/pages.gz': ['application/gzip', gzipSync(urlset('/a', '/b'))],
  })
  const source = `${site.url}/sitemap.xml`
  expect(await found(source)).toEqual([
    '/a',
    '/b',
    expect.stringContaining('robots.txt'),
    expect.stringContaining('not an http or https address'),
  ])
  expect(site.seen.paths).toEqual(['/sitemap.xml', '/robots.txt', '/inner', '/pages.gz'])
  expect((await found(source, { levels: 2 }))[0]).toContain('2 levels')
  expect(await found(source, { listings: 2 })).toEqual([expect.stringContaining('2 sitemaps')])
  expect(await found(source, { addresses: 4 })).toEqual(['/a', expect.stringContaining('4 addresses')])
})

it('does not go from a public listing to a private one', async () => {
  const site = await serve({ '/inner': xml(urlset('/a')) })
  const visitor = new Visitor()
  const download = visitor.download.bind(visitor)
  visitor.download = async (to) =>
    to.discovered ? download(to) : { url: to.address, headers: {}, bytes: Buffer.from(index(`${site.url}/inner`)) }
  expect(await found('http://public.invalid/sitemap.xml', {}, visitor)).toEqual([
    expect.stringContaining('private address'),
  ])
  expect(site.seen.connections).toBe(0)
  expect(await reachFrom(site.url, [])).toEqual([])
})

it.each([
  ['127.0.0.1', ['/minutes']],
  ['other.example', [expect.stringContaining('log-in')]],
])('downloads a listing with the cookies of its own site alone (%s)', async (domain, expected) => {
  const site = await serve({
    '/sitemap.xml': (request, response) =>
      response.writeHead(request.headers.cookie === 'member=1' ? 200 : 401).end(urlset('/minutes')),
  })
  const logins = new Logins()
  logins.lend([{ name: 'member', value: '1', domain, path: '/', secure: false, httpOnly: false }])
  expect(await found(`${site.url}/sitemap.xml`, {}, new Visitor({ retries: 0, logins }))).toEqual(expected)
})

it('hears from a worker that an address may be a listing', () => {
  expect(() => resultOf(JSON.parse(JSON.stringify(failureOutcome(new MaybeListing('No page.')))))).toThrow(MaybeListing)
})
