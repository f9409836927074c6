import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { zipSync } from 'fflate'
import { expect, it, onTestFinished, vi } from 'vitest'
import { statusError, UserError } from '../../../engine/errors.ts'
import { Visitor } from '../../../main/fetch/polite.ts'
import { unfinishedImports } from '../../../main/import/import-journal.ts'
import { har, harEntry, warcRecord, warcResponse, writeUnder } from '../../support/archives.ts'
import { serveRoutes, useBrowser } from '../../support/browser.ts'
import { runImport } from '../../support/transfer.ts'
import { addStory, openAs, scratchFolder, storySnapshot } from '../../support/workspaces.ts'

const { capturer } = useBrowser()

// Fake timers reach only the global ones.
vi.mock('node:timers/promises', async (original) => ({
  ...(await original()),
  setTimeout: (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds)),
}))

async function start() {
  const folder = scratchFolder()
  return { folder, workspace: await openAs(join(folder, 'workspace'), 'labeller-a') }
}

/** Stands in for the browser, and notes what it was asked for. */
function fakeCapturer(before = (_: string) => {}) {
  const asked = []
  const snapshot = async ({ address }) => {
    const name = new URL(address).pathname.slice(1)
    asked.push(name)
    await before(name)
    return storySnapshot(name)
  }
  return { asked, snapshot }
}

const addresses = (...names) => names.map((name) => `https://news.example/${name}`).join('\n')

it('captures a list, tries a passing failure again, spots a duplicate and lists what failed', async () => {
  const { folder, workspace } = await start()
  let busy = 1
  const site = await serveRoutes({
    '/busy': (_, response) =>
      response.writeHead(busy-- > 0 ? 503 : 200, { 'content-type': 'text/html' }).end('<p>At last'),
  })
  onTestFinished(site.close)
  const list = writeUnder(folder, 'list.csv', `name;url\nA;${site.url}/busy\nB;${site.url}/gone\nC;nonsense`)
  const copies = ['a.html', 'b.html'].map((name) => writeUnder(folder, name, '<p>The same'))
  const result = await runImport(workspace, capturer, { sources: [list, ...copies] })
  expect(result).toMatchObject({ added: 2, counts: { duplicate: 1, failed: 2 } })
  expect(result.problems).toContainEqual({
    kind: 'failed',
    source: `${site.url}/gone`,
    message: 'The server answered with status 404.',
  })
  expect(site.seen.paths.filter((path) => path !== '/favicon.ico').sort()).toEqual(['/busy', '/busy', '/gone'])
})

it('stops at once when cancelled, and goes on from there the next time', async () => {
  const { workspace } = await start()
  const cancel = new AbortController()
  const request = { addresses: addresses('a', 'b', 'hangs', 'd'), jobs: 1 }
  const first = fakeCapturer((name) => name === 'hangs' && new Promise(() => cancel.abort()))
  expect(await runImport(workspace, first, request, { signal: cancel.signal, report() {} })).toMatchObject({
    added: 2,
    cancelled: true,
  })

  const [{ input }] = await unfinishedImports(workspace)
  const second = fakeCapturer()
  expect(await runImport(workspace, second, { ...input, jobs: 1 })).toMatchObject({
    added: 2,
    resumed: 2,
    cancelled: false,
  })
  expect(second.asked).toEqual(['hangs', 'd'])
  expect(
    workspace
      .pages()
      .map(({ title }) => title)
      .sort(),
  ).toEqual(['a', 'b', 'd', 'hangs'])
  expect(await unfinishedImports(workspace)).toEqual([])
})

it('tries only the failed again', async () => {
  const { workspace } = await start()
  const request = { addresses: addresses('a', 'b'), retries: 0 }
  await runImport(
    workspace,
    fakeCapturer((name) => name === 'b' && Promise.reject(new UserError('Down.'))),
    request,
  )
  const again = fakeCapturer()
  expect(await runImport(workspace, again, request)).toMatchObject({ added: 1, resumed: 1 })
  expect(again.asked).toEqual(['b'])
  expect(await runImport(workspace, again, request)).toMatchObject({ resumed: 0, counts: { duplicate: 2 } })
})

