import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { guideVersions } from '../../../engine/labels/guide.ts'
import { siteOf } from '../../../engine/page/site.ts'
import { Workspace } from '../../../main/workspace/workspace.ts'
import { addStory, labelTag, openAs, scratchFolder, spellLabels, storySnapshot } from '../../support/workspaces.ts'

const fresh = () => openAs(join(scratchFolder(), 'study'), 'labeller-a')
const storedFiles = ({ folder }) =>
  readdirSync(join(folder, 'files'), { recursive: true }).filter((name) => name.includes('.'))

it('gives back the snapshot that it was given, and stores a shared file once', async () => {
  const workspace = await fresh()
  const id = await addStory(workspace)
  await addStory(workspace, 'Buses')
  const reopened = await Workspace.open(workspace.folder)
  expect(await reopened.readSnapshot(id)).toEqual(storySnapshot())
  expect(storedFiles(workspace).filter((name) => name.endsWith('.css'))).toHaveLength(1)
})

it('spots a duplicate, even under another address or while the first is still being added', async () => {
  const workspace = await fresh()
  const snapshots = [
    storySnapshot(),
    storySnapshot(),
    storySnapshot('Ferry', 'https://www.news.example/Ferry?from=mail'),
  ]
  const added = await Promise.all(snapshots.map((snapshot) => workspace.addPage(snapshot, { source: 'x' })))
  expect(added.map(({ duplicate }) => duplicate)).toEqual([false, true, true])
  expect(workspace.pages()).toHaveLength(1)
})

it('keeps folders and passwords out of a page’s source', async () => {
  const workspace = await fresh()
  await workspace.addPage(storySnapshot('One'), { source: 'C:\\Users\\me\\one.html' })
  await workspace.addPage(storySnapshot('Two'), { source: 'https://me:secret@news.example/two' })
  expect(
    workspace
      .pages()
      .map(({ source }) => source)
      .sort(),
  ).toEqual(['https://news.example/two', 'one.html'])
})

it('names sites by their registrable domain', () => {
  const urls = ['https://www.news.co.uk/a', 'https://one.github.io/', 'http://127.0.0.1:80/', '']
  expect(urls.map(siteOf)).toEqual(['news.co.uk', 'one.github.io', '127.0.0.1', ''])
})

it('undoes and redoes across pages and restarts', async () => {
  const workspace = await fresh()
  const ids = [await addStory(workspace), await addStory(workspace, 'Buses')]
  for (const id of ids) await labelTag(workspace, id, 'nav', 'navigation')
  const again = await Workspace.open(workspace.folder)
  await Promise.all([again.undo(), again.undo()])
  expect(await again.undo()).toBeUndefined()
  await (await Workspace.open(workspace.folder)).redo()
  await again.refresh()
  expect(await Promise.all(ids.map((id) => spellLabels(again, id)))).toEqual(['nn.....', '.......'])
})

it('brings a removed page back with its labels when it is added again', async () => {
  const workspace = await fresh()
  const id = await addStory(workspace)
  await labelTag(workspace, id, 'form', 'form')
  await workspace.record([{ type: 'remove', page: id, removed: true }])
  expect(workspace.pages()).toEqual([])
  await addStory(workspace)
  expect([workspace.pages().length, await spellLabels(workspace, id)]).toEqual([1, '......f'])
})

it('names a lost or damaged file, and mends it when the page is added again', async () => {
  const workspace = await fresh()
  const id = await addStory(workspace)
  const { capture } = workspace.page(id)
  const path = join(workspace.folder, 'files', capture.slice(0, 2), capture)
  for (const harm of [() => rmSync(path), () => writeFileSync(path, 'torn')]) {
    harm()
    await expect(workspace.readPage(id)).rejects.toThrow(capture)
    await addStory(workspace)
    expect((await workspace.readPage(id)).title).toBe('Ferry')
  }
})

it('reads no file outside its store', async () => {
  const workspace = await fresh()
  await addStory(workspace)
  for (const name of ['../workspace.json', '..', 'ab/../../workspace.json']) {
    expect(await workspace.readFile(name)).toBeUndefined()
  }
})

it('keeps every version of the guide', async () => {
  const workspace = await fresh()
  await workspace.record([{ type: 'guide', text: 'Comments are content.' }])
  expect(guideVersions((await Workspace.open(workspace.folder)).history)).toMatchObject([
    { version: 1 },
    { version: 2, text: 'Comments are content.', labeller: 'labeller-a' },
  ])
})

it('takes any name in any script, tidies it, and refuses an empty one', async () => {
  const workspace = await fresh()
  const id = await addStory(workspace)
  for (const name of [' 標注員 ', '../con', 'e\u0301quipe']) {
    await workspace.prefer({ labeller: name })
    await labelTag(workspace, id, 'p', 'content')
  }
  expect(workspace.history.labellers().map(({ name }) => name)).toEqual(['../con', 'équipe', '標注員'])
  expect(readdirSync(join(workspace.folder, 'labels'))).toHaveLength(3)
  await expect(workspace.prefer({ labeller: ' ' })).rejects.toThrow('needs a name')
})

it('will not take over a folder of other files', async () => {
  const folder = join(scratchFolder(), 'letters')
  mkdirSync(folder)
  writeFileSync(join(folder, 'letter.txt'), '')
  await expect(Workspace.open(folder)).rejects.toThrow('is not a workspace')
  await expect(Workspace.open(folder, { create: true })).rejects.toThrow('holds other files')
  await expect(Workspace.open(join(folder, 'letter.txt'))).rejects.toThrow('is a file')
})
