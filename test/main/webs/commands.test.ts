import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { pathOf } from '../../../engine/page/paths.ts'
import { writeWeb } from '../../../main/webs/files.ts'
import { jsonLines, runCliIn } from '../../support/cli.ts'
import { newsPage } from '../../support/news-site/pages.ts'
import { topStories } from '../../support/news-site/stories.ts'
import { newsWeb } from '../../support/news-site/web.ts'
import { linkNode, news, SITE, storyUrls } from '../../support/templates.ts'
import { scratchFolder } from '../../support/workspaces.ts'

test('template create, apply and validate', async () => {
  const folder = scratchFolder()
  const run = (...args) => runCliIn(folder, ...args)
  const editions = {
    'first.html': { day: 1 },
    'next.html': { day: 2 },
    'gone.html': { day: 2, withoutTopStories: true },
  }
  for (const [name, edition] of Object.entries(editions))
    writeFileSync(join(folder, name), newsPage({ assets: '/', ...edition }, '/'))
  const mark = pathOf(news(), linkNode(news(), topStories(1)[0].path))

  expect((await run('template', 'create', 'first.html', '--url', SITE, '--mark', '/html/body/p[9]')).stderr).toContain(
    'has no node at',
  )
  expect((await run('template', 'create', 'first.html', '--url', SITE, '--mark', mark, '--out', 't.xml')).status).toBe(
    0,
  )
  expect(readFileSync(join(folder, 't.xml'), 'utf8')).not.toContain(storyUrls(1)[0])
  const { stdout, status } = await run('template', 'apply', 't.xml', 'next.html', 'absent.html', 'gone.html', '--json')
  expect(jsonLines(stdout)).toMatchObject([
    { source: 'next.html', destinations: [{ status: 'matched', links: storyUrls(2).map((url) => ({ url })) }] },
    { source: 'absent.html', error: expect.any(String) },
    { source: 'gone.html', destinations: [{ status: 'missing', links: [] }] },
  ])
  expect(status).toBe(1)

  writeFileSync(
    join(folder, 'bad.xml'),
    readFileSync(join(folder, 't.xml'), 'utf8').replace('<HEADER id="2"', '<HEADER id="two"'),
  )
  expect(await run('template', 'validate', 't.xml', 'bad.xml')).toMatchObject({
    status: 1,
    stdout: 't.xml: valid, with 1 destination\n',
    stderr: expect.stringMatching(/^bad\.xml:4: .*'two'/),
  })
}, 60_000)

test('web import, list, export, private-backup, remove and forget', async () => {
  const folder = scratchFolder()
  const run = (...args) => runCliIn(folder, ...args)
  await writeWeb(newsWeb(SITE), join(folder, 'in.zip'))
  expect((await run('web', 'import', 'in.zip')).stderr).toBe('Added 1 entry point.\n')
  expect((await run('web', 'list')).stdout).toMatch(/1\.\d+ Top stories \(pinned/)
  expect((await run('web', 'export', 'shared')).stderr).toContain('    Top stories\n')
  await run('web', 'private-backup', 'whole')
  const holdsStory = (name) => readFileSync(join(folder, name, '1.hpt.xml'), 'utf8').includes(storyUrls(1)[0])
  expect(['shared', 'whole'].map(holdsStory)).toEqual([false, true])
  expect((await run('web', 'import', 'shared')).stderr).toContain('has all of it already')

  await writeWeb(newsWeb(`${SITE}:8080`), join(folder, 'port.zip'))
  await run('web', 'import', 'port.zip')
  expect((await run('web', 'forget', 'courier.example', '--dry-run')).stderr).toMatch(/example\/ .*\n.*example:8080\//)
  await run('web', 'remove', '1')
  expect((await run('web', 'forget', 'courier.example')).stderr).toMatch(
    /^Forgot courier.example.\n.*:8080.*\n {2}0 visits/,
  )
  expect((await run('web', 'export', 'out')).stderr).toContain('0 entry points')
}, 60_000)
