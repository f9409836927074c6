import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from 'csv-parse/sync'
import { asyncBufferFromFile, parquetMetadataAsync, parquetReadObjects } from 'hyparquet'
import { expect, it } from 'vitest'
import { FEATURES } from '../../../engine/features/features.ts'
import { parsePage } from '../../../engine/page/parse.ts'
import { writeUnder } from '../../support/archives.ts'
import { savedPage, useBrowser } from '../../support/browser.ts'
import { runCli } from '../../support/cli.ts'
import { transferWorkspaces } from '../../support/transfer.ts'

const { capturer } = useBrowser()
const text = (...steps) => readFileSync(join(...steps), 'utf8')
const json = (...steps) => JSON.parse(text(...steps))
const csvRows = (path) => parse(text(path), { bom: true, columns: true })
const parquetRows = async (path) => parquetReadObjects({ file: await asyncBufferFromFile(path) })

it('writes one table as CSV, Parquet and ARFF, with features, ranks and who gave each label', async () => {
  const { exportAs, id } = await transferWorkspaces(capturer)
  const parquet = await exportAs('parquet')
  const rows = await parquetRows(parquet)
  const row = (wanted) => rows.find(({ text, kind }) => text === wanted || kind === wanted)
  expect(row('The ferry 😀 runs')).toMatchObject({
    page: id,
    label: 'content',
    label_origin: 'settled',
    labeller: 'labeller-a',
  })
  expect(row('control')).toMatchObject({
    label: 'form',
    label_origin: 'accepted',
    label_via: 'learned',
    labeller_kind: 'person',
  })
  expect(rows.findLast(({ text }) => text === 'Home')).toMatchObject({ label: null, prediction: expect.any(String) })
  expect(rows.reduce((sum, { rank_form }) => sum + rank_form, 0)).toBeCloseTo(1, 3)
  expect(Object.keys(rows[0]).filter((name) => name.startsWith('feature_'))).toHaveLength(FEATURES.length)
  const [{ value: stamp }] = (await parquetMetadataAsync(await asyncBufferFromFile(parquet))).key_value_metadata
  expect(JSON.parse(stamp)).toMatchObject({ method: 'learned', settingsHash: rows[0].settings_hash, settings: {} })

  const asText = (row) =>
    Object.fromEntries(Object.entries(row).map(([name, value]) => [name, `${value ?? ''}`.replace(/^=/, "'=")]))
  expect(csvRows(await exportAs('csv'))).toEqual(rows.map(asText))

  const [head, data] = text(await exportAs('arff')).split('@data\n')
  expect(head.trim().split('\n').at(-1)).toBe("@attribute 'label' {content,related,navigation,advertisement,form}")
  const instances = parse(data, { quote: "'", escape: '\\', relax_quotes: true })
  expect(instances.map((values) => [values.length, values.at(-1)])).toEqual(
    rows.map((row) => [Object.keys(row).length, row.label ?? '?']),
  )
})

it('takes a model’s labels, or one labeller’s, only when asked', async () => {
  const { exportAs } = await transferWorkspaces(capturer)
  const labellers = async (choice) =>
    [...new Set(csvRows(await exportAs('csv', choice)).map(({ labeller }) => labeller))].sort()
  expect(await labellers({})).toEqual(['', 'labeller-a'])
  expect(await labellers({ models: true })).toEqual(['a model', 'labeller-a'])
  expect(await labellers({ labeller: 'labeller-b' })).toEqual(['', 'labeller-b'])
  await expect(labellers({ labeller: 'nobody' })).rejects.toThrow(/no labeller "nobody". It has: a model, labeller-a/)
})

