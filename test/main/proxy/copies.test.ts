import { readdirSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { parsePage } from '../../../engine/page/parse.ts'
import { CopyFiles } from '../../../main/disk/copy-files.ts'
import { userLogins } from '../../../main/fetch/logins.ts'
import { WindowProxy } from '../../../main/preview/window-proxy.ts'
import { Library } from '../../../main/proxy/library.ts'
import { Gone, lostItsData } from '../../../main/proxy/outages.ts'
import { Refresher } from '../../../main/proxy/refresher.ts'
import { forgetIn } from '../../../main/webs/forgetting.ts'
import { userWeb } from '../../../main/webs/store.ts'
import { serveRoutes, useBrowser } from '../../support/browser.ts'
import { topStories } from '../../support/news-site/stories.ts'
import { categorise, NO_BROWSER, PATIENT, startNewsProxy } from '../../support/proxy.ts'
import { read } from '../../support/reader.ts'
import { topStoriesTemplate } from '../../support/templates.ts'
import { scratchFolder } from '../../support/workspaces.ts'

const { browser } = useBrowser()

const launch = (options = {}) =>
  new Library({ browser: NO_BROWSER, categorise, onDisk: true, patience: PATIENT, ...options })
const copiesIn = (folder) => join(folder, 'home', 'proxy', 'copies')
const reader = (onFirstPage = false) => ({ since: Date.now(), onFirstPage })
const HTML = { 'content-type': 'text/html; charset=utf-8' }
const STORY = '<title>Tides</title><h1>Tides</h1><p>High water comes an hour later tomorrow.</p>'

/** A page whose status can be changed. With 0 it hangs. */
async function fickleSite() {
  const folder = scratchFolder()
  const state = { status: 200, requests: 0 }
  const site = await serveRoutes({
    '/': (_, response) => ++state.requests && state.status && response.writeHead(state.status, HTML).end(STORY),
    '/?q=tides': STORY,
  })
  onTestFinished(site.close)
  return { folder, state, url: `${site.url}/`, reach: [`127.0.0.1:${site.port}`] }
}

test('a copy outlives a restart, for its own reach alone, and a damaged one is passed over', async () => {
  const { folder, state, url, reach } = await fickleSite()
  const own = [...reach, 'login 127.0.0.1 2026']
  await launch().page(url, own)
  state.status = 500
  expect(await launch().page(url, own)).toMatchObject({
    staleSince: expect.any(Date),
    segmented: { page: { title: 'Tides' } },
  })
  await expect(launch().page(url, reach)).rejects.toThrow('status 500')
  for (const name of readdirSync(copiesIn(folder))) writeFileSync(join(copiesIn(folder), name), 'torn')
  await expect(launch().page(url, own)).rejects.toThrow('status 500')
})

test('a reader gets the copy of a site that hangs, and the first page does not wait even without one', async () => {
  const { state, url, reach } = await fickleSite()
  await launch().page(url, reach)
  state.status = 0
  const impatient = () => launch({ patience: { ...PATIENT, site: 0 } })
  expect((await impatient().page(url, reach, reader())).staleSince).toBeDefined()
  const quick = launch({ patience: { ...PATIENT, firstPage: 0 } })
  expect((await quick.page(url, reach, reader(true))).segmented.page.title).toBe('Tides')
  // Another reach has no copy.
  await expect(impatient().page(url, [...reach, 'other.example'], reader(true))).rejects.toThrow('not answered yet')
})

test('what a search finds stays off the disk', async () => {
  const { folder, url, reach } = await fickleSite()
  await launch().page(url, reach)
  const found = await launch().page(`${url}?q=tides`, reach, { ...reader(), isSearching: true })
  expect(found.segmented.page.title).toBe('Tides')
  expect(readdirSync(copiesIn(folder))).toHaveLength(1)
})

test('a page that is gone loses its copy', async () => {
  const { folder, state, url, reach } = await fickleSite()
  await launch().page(url, reach)
  state.status = 410
  await expect(launch().page(url, reach)).rejects.toThrow(Gone)
  expect(readdirSync(copiesIn(folder))).toEqual([])
})

test('forgetting a site or a log-in erases the copies, and a fetch that was under way leaves none', async () => {
  const { folder, news } = await startNewsProxy()
  const reach = [new URL(news.url).host]
  for (const forget of [() => userLogins.web.forget('127.0.0.1'), () => forgetIn(userWeb(), { site: news.url })]) {
    await launch().page(news.url, reach)
    expect(readdirSync(copiesIn(folder))).toHaveLength(1)
    await forget()
    expect(readdirSync(copiesIn(folder))).toEqual([])
  }
  const library = launch()
  const fetching = library.page(news.url, reach)
  library.forget()
  await fetching
  expect(readdirSync(copiesIn(folder))).toEqual([])
})

test('forgetting one site keeps the copies of the others, but for a page that led on to it', async () => {
  const { folder, news, sites, changeWeb } = await startNewsProxy()
  const other = await serveRoutes({
    '/': STORY,
    '/away': (_, response) => response.writeHead(302, { location: news.url }).end(),
  })
  onTestFinished(other.close)
  const url = `http://localhost:${other.port}/`
  await changeWeb((web) =>
    web.entryPoints.push({ title: 'Other', templates: [{ ...topStoriesTemplate(), id: 9, url }] }),
  )
  const reach = [news.url, url].map((address) => new URL(address).host)
  await sites.own()
  for (const address of [news.url, url, `${url}away`]) await launch().page(address, reach)
  await forgetIn(userWeb(), { site: news.url })
  sites.lookAgain()
  await sites.own()
  await other.close()
  expect(readdirSync(copiesIn(folder))).toHaveLength(1)
  expect((await launch().page(url, reach)).staleSince).toBeDefined()
})

test('a reload does not wait behind a request that hangs', async () => {
  const { state, url, reach } = await fickleSite()
  const library = launch()
  state.status = 0
  const first = library.page(url, reach, reader())
  await vi.waitFor(() => expect(state.requests).toBe(1), 10_000)
  state.status = 200
  const soon = library.page(url, reach, reader())
  const reloaded = await library.page(url, reach, { ...reader(), since: Date.now() + 2 * PATIENT.site })
  expect([await first, await soon, state.requests]).toEqual([reloaded, reloaded, 2])
})

test('a list that failed has Try again, on its page and on the first, and says why it failed last', async () => {
  const { news, home, headlines } = await startNewsProxy({ freshSeconds: 60 })
  news.down = true
  const [today, list] = [await read(home), await headlines()]
  Object.assign(news, { down: false, isUnavailable: () => true })
  for (const page of [today, list]) expect((await page.tap('Try again')).html).toContain('status 503')
  news.isUnavailable = undefined
  for (const page of [today, list]) {
    const { html } = await page.tap('Try again')
    expect(html).toContain(topStories(1)[0].headline)
    expect(html).not.toContain('Try again')
  }
})

test('the oldest copies go when there is no room', async () => {
  const folder = copiesIn(scratchFolder())
  const files = new CopyFiles(40)
  await files.write('old', 'a', [])
  const earlier = new Date(Date.now() - 60_000)
  utimesSync(join(folder, readdirSync(folder)[0]), earlier, earlier)
  await files.write('new', 'b', [])
  expect([await files.read('old'), (await files.read('new')).value]).toEqual([undefined, 'b'])
})

test('the lists are refreshed without a reader, and not again until they are due', async () => {
  const { news, sites } = await startNewsProxy()
  const refresher = new Refresher(sites)
  for (const _ of [1, 2]) await refresher.refresh()
  expect(news.requests.map(({ path }) => path)).toEqual(['/', '/transport/'])
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 16 * 60_000 })
  onTestFinished(() => void vi.useRealTimers())
  await refresher.refresh()
  expect(news.requests).toHaveLength(4)
})

