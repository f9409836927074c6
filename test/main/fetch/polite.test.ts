import { afterEach, expect, onTestFinished, test, vi } from 'vitest'
import { statusError } from '../../../engine/errors.ts'
import { fetchGuarded } from '../../../main/fetch/fetcher.ts'
import { HttpCache } from '../../../main/fetch/http-cache.ts'
import { Visitor } from '../../../main/fetch/polite.ts'
import { serveRoutes } from '../../support/browser.ts'

// Fake timers reach only the global ones.
vi.mock('node:timers/promises', () => ({ setTimeout: (time) => new Promise((resolve) => setTimeout(resolve, time)) }))
afterEach(() => void vi.useRealTimers())

const answer =
  (status, headers = {}) =>
  (_, response) =>
    response.writeHead(status, headers).end('Text')

async function serve(routes) {
  const server = await serveRoutes(routes)
  onTestFinished(server.close)
  return { ...server, reach: [`127.0.0.1:${server.port}`] }
}

/** When each visit began, in seconds. Each has a visitor of its own, and none reaches a network. */
async function timesOf(host, works) {
  vi.useFakeTimers({ now: 0 })
  const times = []
  const visits = works.map((work) =>
    new Visitor()
      .visit({ address: `https://${host}/` }, async () => {
        times.push(Date.now() / 1000)
        await work()
      })
      .catch(({ message }) => message),
  )
  await vi.runAllTimersAsync()
  return { times, outcomes: await Promise.all(visits) }
}

const fine = () => {}

test('visits that waited for a tab or a worker do not then reach the host together', async () => {
  const queued = () => new Promise((resolve) => setTimeout(resolve, 10_000))
  expect((await timesOf('queue.example', [queued, fine, fine])).times).toEqual([0, 11, 12])
})

test('Retry-After holds back the pages that were already waiting', async () => {
  const busy = vi.fn().mockRejectedValueOnce(statusError(429, '20'))
  expect((await timesOf('busy.example', [busy, fine, fine])).times).toEqual([0, 20, 21, 22])
})

test('a long Retry-After leaves the whole host to the next run', async () => {
  const { times, outcomes } = await timesOf('shut.example', [() => Promise.reject(statusError(503, '3600')), fine])
  expect(times).toEqual([0])
  expect(outcomes[1]).toBe('shut.example asked not to be visited for another 3600 s.')
})

test("a reader's request fails at once during a pause", async () => {
  const { url, reach, seen } = await serve({ '/': answer(429, { 'retry-after': '600' }) })
  await fetchGuarded(url, reach)
  await expect(fetchGuarded(`${url}/other`, reach)).rejects.toThrow('asked not to be visited')
  expect(seen.paths).toEqual(['/'])
})

test('robots.txt binds discovered addresses and their redirects, and not given ones', async () => {
  const { url, seen } = await serve({
    '/robots.txt': ['text/plain', '\uFEFFUser-agent: pagewalk\nDisallow: /closed\n\nUser-agent: *\nDisallow: /'],
    '/open': (request, response) => response.end(request.headers['user-agent']),
    '/closed': 'Closed',
    '/away': answer(302, { location: '/closed' }),
  })
  const visitor = new Visitor()
  const get = async (path, discovered) => `${(await visitor.download({ address: url + path, discovered })).bytes}`
  expect(await get('/closed', false)).toBe('Closed')
  expect(await get('/open', true)).toMatch(/ Pagewalk\/\d/)
  for (const path of ['/closed', '/away']) await expect(get(path, true)).rejects.toThrow('robots.txt does not allow')
  expect(seen.paths).toEqual(['/closed', '/robots.txt', '/open', '/away'])
})

test('a missing robots.txt allows everything, and a failing one nothing for now', async () => {
  const routes = { '/': 'Page', '/robots.txt': answer(500) }
  const { url } = await serve(routes)
  const visitor = new Visitor({ retries: 0 })
  await expect(visitor.download({ address: url, discovered: true })).rejects.toThrow('robots.txt could not be read')
  routes['/robots.txt'] = answer(404)
  expect((await visitor.download({ address: url, discovered: true })).status).toBe(200)
})

test.each([
  [{ expires: new Date(Date.now() + 3_600_000).toUTCString() }, {}, 1],
  [{ expires: '0' }, {}, 2],
  [{ 'cache-control': 'max-age=60', age: '60' }, {}, 2],
  [{ 'cache-control': 'no-cache' }, { anyAge: true }, 1],
  [{ 'cache-control': 'no-store' }, { anyAge: true }, 2],
])('the cache, given %j and %j, asks %i times for two', async (headers, options, requests) => {
  const { url, reach, seen } = await serve({ '/': answer(200, headers) })
  const cache = new HttpCache()
  for (const _ of [1, 2]) await cache.get(url, reach, options)
  expect(seen.paths).toHaveLength(requests)
})
