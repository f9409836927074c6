import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { unzipSync, zipSync } from 'fflate'
import { describe, expect, test } from 'vitest'
import { parsePage } from '../../../engine/page/parse.ts'
import { destinationsOf, nameOf } from '../../../engine/webs/hpt.ts'
import { writeHptl } from '../../../engine/webs/hptl/write.ts'
import { nextTemplate, templatesOf } from '../../../engine/webs/web.ts'
import { importWeb } from '../../../main/webs/changes.ts'
import { applyDraft, restoreVersion } from '../../../main/webs/drafts.ts'
import { packWeb, readWeb, unpackWeb, writeWeb } from '../../../main/webs/files.ts'
import { forgetIn } from '../../../main/webs/forgetting.ts'
import { WebStore } from '../../../main/webs/store.ts'
import { topStories } from '../../support/news-site/stories.ts'
import { browsing, news } from '../../support/templates.ts'
import { scratchFolder } from '../../support/workspaces.ts'

const [FERRY, SEAGRASS] = topStories(1)
const pageAt = (path) =>
  path.startsWith('/') ? news({}, path) : parsePage('<title>Clinic</title><p>Opening hours', path)
const browse = (store, steps) => store.change('recorded', (records) => steps(browsing(pageAt, records)))

async function recorded() {
  const scratch = scratchFolder()
  const store = new WebStore(join(scratch, 'web'))
  await browse(store, ({ enter, follow }) => {
    enter('/')
    follow(FERRY.path, 60)
    follow('/town/')
  })
  return { scratch, store, web: await store.read() }
}

/** The text of every file in the store, its history included. */
function everything({ folder }) {
  const files = readdirSync(folder, { recursive: true }).map((name) => join(folder, name))
  const read = (file) => (file.endsWith('.gz') ? gunzipSync(readFileSync(file)) : readFileSync(file))
  return files
    .filter((file) => statSync(file).isFile())
    .map(read)
    .join('\n')
}

describe('the store', () => {
  test('gives back what was saved, and notices a change by another process', async () => {
    const { store, web } = await recorded()
    const other = new WebStore(store.folder)
    expect(await other.read()).toEqual(web)
    expect(await store.read()).toBe(web)
    await other.change('edited', (records) => Object.assign(records.web, { name: 'Renamed' }))
    expect((await store.read()).name).toBe('Renamed')
  })

  test('keeps the visits that were recorded while a draft was open', async () => {
    const { store, web } = await recorded()
    const base = writeHptl(templatesOf(web)[0])
    const stories = (of) => destinationsOf(templatesOf(of)[0]).find(({ name }) => /Top stories|Mine/.test(name ?? ''))
    await browse(store, ({ enter, follow }) => {
      enter('/')
      follow(SEAGRASS.path)
    })
    const draft = base.replace('name="Top stories"', 'name="Mine"')
    await store.change('edited', (records) => applyDraft(records.web, 1, { text: draft, base }))
    expect(stories(await store.read())).toMatchObject({ name: 'Mine', visits: stories(web).visits + 1 })
  })

  test('never lets invalid XML replace a template, and can go back to an earlier one', async () => {
    const { store, web } = await recorded()
    const text = writeHptl(templatesOf(web)[0])
    const save = (from, to) =>
      store.change('edited', (records) => applyDraft(records.web, 1, { text: text.replace(from, to), base: text }))
    await expect(save('</BODY>', '')).rejects.toThrow(/^1\.hpt\.xml:\d+: /)
    await expect(save(/nextElement="[\d.]+"/, 'nextElement="7.1"')).rejects.toThrow('there is no template 7')
    await expect(save('id="1" url', 'id="5" url')).rejects.toThrow('id must stay 1')
    expect(await new WebStore(store.folder).read()).toEqual(web)

    await save('name="Top stories"', 'name="Mine"')
    const [edited, first] = await store.history.versions(1)
    expect([edited.reason, first.reason]).toEqual(['edited', 'recorded'])
    const earlier = await store.history.read(1, first.name)
    await store.change('restored', (records) => restoreVersion(records.web, 1, earlier))
    expect(await store.read()).toEqual(web)
  })

  test('leaves a damaged web alone, and says where it is damaged', async () => {
    const { store } = await recorded()
    writeFileSync(join(store.folder, '2.hpt.xml'), '<HPT id="2">\n<BODY>')
    await expect(browse(store, ({ enter }) => enter('/about'))).rejects.toThrow(/2\.hpt\.xml:2: /)
    expect(readFileSync(join(store.folder, '2.hpt.xml'), 'utf8')).toBe('<HPT id="2">\n<BODY>')
  })
})