it('writes COCO and Webis with boxes that fit their screenshot', async () => {
  const { exportAs, id, page } = await transferWorkspaces(capturer)
  const [x, y, width, height] = page.nodes.find(({ text }) => text.includes('ferry')).rect
  const folder = await exportAs('coco')
  const { images, annotations, categories } = json(folder, 'annotations.json')
  const png = readFileSync(join(folder, 'images', images[0].file_name))
  expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([images[0].width, images[0].height])
  const heading = annotations.find(({ attributes }) => attributes.origin === 'settled')
  expect(heading.bbox).toEqual([x, y, width, height].map((value) => expect.closeTo(value, -0.5)))
  expect(categories.find((category) => category.id === heading.category_id).name).toBe('content')
  expect(annotations.map(({ id }) => id)).toEqual(annotations.map((_, at) => at + 1))
  expect(json(folder, 'pagewalk.json').pages).toMatchObject([{ id, hash: expect.stringMatching(/^[\da-f]{32}$/) }])

  const webis = join(await exportAs('webis'), id)
  const [left, top, right, bottom] = [...heading.bbox.slice(0, 2), ...heading.segmentation[0].slice(4, 6)]
  const polygon = [
    [
      [
        [left, top],
        [left, bottom],
        [right, bottom],
        [right, top],
        [left, top],
      ],
    ],
  ]
  expect(json(webis, 'ground-truth.json')).toMatchObject({
    id,
    width: 1280,
    segmentations: { 'ground-truth': expect.arrayContaining([polygon]) },
  })
  expect(json(webis, 'ground-truth-labelled.json').segmentations['ground-truth']).toContainEqual({
    polygon,
    tagType: 'content',
    labelledBy: [expect.objectContaining({ origin: 'settled' })],
  })
  expect(Object.keys(json(webis, 'annotations.json').segmentations)).toEqual(['a model', 'labeller-a', 'labeller-b'])
  const xpath = '/html[1]/body[1]/main[1]/h1[1]/text()[1]'
  expect(csvRows(join(webis, 'nodes.csv'))).toContainEqual({
    left: `${left}`,
    bottom: `${bottom}`,
    right: `${right}`,
    top: `${top}`,
    xpath,
  })
  expect(csvRows(join(webis, 'nodes-texts.csv'))).toContainEqual({ xpath, ncharacter: '16' })
})

it('writes Fathom samples that keep their styles with no file beside them', async () => {
  const { exportAs, id, page } = await transferWorkspaces(capturer)
  const html = text(await exportAs('fathom'), 'samples', 'training', `${id}.html`)
  const marked = parsePage(html).nodes.filter(({ attrs }) => attrs['data-fathom'])
  expect(marked.map(({ tag, attrs }) => `${tag} ${attrs['data-fathom']}`)).toEqual(
    expect.arrayContaining(['a navigation', 'h1 content', 'span related', 'input form']),
  )
  expect(marked.every(({ attrs }) => attrs['data-labelled-by'].startsWith('labeller-a (person)'))).toBe(true)
  const boxes = ({ nodes }) => nodes.filter(({ leaf }) => leaf).map(({ rect }) => rect)
  expect(boxes(await capturer.page(savedPage(html)))).toEqual(boxes(page))
})

it('writes a dataset whose card counts what its files hold', async () => {
  const folder = await (await transferWorkspaces(capturer)).exportAs('hugging-face')
  const rows = await parquetRows(join(folder, 'data', 'train.parquet'))
  expect(json(folder, 'splits.json')).toEqual({ train: ['saved.example'], validation: [], test: [] })
  expect(text(folder, 'README.md')).toContain(
    `| train | 1 | 1 | ${rows.length} | ${rows.filter(({ label }) => label === 'content').length} |`,
  )
  expect(text(folder, 'README.md')).toContain('| labeller-a | person | accepted | 1 |')
})

it('gives the same bytes from the command line, and leaves nothing behind when it refuses', async () => {
  const { folder, labelled, bare, exportAs } = await transferWorkspaces(capturer)
  const out = join(folder, 'labels.jsonl')
  expect(await runCli('export', labelled.folder, '--out', out)).toMatchObject({
    status: 0,
    stdout: `Wrote 1 page to ${out}.\n`,
  })
  expect(text(out)).toBe(text(await exportAs('jsonl')))

  expect(await runCli('export', bare.folder, '--out', `${out}.csv`)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/no labelled page/),
  })
  const mine = writeUnder(folder, 'coco-/notes.txt', 'mine')
  await expect(exportAs('coco')).rejects.toThrow(/choose a new or empty one/)
  expect([
    text(mine),
    existsSync(`${out}.csv`),
    readdirSync(folder).filter((name) => name.endsWith('.partial')),
  ]).toEqual(['mine', false, []])
})
