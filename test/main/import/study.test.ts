import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { unzipSync, zipSync } from 'fflate'
import { expect, it } from 'vitest'
import { exportWorkspace } from '../../../main/export/export.ts'
import { summariseImport } from '../../../main/import/import-run.ts'
import { loadRanker } from '../../../main/ranking/ranker.ts'
import { runImport } from '../../support/transfer.ts'
import { addStory, labelTag, openAs, scratchFolder, spellLabels } from '../../support/workspaces.ts'

async function study() {
  const root = scratchFolder()
  const from = await openAs(join(root, 'from'), 'labeller-a')
  const id = await addStory(from)
  await addStory(from, 'Unlabelled')
  await from.addCategories([{ name: 'menu' }])
  await labelTag(from, id, 'nav', 'menu')
  await labelTag(from, id, 'main', 'content')
  await labelTag(from, id, 'form', 'form')
  await from.undo()
  await from.record([{ type: 'guide', text: 'Menus are menus.' }])
  mkdirSync(from.modelsFolder)
  writeFileSync(join(from.modelsFolder, 'mine.json'), '{}')
  const into = await openAs(join(root, 'into'), 'labeller-b')
  const tools = { signal: new AbortController().signal, report() {}, ranker: await loadRanker() }
  const out = join(root, 'out')
  const write = (more = {}) => exportWorkspace(from, { format: 'study', out, ...more }, tools)
  const read = () => runImport(into, undefined, { sources: [out] })
  const rezip = (change, options = {}) => writeFileSync(out, zipSync(change(unzipSync(readFileSync(out))), options))
  return { root, from, into, id, out, write, read, rezip }
}

it('comes back exactly in an empty workspace, and adds nothing the second time', async () => {
  const { root, from, into, write, read } = await study()
  expect(await write()).toEqual({ pages: 2, notes: [], failures: [] })
  expect(summariseImport(await read())).toBe('2 pages added, 6 leaves labelled.')
  expect(await read()).toMatchObject({ added: 0, labels: 0, problems: [{ message: 'There was nothing new.' }] })
  expect([into.pages(), into.scheme, into.history.edits]).toEqual([from.pages(), from.scheme, from.history.edits])
  for (const { id } of from.pages()) expect(await into.readSnapshot(id)).toEqual(await from.readSnapshot(id))
  expect(readdirSync(into.modelsFolder)).toEqual(['mine.json'])
  expect([...readdirSync(root), ...readdirSync(into.folder)].join()).not.toContain('partial')
})

it('carries outside predictions', async () => {
  const { from, into, id, write, read } = await study()
  await from.predictions.write('mine', id, { blocks: [], edges: [] }, from.scheme)
  await from.refresh()
  await write()
  await read()
  expect(into.predictions.recordsOf('mine')).toMatchObject([{ page: id, file: from.predictions.fileOf('mine', id) }])
  expect(await into.predictions.read('mine', id, into.scheme)).toMatchObject({ blocks: [] })
})

it('merges with work that is there', async () => {
  const { into, id, write, read } = await study()
  await labelTag(into, await addStory(into), 'main', 'related')
  await write()
  expect(await read()).toMatchObject({ added: 1, labels: 6 })
  expect([await spellLabels(into, id), await spellLabels(into, id, 'labeller-a')]).toEqual(['..rrrr.', 'mmcccc.'])
})

it('leaves removed pages and stray files behind, and refuses to be a part', async () => {
  const { from, id, out, write } = await study()
  await from.record([{ type: 'remove', page: id, removed: true }])
  writeFileSync(join(from.folder, 'notes.txt'), 'Ferry')
  expect(await write()).toMatchObject({ pages: 1, notes: ['Left out, with their labels: 1 removed page.'] })
  expect(Buffer.concat(Object.values(unzipSync(readFileSync(out)))).toString()).not.toContain('Ferry')
  await expect(write({ labeller: 'labeller-a' })).rejects.toThrow('everyone’s labels')
})

it('reads a workspace that was zipped with its folder', async () => {
  const { write, read, rezip } = await study()
  await write()
  rezip((files) => ({ 'my study': files, '__MACOSX/my study/._workspace.json': new Uint8Array(1) }))
  expect(await read()).toMatchObject({ added: 2, labels: 6, counts: { failed: 0 } })
})

it.each(['../escaped', '..\\escaped', '/escaped', 'c:escaped'])('refuses an entry named %s', async (name) => {
  const { into, write, read, rezip } = await study()
  await write()
  rezip((files) => ({ ...files, [name]: new Uint8Array(1) }))
  expect(await read()).toMatchObject({
    added: 0,
    problems: [{ message: expect.stringContaining('cannot hold a file') }],
  })
  expect(existsSync(join(into.folder, 'escaped'))).toBe(false)
})

it('imports nothing of a study that is damaged, cut short or past a limit', async () => {
  const { into, out, write, read, rezip } = await study()
  await write()
  rezip((files) => files, { level: 0 })
  const bytes = readFileSync(out)
  const huge = Buffer.from(bytes)
  const listed = huge.indexOf('PK\x01\x02')
  huge.writeUInt16LE(8, listed + 10)
  huge.writeUInt32LE(2 ** 29, listed + 24)
  for (const [broken, why] of [
    [Buffer.from(bytes.toString('latin1').replace('margin: 0', 'margin: 1'), 'latin1'), 'fails its checksum'],
    [bytes.subarray(0, -100), 'cut short'],
    [huge, 'limit of 200 times'],
  ]) {
    writeFileSync(out, broken)
    expect((await read()).problems).toMatchObject([{ kind: 'failed', message: expect.stringContaining(why) }])
  }
  expect([into.pages(), into.history.edits]).toEqual([[], []])
})

it('reports a missing page once, and counts labels by the leaf', async () => {
  const { into, write, read } = await study()
  await write({ format: 'web-annotation' })
  expect((await read()).problems).toMatchObject([{ message: expect.stringContaining('does not have the page') }])
  await addStory(into)
  await into.addCategories([{ name: 'menu' }])
  expect(summariseImport(await read())).toBe('6 leaves labelled.')
})