describe('forgetting', () => {
  test('a site purges it from templates, visits, history and drafts', async () => {
    const { store, web } = await recorded()
    await browse(store, ({ enter }) => enter('https://www.clinic.example/'))
    await store.history.setDraft(4, 'about the clinic', 'the clinic')
    const changes = []
    store.onChange((change) => changes.push(change))
    expect(await forgetIn(store, { site: 'clinic.example' })).toBe(true)
    expect(everything(store)).not.toMatch(/clinic/i)
    expect(await store.read()).toEqual(web)
    expect(changes).toEqual([{ forgotten: true }])
  })

  test('a visit takes back its interest, and leaves no trace of its page in the shared template', async () => {
    const { store } = await recorded()
    await browse(store, ({ enter, follow }) => {
      enter('/')
      follow(SEAGRASS.path, 5)
    })
    await forgetIn(store, { visit: (await store.visits()).at(-1).id })
    const [front, articles] = templatesOf(await store.read())
    expect(destinationsOf(front).at(-1)).toMatchObject({ visits: 1, timeSpent: 60, frequency: 0.5 })
    expect(writeHptl(articles) + JSON.stringify(await store.visits())).not.toMatch(/seagrass|pipefish/i)
    expect((await store.history.versions(1)).length + (await store.history.versions(2)).length).toBe(2)
  })

  test('the only visit to a page removes its template and the destination that led there', async () => {
    const { store } = await recorded()
    await forgetIn(store, { visit: (await store.visits()).at(-1).id })
    expect(templatesOf(await store.read()).map((hpt) => destinationsOf(hpt).map(nameOf))).toEqual([
      ['Top stories'],
      ['Article'],
    ])
    expect(everything(store)).not.toContain('Town | The Estuary Courier')
  })
})

describe('export and import', () => {
  test.each(['out', 'out.zip'])('a round trip through %s gives the same web, comments and all', async (name) => {
    const { scratch, store } = await recorded()
    const index = join(store.folder, 'index.xml')
    writeFileSync(index, readFileSync(index, 'utf8').replace(/<(ENTRY|TEMPLATE|\/WEB)/g, '<!-- note --><$1'))
    const web = await store.read()
    await writeWeb(web, join(scratch, name))
    const other = new WebStore(join(scratch, 'other'))
    await importWeb(other, join(scratch, name))
    expect(await new WebStore(other.folder).read()).toEqual(web)
    expect(readFileSync(join(other.folder, 'index.xml'), 'utf8').match(/note/g)).toHaveLength(5)
  })

  test('an import adds to a web under new ids, and a second one adds nothing', async () => {
    const { scratch, web } = await recorded()
    await writeWeb(web, join(scratch, 'out.zip'))
    const other = new WebStore(join(scratch, 'other'))
    await browse(other, ({ enter }) => enter('https://clinic.example/'))
    expect(await importWeb(other, join(scratch, 'out.zip'))).toEqual({ added: 1, updated: 0, kept: 0 })
    expect(await importWeb(other, join(scratch, 'out.zip'))).toEqual({ added: 0, updated: 0, kept: 0 })
    const merged = await other.read()
    expect(destinationsOf(templatesOf(merged)[1]).map((element) => nextTemplate(merged, element).id)).toEqual([4, 3])
  })

  test('an exported folder that someone zipped is read too', async () => {
    const { web } = await recorded()
    const zipped = zipSync({ 'My web': unzipSync(packWeb(web)), __MACOSX: { 'index.xml': new Uint8Array(4) } })
    expect(await unpackWeb(zipped, 'w.zip')).toEqual(web)
  })

  test('a damaged web is refused, naming file and line', async () => {
    const { scratch, web } = await recorded()
    const out = join(scratch, 'out')
    const damaged = async (file, from, to) => {
      await writeWeb(web, out)
      const lines = readFileSync(join(out, file), 'utf8').split('\n')
      const at = lines.findIndex((line) => line.includes(from))
      writeFileSync(join(out, file), lines.with(at, lines[at].replace(from, to)).join('\n'))
      await expect(readWeb(out)).rejects.toThrow(`${join(out, file)}:${at + 1}: `)
    }
    await damaged('1.hpt.xml', 'nextElement="3.', 'nextElement="9.')
    await damaged('3.hpt.xml', '<NAV', '<NAV colour="red"')
    await damaged('index.xml', '2.hpt.xml', '../web/2.hpt.xml')
    await writeWeb(web, out)
    rmSync(join(out, '2.hpt.xml'))
    await expect(readWeb(out)).rejects.toThrow('index.xml:5: The file 2.hpt.xml is missing.')

    const zip = packWeb(web)
    await expect(unpackWeb(zip.slice(0, -40), 'w.zip')).rejects.toThrow(
      'w.zip: This is not a zip file, or it is cut short.',
    )
    await expect(unpackWeb(zip.with(600, zip[600] ^ 1), 'w.zip')).rejects.toThrow(
      'w.zip/1.hpt.xml:1: The compressed data is damaged.',
    )
  })

  test("an export does not write among other people's files", async () => {
    const { scratch, web } = await recorded()
    await expect(writeWeb(web, scratch)).rejects.toThrow('holds other files')
  })
})

test('damaged visits are refused by name', async () => {
  const { store } = await recorded()
  writeFileSync(join(store.folder, 'visits.json'), '{"version":1,"vis')
  await expect(store.visits()).rejects.toThrow('visits.json is damaged')
})
