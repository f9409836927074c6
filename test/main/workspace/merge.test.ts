import { execFileSync } from 'node:child_process'
import { cpSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { guideVersions } from '../../../engine/labels/guide.ts'
import { labelEvents } from '../../../engine/labels/label-events.ts'
import { compareLabellers } from '../../../main/workspace/comparison.ts'
import { mergeWorkspace } from '../../../main/workspace/merge.ts'
import { Workspace } from '../../../main/workspace/workspace.ts'
import { addStory, labelTag, openAs, scratchFolder, spellLabels } from '../../support/workspaces.ts'

/** Two copies in which two people do every kind of thing that could collide. */
async function divergent(copy = (from, to) => cpSync(from, to, { recursive: true })) {
  const root = scratchFolder()
  const a = await openAs(join(root, 'a'), 'labeller-a')
  const id = await addStory(a)
  await labelTag(a, id, 'form', 'form')
  copy(a.folder, join(root, 'b'))
  const b = await openAs(join(root, 'b'), 'labeller-b')
  for (const [workspace, category] of [
    [a, 'content'],
    [b, 'related'],
  ]) {
    await labelTag(workspace, id, 'nav', 'navigation')
    await labelTag(workspace, id, 'main', category)
    await labelTag(workspace, await addStory(workspace, 'Both'), 'h1', 'content')
    await addStory(workspace, category)
    await workspace.record([{ type: 'guide', text: category }])
    await workspace.record([{ type: 'settings', name: 'trial', settings: { category } }])
  }
  return { a, b, id, root, ids: new Set([...a.history.edits, ...b.history.edits].map((edit) => edit.id)) }
}

async function expectMerged({ a, b, id, ids }) {
  expect(a.history.edits).toEqual(b.history.edits)
  expect(a.history.edits).toHaveLength(ids.size)
  expect(
    a
      .pages()
      .map(({ title }) => title)
      .sort(),
  ).toEqual(['Both', 'Ferry', 'content', 'related'])
  expect([await spellLabels(b, id, 'labeller-a'), await spellLabels(a, id, 'labeller-b')]).toEqual([
    'nnccccf',
    'nnrrrr.',
  ])
  expect(guideVersions(a.history)).toHaveLength(3)
  expect(compareLabellers(a)).toMatchObject({ pages: 2, leaves: 7, disputed: [{ id, open: 1 }] })
  for (const page of a.pages()) expect(await a.readSnapshot(page.id)).toEqual(await b.readSnapshot(page.id))
}

function git(folder, ...args) {
  const settings = ['user.name=test', 'user.email=test@example.org', 'core.autocrlf=true', 'commit.gpgsign=false']
  execFileSync('git', [...settings.flatMap((setting) => ['-c', setting]), ...args], { cwd: folder, stdio: 'pipe' })
}

function commit(folder) {
  git(folder, 'add', '-A')
  git(folder, 'commit', '-m', 'Label')
}

it('merges by import, both ways, and adds nothing the second time', async () => {
  const copies = await divergent()
  const { a, b } = copies
  expect((await mergeWorkspace(a, b)).summary).toBe('Added 1 page and 5 edits (by labeller-b).')
  await mergeWorkspace(b, a)
  await expectMerged(copies)
  expect((await mergeWorkspace(a, b)).summary).toBe('There was nothing new.')
})

it('merges in git without a conflict, under open windows', async () => {
  const copies = await divergent((from, to) => {
    git(from, 'init')
    commit(from)
    git(from, 'clone', '.', to)
  })
  const { a, b } = copies
  for (const { folder } of [a, b]) commit(folder)
  git(a.folder, 'pull', '--no-rebase', '--no-edit', b.folder)
  git(b.folder, 'pull', '--no-rebase', a.folder)
  await Promise.all([a.refresh(), b.refresh()])
  await expectMerged(copies)
})

it('follows git from branch to branch, and merges two branches of one log', async () => {
  const workspace = await openAs(join(scratchFolder(), 'a'), 'labeller-a')
  const { folder } = workspace
  const id = await addStory(workspace)
  git(folder, 'init', '-b', 'one')
  await labelTag(workspace, id, 'form', 'form')
  commit(folder)
  git(folder, 'branch', 'two')
  await labelTag(workspace, id, 'nav', 'navigation')
  commit(folder)
  git(folder, 'checkout', 'two')
  await labelTag(workspace, id, 'main', 'content')
  expect(await spellLabels(workspace, id)).toBe('..ccccf')
  commit(folder)
  git(folder, 'merge', '--no-edit', 'one')
  await workspace.refresh()
  expect(await spellLabels(workspace, id)).toBe('nnccccf')
})

it('keeps both of two models with one name', async () => {
  const { a, b } = await divergent()
  for (const workspace of [a, b]) {
    mkdirSync(workspace.modelsFolder)
    writeFileSync(join(workspace.modelsFolder, 'mine.json'), workspace.labeller.name)
  }
  expect([(await mergeWorkspace(a, b)).models, (await mergeWorkspace(a, b)).models]).toEqual([1, 0])
  expect(readdirSync(a.modelsFolder)).toHaveLength(2)
})

it('lists a page whose files are missing, and brings the rest', async () => {
  const { a, b } = await divergent()
  const { document } = b.pages().find(({ title }) => title === 'related')
  rmSync(join(b.folder, 'files', document.slice(0, 2), document))
  expect(await mergeWorkspace(a, b)).toMatchObject({
    pages: 0,
    edits: 5,
    problems: [expect.stringContaining(document)],
  })
})

it('makes a copy with no trace of removed pages', async () => {
  const { a, id, root } = await divergent()
  await a.record([{ type: 'remove', page: id, removed: true }])
  const clean = await Workspace.open(join(root, 'clean'), { create: true })
  await mergeWorkspace(clean, a, { withoutRemoved: true })
  expect(clean.pages()).toEqual(a.pages())
  expect(clean.history.pages()).not.toContain(id)
  expect(await clean.readFile(a.page(id).document)).toBeUndefined()
})

it('completes an edit that spans a removed page once that page follows', async () => {
  const root = scratchFolder()
  const a = await openAs(join(root, 'a'), 'labeller-a')
  const pages = [await addStory(a, 'Kept'), await addStory(a, 'Removed')]
  const events = []
  for (const page of pages) events.push(...labelEvents(page, await a.readPage(page), [0], 'content'))
  await a.record(events)
  await a.record([{ type: 'remove', page: pages[1], removed: true }], { labeller: { name: 'lead', kind: 'person' } })
  const copy = await openAs(join(root, 'copy'), 'labeller-a')
  await mergeWorkspace(copy, a, { withoutRemoved: true })
  expect(await mergeWorkspace(a, copy)).toMatchObject({ edits: 0 })
  await mergeWorkspace(copy, a)
  expect(await mergeWorkspace(copy, a)).toMatchObject({ edits: 0 })
  for (const workspace of [copy, await Workspace.open(copy.folder)]) {
    expect(workspace.history.edits).toHaveLength(a.history.edits.length)
    for (const page of pages) expect(await spellLabels(workspace, page, 'labeller-a')).toMatch(/^c+$/)
  }
  await copy.undo()
  expect(pages.flatMap((page) => copy.eventsOn(page)).map(({ type }) => type)).toEqual(['remove'])
})

it('withholds a blind page from a labeller until they have finished it', async () => {
  const { a, b, id } = await divergent()
  await mergeWorkspace(a, b)
  await a.record([{ type: 'assign', page: id, to: ['labeller-a', 'labeller-b'], blind: true }])
  expect(compareLabellers(a, { viewer: 'labeller-a' })).toMatchObject({ withheld: 1, disputed: [] })
  await a.record([{ type: 'status', page: id, status: 'done' }])
  expect(compareLabellers(a, { viewer: 'labeller-a', blindOnly: true })).toMatchObject({ withheld: 0, pages: 1 })
})

it('names the pages that a merge removes or restores', async () => {
  const { a, b, id } = await divergent()
  await mergeWorkspace(a, b)
  await b.record([{ type: 'remove', page: id, removed: true }])
  expect(await mergeWorkspace(a, b)).toMatchObject({
    summary: 'Added 1 edit (by labeller-b). Removed 1 page: “Ferry”.',
    removed: [id],
  })
  await b.undo()
  expect((await mergeWorkspace(a, b)).summary).toBe('Added 1 edit (by labeller-b). Restored 1 page: “Ferry”.')
})
