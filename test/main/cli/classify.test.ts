import { expect, it, onTestFinished } from 'vitest'
import { CATEGORIES } from '../../../engine/scheme/paper-scheme.ts'
import { writeUnder } from '../../support/archives.ts'
import { serveRoutes } from '../../support/browser.ts'
import { jsonLines, runCli } from '../../support/cli.ts'
import { scratchFolder } from '../../support/workspaces.ts'

const SAMPLE = 'datasets/samples/news/ferry.html'

it('answers each page in order, and gives each bad one its own error', async () => {
  const site = await serveRoutes({ '/': '<p>Live page' })
  onTestFinished(site.close)
  const gone = await serveRoutes({})
  await gone.close()
  const folder = scratchFolder()
  const bad = [
    'missing.html',
    writeUnder(folder, 'empty.html', ''),
    writeUnder(folder, 'a.png', Buffer.from([137, 80, 78, 71, 0, 0])),
    gone.url,
  ]
  const { status, stdout } = await runCli('classify', '--json', ...bad, SAMPLE, site.url)
  const lines = jsonLines(stdout)

  expect(status).toBe(1)
  expect(lines.map((line) => line.source)).toEqual([...bad, SAMPLE, site.url])
  const reasons = [/no such file/, /empty/, /not a (web |saved )?page/, /refused/]
  expect(lines.slice(0, 4).map((line) => line.error)).toEqual(reasons.map((reason) => expect.stringMatching(reason)))
  expect(new Set(lines[4].blocks.map((block) => block.category))).toEqual(new Set(CATEGORIES))
  expect(lines[5].blocks).toMatchObject([{ id: 0, paths: ['/html[1]/body[1]/p[1]'], text: 'Live page' }])
  expect(Object.keys(lines[5].blocks[0].scores)).toEqual(CATEGORIES)
})

it("prints a table in which a page's text cannot command the terminal", async () => {
  const { status, stdout } = await runCli(
    'classify',
    '--method',
    'paper',
    writeUnder(scratchFolder(), 'a.html', '<p>Red \x1b[31m alert'),
  )
  expect(status).toBe(0)
  expect(stdout).toMatch(/block +category.*\n +0 +\w+ .*Red +\[31m alert\n1 blocks?:/)
})
