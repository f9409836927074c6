import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Redis } from 'ioredis'
import { expect, it, onTestFinished, vi } from 'vitest'
import { gzipEach, warcResponse, writeUnder } from '../../support/archives.ts'
import { serveRoutes } from '../../support/browser.ts'
import { jsonLines, runCli, startCli } from '../../support/cli.ts'
import { scratchFolder } from '../../support/workspaces.ts'

const hasRedis = spawnSync('redis-server', ['--version']).status === 0
const until = (condition) => vi.waitUntil(condition, { timeout: 80_000, interval: 20 })

async function freePort() {
  const { port, close } = await serveRoutes({})
  await close()
  return port
}

async function startRedis(folder) {
  const port = await freePort()
  const server = spawn('redis-server', ['--bind', '127.0.0.1', '--port', `${port}`, '--save', '', '--dir', folder])
  const stop = async () => void (server.kill() && (await once(server, 'exit')))
  onTestFinished(stop)
  let log = ''
  server.stdout.on('data', (text) => (log += text))
  await until(() => log.includes('Ready to accept'))
  return { queue: `redis://127.0.0.1:${port}`, stop }
}

it.skipIf(!hasRedis)(
  'has every page once, though one of two workers is killed in the middle of one',
  async () => {
    const folder = scratchFolder()
    const { queue } = await startRedis(folder)
    // The first visit is never answered, so the worker that makes it is sure to hold a page.
    let visits = 0
    const site = await serveRoutes({
      '/': (_, response) => visits++ && response.writeHead(200, { 'content-type': 'text/html' }).end('<p>Live'),
    })
    onTestFinished(site.close)
    const urls = Array.from({ length: 6 }, (_, at) => `https://a.example/${at}`)
    const archive = writeUnder(
      folder,
      'a.warc.gz',
      gzipEach([
        ...urls.map((url) =>
          warcResponse(url, 'text/html', '<link rel=stylesheet href=a.css><p>Shown<p class=hidden>Hidden'),
        ),
        warcResponse('https://a.example/a.css', 'text/css', '.hidden { display: none }'),
      ]),
    )
    const startWorker = () => startCli(['worker', '--queue', queue, '--jobs', '1', '--lease', '2'])
    const out = join(folder, 'out.jsonl')

    const doomed = startWorker()
    const run = startCli(['classify', site.url, archive, '--queue', queue, '--out', out])
    await until(() => visits === 1)
    const survivor = startWorker()
    await until(() => survivor.output.stderr.includes('Waiting'))
    await doomed.kill()

    expect(await run.ended).toMatchObject({ status: 0 })
    const pages = jsonLines(readFileSync(out, 'utf8')).map(({ url, blocks }) => [
      url,
      blocks.map(({ text }) => text).join(),
    ])
    expect(pages).toEqual([[`${site.url}/`, 'Live'], ...urls.map((url) => [url, 'Shown'])])
  },
  180_000,
)

it.skipIf(!hasRedis)(
  'loses no page to a worker without a browser, and tries a busy site again',
  async () => {
    const folder = scratchFolder()
    const { queue } = await startRedis(folder)
    let visits = 0
    const site = await serveRoutes({
      '/': (_, response) => response.writeHead(visits++ ? 200 : 429, { 'content-type': 'text/html' }).end('<p>Live'),
    })
    onTestFinished(site.close)
    const run = startCli(['classify', site.url, writeUnder(folder, 'a.html', '<p>Saved'), '--queue', queue, '--json'])
    const broken = startCli(['worker', '--queue', queue], { env: { PAGEWALK_BROWSER: join(folder, 'none') } })
    expect(await broken.ended).toMatchObject({ status: 1, stderr: expect.stringContaining('did not start') })
    const worker = startCli(['worker', '--queue', queue])
    const { status, stdout, stderr } = await run.ended
    expect([status, stderr]).toEqual([0, expect.stringContaining('handed its pages back')])
    expect(jsonLines(stdout).map(({ blocks }) => blocks[0].text)).toEqual(['Live', 'Saved'])
    expect(await worker.kill('SIGTERM')).toMatchObject({ status: 0 })
  },
  180_000,
)

it.skipIf(!hasRedis)(
  'lets all that a killed run left expire, and ends a worker whose Redis is lost',
  async () => {
    const folder = scratchFolder()
    const { queue, stop } = await startRedis(folder)
    const redis = new Redis(queue)
    onTestFinished(() => redis.disconnect())
    const lasting = async () => {
      const names = await redis.keys('*')
      const lives = await Promise.all(names.map((name) => redis.ttl(name)))
      return names.filter((_, at) => lives[at] === -1).sort()
    }
    const counters = ['bull:pagewalk:id', 'bull:pagewalk:meta']
    const run = startCli(['extract', writeUnder(folder, 'a.html', '<p>Saved'), '--queue', queue])
    await until(async () => (await redis.ttl('bull:pagewalk:wait')) > 0)
    await run.kill()
    expect(await lasting()).toEqual(counters)

    const worker = startCli(['worker', '--queue', queue])
    await until(async () => JSON.stringify(await redis.xrange('bull:pagewalk:events', '-', '+')).includes('completed'))
    await vi.waitFor(async () => expect(await lasting()).toEqual(counters), 20_000)
    redis.disconnect()
    await stop()
    await until(() => worker.output.stderr.includes('does not answer'))
    expect(await worker.kill('SIGTERM')).toMatchObject({ status: 0 })
  },
  180_000,
)

it('says so if Redis cannot be reached', async () => {
  const port = await freePort()
  const { status, stderr } = await runCli('worker', '--queue', `redis://:password@127.0.0.1:${port}`)
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(`^pagewalk: Redis at 127.0.0.1:${port} cannot be reached`),
  ])
})
