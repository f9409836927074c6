import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from 'csv-parse/sync'
import { asyncBufferFromFile, parquetReadObjects } from 'hyparquet'
import { expect, it } from 'vitest'
import { labelEvents } from '../../../engine/labels/label-events.ts'
import { truthOf } from '../../../engine/labels/truth.ts'
import { parsePage } from '../../../engine/page/parse.ts'
import { LEFT_OUT, NONE } from '../../../engine/scheme/categories.ts'
import { namesOf } from '../../../engine/scheme/scheme.ts'
import { checkScheme } from '../../../engine/scheme/scheme-file.ts'
import { exportWorkspace } from '../../../main/export/export.ts'
import { loadRanker } from '../../../main/ranking/ranker.ts'
import { Workspace } from '../../../main/workspace/workspace.ts'
import { writeUnder } from '../../support/archives.ts'
import { savedPage, useBrowser } from '../../support/browser.ts'
import { runCliIn } from '../../support/cli.ts'
import { runImport } from '../../support/transfer.ts'
import { scratchFolder, storySnapshot } from '../../support/workspaces.ts'

const { capturer } = useBrowser()
const AWKWARD = ['=Price, "net" <b> $& 5%', 'constructor', '7', "it's {价.格}"]
const NAMES = [...AWKWARD, ...Array.from({ length: 32 }, (_, at) => `field ${at}`)]
const sparse = (names) => checkScheme({ sparse: true, categories: names.map((name) => ({ name })) }, 'It')
const SHOP = savedPage(
  '<!doctype html><title>Shop</title><h1>Kettle</h1><p>£5<br>New<br>Blue</p><i>Maybe</i><b>No</b><u>Rest</u>',
)
const TRUTH = [AWKWARD[1], AWKWARD[0], AWKWARD[2], AWKWARD[3], LEFT_OUT, NONE, NONE]

const create = (folder, scheme?) => Workspace.open(folder, { create: true, scheme })

async function truth(workspace) {
  const [{ id }] = workspace.pages()
  return [...truthOf(await workspace.readPage(id), workspace.eventsOn(id)).values()].map(({ category }) => category)
}

let snapshot

async function study() {
  const folder = scratchFolder()
  snapshot ??= await capturer.snapshot(SHOP)
  const withPage = async (name, scheme) => {
    const workspace = await create(join(folder, name), scheme)
    await workspace.addPage(snapshot, { source: 'shop.html' })
    return workspace
  }
  const workspace = await withPage('study', sparse(NAMES))
  const [{ id }] = workspace.pages()
  const leaves = snapshot.page.nodes.flatMap(({ leaf }, node) => (leaf ? node : []))
  await workspace.record(
    TRUTH.slice(0, -1).flatMap((category, at) => labelEvents(id, snapshot.page, [leaves[at]], category)),
  )
  await workspace.record([{ type: 'status', page: id, status: 'done', sparse: true, among: NAMES }])
  const tools = { signal: new AbortController().signal, report() {}, capturer, ranker: await loadRanker() }
  const exportAs = async (format) => {
    expect((await exportWorkspace(workspace, { format, out: join(folder, format) }, tools)).failures).toEqual([])
    return join(folder, format)
  }
  return {
    folder,
    id,
    workspace,
    withPage,
    exportAs,
    read: async (format, ...steps) => readFileSync(join(await exportAs(format), ...steps), 'utf8'),
  }
}

it.each(['jsonl', 'label-studio', 'web-annotation', 'fathom'])(
  'brings a finished sparse page back from %s, once its categories are added',
  async (format) => {
    const { withPage, exportAs } = await study()
    const out = await exportAs(format)
    const sources = [format === 'fathom' ? join(out, 'samples') : out]
    const other = await withPage('other', sparse(['constructor']))
    expect((await runImport(other, capturer, { sources })).unknownCategories).toEqual([
      AWKWARD[0],
      AWKWARD[2],
      AWKWARD[3],
    ])
    expect(namesOf(other.scheme)).toEqual(['constructor'])
    expect(await runImport(other, capturer, { sources, addCategories: true })).toMatchObject({
      counts: { unresolved: 0 },
      finished: 1,
    })
    expect(await truth(other)).toEqual(TRUTH)
    expect(
      other
        .eventsOn(other.pages()[0].id)
        .findLast(({ type }) => type === 'status')
        .among.toSorted(),
    ).toEqual(AWKWARD.toSorted())
    expect(await runImport(other, capturer, { sources })).toMatchObject({ added: 0, labels: 0, finished: 0 })
  },
)

it.each(['jsonl', 'label-studio', 'web-annotation'])(
  'follows a category of %s that was renamed since',
  async (format) => {
    const { withPage, exportAs } = await study()
    const other = await withPage('other', sparse(NAMES))
    await other.changeScheme({ type: 'edit', id: '7', fields: { name: 'state' } })
    await other.changeScheme({ type: 'edit', id: 'field 0', fields: { name: '7' } })
    await runImport(other, capturer, { sources: [await exportAs(format)] })
    expect(await truth(other)).toEqual(TRUTH.with(2, 'state'))
  },
)

