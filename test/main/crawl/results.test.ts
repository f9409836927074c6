import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs'
import { hostname } from 'node:os'
import { join } from 'node:path'
import { asyncBufferFromFile, parquetReadObjects } from 'hyparquet'
import { expect, it, vi } from 'vitest'
import { gzipEach, warcResponse, writeUnder } from '../../support/archives.ts'
import { jsonLines, runCli, runCliIn, startCli } from '../../support/cli.ts'
import { scratchFolder } from '../../support/workspaces.ts'

const PAGES = 200

/** Every record has the same id, as in files that were joined, and the one file is named twice. */
function crawlIn(folder) {
  const fields = { 'WARC-Record-ID': '<urn:uuid:1>' }
  const page = (at) =>
    warcResponse(`https://a.example/${at}`, 'text/html', `<h1>Page ${at}</h1><p>Text of ${at}.`, { fields })
  const twice = writeUnder(folder, 'twice.html', '<h1>Twice</h1>')
  const args = [
    twice,
    'missing.html',
    writeUnder(folder, 'a.warc.gz', gzipEach(Array.from({ length: PAGES }, (_, at) => page(at)))),
    twice,
  ]
  return { args, urls: ['', undefined, ...Array.from({ length: PAGES }, (_, at) => `https://a.example/${at}`), ''] }
}

it('resumes after a kill and a torn line with every page once, and with what threads give unchanged', async () => {
  const folder = scratchFolder()
  const { args, urls } = crawlIn(folder)
  const out = join(folder, 'out.jsonl')
  const command = ['extract', ...args, '--out', out]
  const first = startCli([...command, '--jobs', '1'])
  await vi.waitUntil(() => existsSync(out) && readFileSync(out, 'utf8').includes('Page 3'), {
    timeout: 60_000,
    interval: 2,
  })
  await first.kill()
  appendFileSync(out, '{"source":"to')

  const resumed = await runCli(...command, '--jobs', '2')
  expect(resumed).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^Resuming.* holds 203 pages, of which 1 failed.\n/s),
  })
  const lines = readFileSync(out, 'utf8')
  expect(jsonLines(lines).map(({ url }) => url)).toEqual(urls)
  expect(lines).toBe((await runCli('extract', ...args, '--json', '--jobs', '1')).stdout)
})

it('writes Parquet with a row for each page', async () => {
  const folder = scratchFolder()
  const command = [
    'classify',
    writeUnder(folder, 'a.html', '<h1>Fähre</h1><p>Text'),
    'missing.html',
    '--out',
    join(folder, 'out.parquet'),
  ]
  await runCli(...command)
  expect(await parquetReadObjects({ file: await asyncBufferFromFile(command.at(-1)) })).toMatchObject([
    {
      error: null,
      blocks: [
        { id: 0, text: 'Fähre', paths: [expect.stringContaining('h1[1]')], scores: { form: expect.any(Number) } },
        { text: 'Text' },
      ],
    },
    { source: 'missing.html', error: 'There is no such file or folder.' },
  ])
  writeUnder(folder, 'missing.html', '<p>Found')
  expect(await runCliIn(folder, ...command)).toMatchObject({ status: 0 })
  const rows = await parquetReadObjects({ file: await asyncBufferFromFile(command.at(-1)) })
  expect(rows.map(({ blocks }) => blocks[0].text)).toEqual(['Fähre', 'Found'])
  expect(existsSync(`${command.at(-1)}.partial.jsonl`)).toBe(false)
  expect((await runCli(...command)).stderr).toMatch(/^\S+ holds 2 pages/)
})

it('does not resume once the file of --columns has changed', async () => {
  const folder = scratchFolder()
  writeUnder(folder, 'a.html', '<p>Text')
  const extract = (year) => {
    writeUnder(folder, 'own.csv', `page,path,year\na.html,/html[1]/body[1],${year}\n`)
    return runCliIn(folder, 'extract', 'a.html', '--layout', 'never', '--columns', 'own.csv', '--out', 'out.jsonl')
  }
  expect((await extract(2024)).status).toBe(0)
  expect((await extract(2024)).stderr).toMatch(/Resuming/)
  expect((await extract(2025)).stderr).toMatch(/other options/)
})

it('never adds to a file of other options, of another program or of a running process', async () => {
  const folder = scratchFolder()
  const out = writeUnder(folder, 'out.jsonl', 'mine\n')
  const extract = (...more) => runCli('extract', writeUnder(folder, 'a.html', '<p>Text'), '--out', out, ...more)
  expect((await extract()).stderr).toMatch(/exists already/)
  expect(readFileSync(out, 'utf8')).toBe('mine\n')
  expect((await extract('--overwrite')).status).toBe(0)
  expect((await extract('--method', 'paper')).stderr).toMatch(/other options/)
  const run = JSON.parse(readFileSync(`${out}.run.json`, 'utf8'))
  writeFileSync(`${out}.run.json`, JSON.stringify({ ...run, writer: { host: hostname(), pid: process.pid } }))
  expect((await extract()).stderr).toMatch(/is writing/)
})

it("writes a page's metadata to Parquet and as front matter", async () => {
  const folder = scratchFolder()
  const page = writeUnder(folder, 'a.html', '<h1>Gates</h1><p>By Writer One and Writer Two, 4 May 2024')
  const out = join(folder, 'out.parquet')
  await runCli('extract', page, '--format', 'markdown', '--front-matter', '--out', out)
  const [row] = await parquetReadObjects({ file: await asyncBufferFromFile(out) })
  expect(row).toMatchObject({ authors: ['Writer One', 'Writer Two'], date: '2024-05-04', site: null })
  expect(row.markdown).toMatch(/^---\ntitle: "Gates"\n.*\n---\n\n# Gates/s)
})

it('keeps in Parquet why a page gave no text', async () => {
  const folder = scratchFolder()
  const out = join(folder, 'out.parquet')
  await runCli('extract', writeUnder(folder, 'a.html', '<img src=a.png>'), '--out', out)
  expect(await parquetReadObjects({ file: await asyncBufferFromFile(out) })).toMatchObject([
    { text: '', note: expect.stringContaining('No main text') },
  ])
})

it('extracts an archived page for a device with its style sheets', async () => {
  const story = (edition) => `<p class=${edition}>The ${edition} edition says that the ferry runs all day long.`
  const head = '<meta name=viewport content="width=device-width"><link rel=stylesheet href=s.css>'
  const archive = gzipEach([
    warcResponse('https://a.example/', 'text/html', `${head}<h1>Ferry</h1>${story('wide')}${story('narrow')}`),
    warcResponse('https://a.example/s.css', 'text/css', '@media (max-width: 500px) { .wide { display: none } }'),
  ])
  const { stdout } = await runCli('extract', writeUnder(scratchFolder(), 'a.warc.gz', archive), '--device', 'iphone')
  expect(stdout.match(/\w+ edition/g)).toEqual(['narrow edition'])
})