it('spaces out the visits to each host, and backs off between tries', async () => {
  vi.useFakeTimers({ now: 0 })
  onTestFinished(() => void vi.useRealTimers())
  const visitor = new Visitor({ delay: 2, retries: 2 })
  const times = { a: [], b: [], down: [] }
  const all = ['a', 'a', 'b', 'a', 'down'].map((host) =>
    visitor
      .visit({ address: `https://${host}.example/` }, async () => {
        times[host].push(Date.now() / 1000)
        if (host === 'down') throw statusError(503)
      })
      .catch(({ message }) => message),
  )
  await vi.runAllTimersAsync()
  expect(times).toEqual({ a: [0, 2, 4], b: [0], down: [0, 2, 6] })
  expect(await all.at(-1)).toMatch(/503/)
})

it('merges a folder that is a workspace', async () => {
  const { folder, workspace } = await start()
  const other = await openAs(join(folder, 'other'), 'labeller-b')
  const id = await addStory(other)
  expect(await runImport(workspace, undefined, { sources: [other.folder] })).toMatchObject({ added: 1 })
  expect(workspace.pages()).toMatchObject([{ id }])
})

it('writes nothing of an archive outside the workspace, and no cookie or credential anywhere', async () => {
  const { folder, workspace } = await start()
  const url = 'https://me:SECRET@a.example/..%2f..%2fescaped.html'
  const warc = Buffer.concat([
    warcRecord('request', url, 'GET / HTTP/1.1\r\nCookie: id=SECRET\r\nAuthorization: Bearer SECRET\r\n\r\n'),
    warcResponse(url, 'text/html', '<p>From a WACZ<img src="/..%2f..%2fescaped.svg">', {
      headers: ['Set-Cookie: id=SECRET'],
    }),
    warcResponse(
      'https://a.example/..%2f..%2fescaped.svg',
      'image/svg+xml',
      '<svg xmlns="http://www.w3.org/2000/svg"/>',
      { headers: ['Content-Disposition: attachment; filename=../../escaped.svg'] },
    ),
  ])
  const entry = harEntry(url, 'text/html', '<p>From a HAR', { headers: [{ name: 'Set-Cookie', value: 'id=SECRET' }] })
  const sources = [
    writeUnder(
      folder,
      'in/a.wacz',
      zipSync({ '../escaped.warc': warc, [join(folder, 'escaped.txt')]: Buffer.from('x') }),
    ),
    writeUnder(folder, 'in/a.har', har([entry])),
  ]
  const files = () =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => statSync(join(folder, name)).isFile())
  const before = new Set(files())
  expect(await runImport(workspace, capturer, { sources })).toMatchObject({ added: 2, problems: [] })
  const written = files().filter((name) => !before.has(name))
  expect(written.filter((name) => !name.startsWith('workspace') || name.includes('escaped'))).toEqual([])
  expect(written.some((name) => name.endsWith('.svg'))).toBe(true)
  for (const name of written) {
    const bytes = readFileSync(join(folder, name))
    expect(`${name.endsWith('.gz') ? gunzipSync(bytes) : bytes}`, name).not.toContain('SECRET')
  }
})

it('leaves a removed page removed, and says so', async () => {
  const { workspace } = await start()
  const request = { addresses: addresses('a', 'b') }
  await runImport(workspace, fakeCapturer(), request)
  await workspace.record([{ type: 'remove', page: workspace.pages()[0].id, removed: true }])
  const again = await runImport(workspace, fakeCapturer(), request)
  expect(again).toMatchObject({ added: 0, counts: { removed: 1, duplicate: 1 } })
  expect(workspace.pages()).toHaveLength(1)
})

it('offers an unfinished import without the addresses that hold credentials', async () => {
  const { workspace } = await start()
  const stop = new AbortController()
  const request = { addresses: addresses('a?id=7', 'b?token=HUSH') }
  await runImport(
    workspace,
    fakeCapturer(() => stop.abort()),
    request,
    { signal: stop.signal, report() {} },
  )
  expect(await unfinishedImports(workspace)).toMatchObject([{ input: { addresses: addresses('a?id=7') }, withheld: 1 }])
})