it('keeps names as text in tables, and tells a negative from a block that was left out', async () => {
  const { exportAs, read } = await study()
  const labels = TRUTH.with(4, null)
  const rows = await parquetReadObjects({ file: await asyncBufferFromFile(await exportAs('parquet')) })
  expect(rows.map(({ label }) => label)).toEqual(labels)
  for (const name of NAMES) expect(rows[0][`score_${name}`]).toBeTypeOf('number')
  expect(parse(await read('csv'), { columns: true, bom: true }).map(({ label }) => label)).toEqual(
    labels.with(4, '').with(1, `'${AWKWARD[0]}`),
  )
  expect(await read('arff')).toContain(
    `@attribute 'label' {'=Price, \\"net\\" <b> $& 5\\%',constructor,'7','it\\'s {价.格}','field 0',`,
  )
  expect(await read('hugging-face', 'README.md')).toContain('| train | 1 | 1 | 7 | 1 | 1 | 1 | 1 | 0 |')
})

it('carries the scheme, and gives only categories a box', async () => {
  const { folder, workspace, read } = await study()
  expect(JSON.parse(await read('coco', 'annotations.json')).annotations.map(({ category_id }) => category_id)).toEqual([
    2, 1, 3, 4,
  ])
  expect(checkScheme(JSON.parse(readFileSync(join(folder, 'coco', 'scheme.json'), 'utf8')), 'It')).toEqual(
    workspace.scheme,
  )
  expect(JSON.parse(await read('scheme'))).toEqual(workspace.scheme)
  expect(await read('label-studio-config')).toMatch(
    /<Label value="=Price, &\S+ &\S+ ＄&\S+ 5%" alias="=Price, &\S+ &\S+ \$&\S+ 5%"/,
  )
})

it('puts a page that is not finished among Fathom’s unused samples, and takes no negatives from it', async () => {
  const { id, workspace, withPage, exportAs } = await study()
  await workspace.record([{ type: 'status', page: id, status: 'open' }])
  const sample = join(await exportAs('fathom'), 'samples', 'unused', `${id}.html`)
  expect(existsSync(sample)).toBe(true)
  const other = await withPage('other', sparse(NAMES))
  await runImport(other, capturer, { sources: [sample] })
  expect(await truth(other)).toEqual(TRUTH.slice(0, 5))
})

it('takes the marks off a page of Fathom’s, and says which can be no labels', async () => {
  const folder = scratchFolder()
  const html = `<!doctype html><html data-fathom=signup><link rel="original" href="https://shop.example/join"><h1>Join</h1>
    <input data-fathom=new type=password><input data-fathom=confirm hidden><p data-fathom=New>Again <b data-fathom=confirm>here</b>`
  const workspace = await create(join(folder, 'study'), sparse(['new', 'confirm']))
  const { counts } = await runImport(workspace, capturer, { sources: [writeUnder(folder, 'join.html', html)] })
  expect(counts).toMatchObject({ note: 2, unresolved: 0 })
  expect(await truth(workspace)).toEqual([NONE, 'new', 'new', 'confirm'])
  const { page, files } = await workspace.readSnapshot(workspace.pages()[0].id)
  expect(page.url).toBe('https://shop.example/join')
  expect(JSON.stringify(page) + Buffer.concat([...files.values()])).not.toContain('fathom')
})

it('reads an export of version 0.1.0 in the paper’s categories, whatever they are called now', async () => {
  const workspace = await create(join(scratchFolder(), 'study'))
  const page = parsePage('<!doctype html><nav><a href=/>Home</a></nav><p>Text here', 'https://a.example/')
  await workspace.addPage({ ...storySnapshot(), page }, { source: 'p.html' })
  await workspace.changeScheme({ type: 'edit', id: 'content', fields: { name: 'story' } })
  await workspace.addCategories([{ name: 'content' }])
  await runImport(workspace, capturer, { sources: ['test/fixtures/export-1/labels.jsonl'] })
  expect(await truth(workspace)).toEqual(['navigation', 'story'])
})

it('makes a workspace with --scheme, and never replaces the scheme of one that exists', async () => {
  const folder = scratchFolder()
  for (const name of ['price', 'title']) writeUnder(folder, `${name}.json`, JSON.stringify(sparse([name])))
  writeUnder(folder, 'a.html', '<!doctype html><p data-fathom=offer>Half price')
  const importWith = (scheme) => runCliIn(folder, 'import', 'a.html', '--into', 'study', '--scheme', scheme)
  expect(await importWith('price.json')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/“offer”.*--add-categories/),
  })
  expect(await importWith('title.json')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Nothing was imported'),
  })
  const workspace = await Workspace.open(join(folder, 'study'))
  expect([namesOf(workspace.scheme), await truth(workspace)]).toEqual([['price'], []])
})
