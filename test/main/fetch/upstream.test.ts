import { once } from 'node:events'
import { createServer } from 'node:http'
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { fetchGuarded } from '../../../main/fetch/fetcher.ts'
import { ANYWHERE } from '../../../main/fetch/reach.ts'
import { upstreamFlags, upstreamFor } from '../../../main/fetch/upstream.ts'
import { ONLY_LOOPBACK } from '../../../main/hosts/chromium/browser.ts'
import { findChromium } from '../../../main/hosts/chromium/find.ts'
import { launchChromium } from '../../../main/hosts/chromium/launch.ts'

// No name is ever looked up, and every address is loopback. One of them stands for a public one.
vi.mock('node:dns/promises', () => ({
  lookup: async (host) => [{ address: host === 'public.test' ? '127.0.0.2' : '127.0.0.1', family: 4 }],
}))
vi.mock('../../../main/fetch/reach.ts', async (original) => ({
  ...(await original()),
  isPublicAddress: (address) => address === '127.0.0.2',
}))

let seen
let server

/** It answers everything itself, and passes nothing on. */
beforeEach(async () => {
  seen = []
  server = createServer((request, response) => {
    seen.push(`${request.url} for ${request.headers.host}`)
    response.end('Answered')
  })
  server.on('connect', ({ url }, socket) => {
    seen.push(`CONNECT ${url}`)
    socket.on('error', () => {})
    if (url.startsWith('silent')) return socket.resume()
    if (url.endsWith(':443')) return socket.end('HTTP/1.1 403 Forbidden\r\n\r\n')
    socket.write('HTTP/1.1 200 OK\r\n\r\n')
    server.emit('connection', socket)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  for (const name of Object.keys(process.env)) if (/_proxy$/i.test(name)) vi.stubEnv(name, undefined)
  vi.stubEnv('PAGEWALK_LOOPBACK_ONLY', '')
  vi.stubEnv('HTTP_PROXY', `http://127.0.0.1:${server.address().port}`)
  vi.stubEnv('https_proxy', `127.0.0.1:${server.address().port}`)
  vi.stubEnv('NO_PROXY', 'near.test, .lab.test')
})

afterEach(() => {
  vi.unstubAllEnvs()
  server.close().closeAllConnections()
})

test('requests go through the proxy, but for NO_PROXY and loopback', async () => {
  expect(`${(await fetchGuarded('http://far.test/a', ANYWHERE)).bytes}`).toBe('Answered')
  await fetchGuarded('https://far.test/', ANYWHERE)
  expect(seen).toEqual(['http://far.test/a for far.test', 'CONNECT far.test:443'])
  const direct = ['near.test', 'wiki.lab.test', 'localhost', '[::1]']
  expect(direct.filter((host) => upstreamFor(new URL(`http://${host}/`)))).toEqual([])
})

test('a guarded request is still checked, and the proxy is told the address that was checked', async () => {
  await expect(fetchGuarded('http://private.test/', [])).rejects.toThrow('private address')
  await fetchGuarded('http://public.test/a', [])
  await fetchGuarded('https://public.test/a', [])
  expect(seen).toEqual(['CONNECT 127.0.0.2:80', '/a for public.test', 'CONNECT 127.0.0.2:443'])
})

test('a proxy is no way round PAGEWALK_LOOPBACK_ONLY', async () => {
  vi.stubEnv('PAGEWALK_LOOPBACK_ONLY', '1')
  await expect(fetchGuarded('http://far.test/', ANYWHERE)).rejects.toThrow('could not be found')
  expect([seen, upstreamFlags()]).toEqual([[], []])
})

test('a proxy that is silent or mistyped is named', async () => {
  await expect(fetchGuarded('https://silent.test/', ANYWHERE, { seconds: 0.2 })).rejects.toThrow('through 127.0.0.1')
  vi.stubEnv('HTTP_PROXY', 'http://two words')
  await expect(fetchGuarded('http://far.test/', ANYWHERE)).rejects.toThrow('HTTP_PROXY must be')
})

test('Chromium takes the same routes', async () => {
  const chromium = await launchChromium(findChromium(), ['--no-sandbox', ONLY_LOOPBACK, ...upstreamFlags()])
  onTestFinished(() => chromium.close())
  const { browserContextId } = await chromium.send('Target.createBrowserContext', {})
  const { targetId } = await chromium.send('Target.createTarget', { url: 'about:blank', browserContextId })
  const { sessionId } = await chromium.send('Target.attachToTarget', { targetId, flatten: true })
  for (const url of ['http://far.test/a', 'https://safe.test/', 'http://near.test/', 'http://wiki.lab.test/'])
    await chromium.send('Page.navigate', { url }, sessionId)
  expect(seen).toEqual(expect.arrayContaining(['http://far.test/a for far.test', 'CONNECT safe.test:443']))
  expect(seen.join()).not.toMatch(/near|lab\.test/)
})