test('an outage page is in plain words, and Try again does', async () => {
  const { news, headlines } = await startNewsProxy({ freshSeconds: 60 })
  const list = await headlines()
  news.down = true
  const outage = await list.tap(topStories(1)[1].headline)
  expect(outage.html).toContain('The site is not answering')
  expect(outage.html).not.toContain('ECONN')
  news.down = false
  expect((await outage.tap('Try again')).html).toContain('hessian bags')
})

test('a picture that failed is asked for again', async () => {
  const { news, headlines } = await startNewsProxy({ browser, freshSeconds: 60 })
  news.isUnavailable = (path) => path.startsWith('/img/')
  const story = await (await headlines()).tap(topStories(1)[0].headline)
  expect(story.html).not.toContain('<img')
  news.isUnavailable = undefined
  expect((await read(story.url)).html).toContain('<img')
})

test('a list whose data fails keeps its good copy', async () => {
  scratchFolder()
  let status = 200
  const page = `${STORY}<div id="list"></div><script>
    fetch('/data').then((r) => r.json()).then((html) => { list.innerHTML = html })</script>`
  const site = await serveRoutes({
    '/': (_, response) => response.writeHead(200, HTML).end(page),
    '/data': (_, response) => response.writeHead(status).end(status === 200 ? '"<a href=/ferry>Ferry</a>"' : ''),
  })
  onTestFinished(site.close)
  const today = () => launch({ browser }).page(`${site.url}/`, [`127.0.0.1:${site.port}`])
  await today()
  status = 500
  const { staleSince, segmented } = await today()
  expect(staleSince).toBeDefined()
  expect(segmented.page.nodes.some(({ attrs }) => attrs.href === '/ferry')).toBe(true)
})

test('a counter that fails holds no page back', () => {
  const rendering = (links, ...failed) => ({
    page: parsePage('<a href="/a">A</a>'.repeat(links), 'https://news.example/'),
    failed,
  })
  const [counter, data] = ['https://count.example/c.js', 'https://news.example/data']
  expect(lostItsData(rendering(19, counter), rendering(20))).toBe(false)
  expect(lostItsData(rendering(19, data), rendering(20, data))).toBe(false)
  expect(lostItsData(rendering(19, data), rendering(20))).toBe(true)
  expect(lostItsData(rendering(5, counter), rendering(20))).toBe(true)
})

test('serving that was on is on again at the same address, and serving that was off stays off', async () => {
  scratchFolder()
  async function launched(work) {
    const closers = []
    const proxy = new WindowProxy({ browser: () => NO_BROWSER, onClose: (close) => closers.push(close) })
    await work?.(proxy)
    const state = await proxy.state()
    await Promise.all(closers.map((close) => close()))
    return state
  }
  const first = await launched((proxy) => proxy.serve('this-machine'))
  expect(first.audience).toBe('this-machine')
  expect(await launched()).toEqual(first)
  await launched((proxy) => proxy.serve('nobody'))
  expect((await launched()).audience).toBe('nobody')
})
