import { join } from 'node:path'
import { expect, test } from 'vitest'
import { parsePage } from '../../../engine/page/parse.ts'
import { destinationsOf, nameOf } from '../../../engine/webs/hpt.ts'
import { hashedWeb } from '../../../engine/webs/share/share.ts'
import { nextTemplate } from '../../../engine/webs/web.ts'
import { importWeb } from '../../../main/webs/changes.ts'
import { writeWeb } from '../../../main/webs/files.ts'
import { WebStore } from '../../../main/webs/store.ts'
import { topStories } from '../../support/news-site/stories.ts'
import { browsing, news } from '../../support/templates.ts'
import { scratchFolder } from '../../support/workspaces.ts'

const pageAt = (path) =>
  path.startsWith('/') ? news({}, path) : parsePage('<title>Clinic</title><p>Opening hours', path)
const visit = (store, address, link?) =>
  store.change('recorded', (records) => {
    const { enter, follow } = browsing(pageAt, records)
    enter(address)
    if (link) follow(link)
  })
const namesIn = async (store) =>
  (await store.read()).entryPoints.map(({ templates }) => destinationsOf(templates[0]).map(nameOf))

async function twoWebs() {
  const scratch = scratchFolder()
  const [theirs, ours] = ['theirs', 'ours'].map((name) => new WebStore(join(scratch, name)))
  await visit(theirs, '/', topStories(1)[0].path)
  await visit(ours, 'https://clinic.example/')
  const zip = join(scratch, 'web.zip')
  async function send(to = ours) {
    await writeWeb(hashedWeb(await theirs.read()), zip)
    return importWeb(new WebStore(to.folder), zip)
  }
  return { theirs, ours, send, zip }
}

test('importing a web again brings its changes into the same entry point', async () => {
  const { theirs, ours, send } = await twoWebs()
  await send()
  await visit(theirs, '/', '/town/')
  expect(await send()).toEqual({ added: 0, updated: 1, kept: 0 })
  expect(await namesIn(ours)).toEqual([[], ['Town', 'Top stories']])
  const web = await ours.read()
  expect(destinationsOf(web.entryPoints[1].templates[0]).map((one) => nextTemplate(web, one).id)).toEqual([4, 3])
  expect(await send()).toEqual({ added: 0, updated: 0, kept: 0 })
})

test('what was followed here since the last import stays', async () => {
  const { theirs, ours, send } = await twoWebs()
  await send()
  await visit(ours, '/', '/transport/')
  expect(await send()).toEqual({ added: 0, updated: 0, kept: 0 })
  await visit(theirs, '/', '/town/')
  expect(await send()).toMatchObject({ added: 0, kept: 1 })
  expect(await namesIn(ours)).toEqual([[], ['Transport', 'Top stories']])
})

test('an old export of one’s own web takes nothing away', async () => {
  const { theirs, send, zip } = await twoWebs()
  await send()
  await visit(theirs, '/', '/town/')
  const before = await theirs.read()
  expect(await importWeb(theirs, zip)).toEqual({ added: 0, updated: 0, kept: 0 })
  expect(await theirs.read()).toEqual(before)
})

test('another web’s entry point for the same page is added beside one’s own', async () => {
  const { ours, send } = await twoWebs()
  await visit(ours, '/', '/town/')
  expect(await send()).toMatchObject({ added: 1, updated: 0 })
  expect(await namesIn(ours)).toEqual([[], ['Town'], ['Top stories']])
})
