import { spawnSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it, onTestFinished, vi } from 'vitest'
import { PassingError, statusError } from '../../../engine/errors.ts'
import { packageRoot } from '../../../main/paths.ts'
import { warcResponse, writeUnder } from '../../support/archives.ts'
import { serveRoutes } from '../../support/browser.ts'
import { jsonLines, runCli, startCli } from '../../support/cli.ts'
import { scratchFolder } from '../../support/workspaces.ts'

const HTML = { 'content-type': 'text/html' }
const until = (condition) => vi.waitUntil(condition, { timeout: 60_000, interval: 20 })
const linesOf = (path) => jsonLines(readFileSync(path, 'utf8'))

it('tells the statuses that may pass, and how long to wait', () => {
  const passing = [400, 403, 404, 408, 410, 429, 500, 503].filter((code) => statusError(code) instanceof PassingError)
  expect(passing).toEqual([408, 429, 500, 503])
  const inAnHour = new Date(Date.now() + 3_600_000).toUTCString()
  expect(['7', 'soon', inAnHour].map((header) => statusError(429, header).retryAfter)).toEqual([
    7,
    0,
    expect.closeTo(3600, -2),
  ])
})

it('on resuming, puts what has passed in its place, and asks for no lasting failure again', async () => {
  const folder = scratchFolder()
  let busy = true
  const site = await serveRoutes({
    '/busy': (_, response) =>
      response.writeHead(busy ? 429 : 200, { ...HTML, 'retry-after': '3600' }).end('<p>At last'),
  })
  onTestFinished(site.close)
  const urls = [1, 2, 3].map((at) => `https://a.example/${at}`)
  const records = urls.map((url) => warcResponse(url, 'text/html', '<p>Text', { fields: { 'WARC-Record-ID': url } }))
  const archive = writeUnder(folder, 'a.warc', Buffer.concat([records[0], records[1].subarray(0, 30)]))
  const out = join(folder, 'out.jsonl')
  const command = ['extract', `${site.url}/busy`, archive, `${site.url}/gone`, '--out', out]
  expect((await runCli(...command)).stderr).toContain('tries 2 pages again')

  busy = false
  writeUnder(folder, 'a.warc', Buffer.concat(records))
  expect((await runCli(...command)).stderr).toMatch(/holds 5 pages, of which 1 failed.\n$/)
  expect(linesOf(out).map(({ url, error }) => error ?? url)).toEqual([
    `${site.url}/busy`,
    ...urls,
    expect.stringContaining('404'),
  ])
  expect(site.seen.paths.filter((path) => path === '/gone')).toHaveLength(1)
})

it('stops without a browser, and blames no page', async () => {
  const folder = scratchFolder()
  const pages = ['a', 'b', 'c'].map((name) => writeUnder(folder, `${name}.html`, `<p>${name}`))
  const out = join(folder, 'out.jsonl')
  // Node is a program that starts, and is no browser.
  const env = { PAGEWALK_BROWSER: process.execPath }
  for (const args of [
    ['classify', '--out', out],
    ['import', '--into', join(folder, 'work')],
  ]) {
    expect(await startCli([...args, ...pages], { env }).ended).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^pagewalk: .*start.*\n$/),
    })
  }
  expect(linesOf(out)).toEqual([])
})

it.skipIf(process.platform !== 'linux')(
  'outlives a killed browser, and leaves no folder of it after Ctrl+C',
  async () => {
    const TMPDIR = scratchFolder()
    let visits = 0
    // Only the second visit is answered.
    const site = await serveRoutes({
      '/': (_, response) => ++visits === 2 && response.writeHead(200, HTML).end('<p>Live'),
    })
    onTestFinished(site.close)
    const run = startCli(['classify', site.url, '--json'], { env: { TMPDIR } })
    await until(() => visits === 1)
    const [browser] = readFileSync(`/proc/${run.pid}/task/${run.pid}/children`, 'utf8').match(/\d+/)
    process.kill(Number(browser), 'SIGKILL')
    expect(await run.ended).toMatchObject({ status: 0, stdout: expect.stringContaining('Live') })

    const interrupted = startCli(['classify', site.url], { env: { TMPDIR } })
    await until(() => visits === 3)
    await interrupted.kill('SIGINT')
    expect(readdirSync(TMPDIR)).toEqual([])
  },
)

it.skipIf(!existsSync('/dev/full'))('names what a full disk refused, with no stack', () => {
  const page = writeUnder(scratchFolder(), 'a.html', '<p>Text')
  const command = [process.execPath, join(packageRoot, 'out', 'main', 'cli.js'), 'extract', page]
  const { status, stderr } = spawnSync('sh', ['-c', '"$@" > /dev/full', 'sh', ...command], { encoding: 'utf8' })
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(/^pagewalk: Could not save to standard output: the disk is full.*\n$/),
  ])
})
