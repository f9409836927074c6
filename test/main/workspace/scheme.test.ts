import { execFileSync } from 'node:child_process'
import { cpSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { LEFT_OUT, NONE } from '../../../engine/scheme/categories.ts'
import { CATEGORIES, PAPER_SCHEME } from '../../../engine/scheme/paper-scheme.ts'
import { namesOf } from '../../../engine/scheme/scheme.ts'
import { checkScheme } from '../../../engine/scheme/scheme-file.ts'
import { segmentedPage } from '../../../main/workspace/analyses.ts'
import { mergeWorkspace } from '../../../main/workspace/merge.ts'
import { rowChanges } from '../../../main/workspace/page-rows.ts'
import { Workspace } from '../../../main/workspace/workspace.ts'
import { addStory, labelTag, openAs, scratchFolder } from '../../support/workspaces.ts'

const FIELDS = checkScheme({ name: 'fields', sparse: true, categories: ['title', 'price'] }, 'fields')

async function study(scheme = PAPER_SCHEME, root = scratchFolder(), name = 'a') {
  const workspace = await Workspace.open(join(root, name), { create: true, scheme })
  return { workspace, root, id: await addStory(workspace) }
}

const labelled = (workspace, id) => workspace.eventsOn(id).map(({ category }) => category)
const version = ({ folder }) => JSON.parse(readFileSync(join(folder, 'workspace.json'), 'utf8')).version
const rename = (id, name) => ({ type: 'edit', id, fields: { name } })
const add = (name, more = {}) => ({ type: 'add', categories: [{ name, ...more }] })
const merge = (id, into) => ({ type: 'merge', id, into })

it('starts with a scheme, which is no step to undo and keeps its identity', async () => {
  const { workspace, id } = await study(FIELDS)
  const { scheme } = workspace
  await labelTag(workspace, id, 'h1', 'title')
  expect(await workspace.undo('scheme')).toBeUndefined()
  expect(workspace.scheme).toBe(scheme)
  expect((await Workspace.open(workspace.folder)).scheme).toEqual(FIELDS)
  await expect(labelTag(workspace, id, 'h1', 'content')).rejects.toThrow('no category “content”')
})

it('makes the same scheme from an exported one', async () => {
  const { workspace, root } = await study()
  for (const change of [rename('content', 'story'), merge('related', 'navigation'), add('content')])
    await workspace.changeScheme(change)
  await workspace.changeScheme({ type: 'edit', id: 'form', fields: { role: null, guide: '', key: '' } })
  const exported = checkScheme(JSON.parse(JSON.stringify(workspace.scheme)), 'exported')
  expect((await study(exported, root, 'b')).workspace.scheme).toEqual(workspace.scheme)
})

it('loses no label to renaming, merging and retiring, and undoes them apart from labelling', async () => {
  const { workspace, id } = await study()
  await labelTag(workspace, id, 'h1', 'content')
  await workspace.changeScheme(rename('content', 'story'))
  await workspace.addCategories([{ name: 'content' }, { name: 'STORY' }])
  await labelTag(workspace, id, 'nav', 'content')
  expect(labelled(workspace, id)).toEqual(['story', 'content'])
  await workspace.changeScheme(merge('content', 'form'))
  expect(labelled(workspace, id)).toEqual(['form', 'content'])
  await workspace.changeScheme({ type: 'retire', id: 'form' })
  expect(labelled(workspace, id)).toEqual([LEFT_OUT, 'content'])
  await workspace.changeScheme({ type: 'restore', id: 'content' })
  expect(labelled(workspace, id)).toEqual(['story', 'content'])
  for (let step = 0; step < 5; step++) await workspace.undo('scheme')
  expect(workspace.scheme).toEqual(PAPER_SCHEME)
  expect(labelled(workspace, id)).toEqual(['content', LEFT_OUT])
  expect(workspace.formerCategories).toHaveLength(1)
  for (let step = 0; step < 2; step++) await workspace.redo('scheme')
  expect((await workspace.undo()).events).toMatchObject([{ type: 'label', category: 'content' }])
})

it('swaps keys, and refuses what would spoil the scheme', async () => {
  const { workspace } = await study(FIELDS)
  await workspace.changeScheme({ type: 'edit', id: 'price', fields: { key: '1' } })
  expect(workspace.scheme.categories.map(({ key }) => key)).toEqual(['2', '1'])
  await expect(workspace.changeScheme(rename('price', 'Title'))).rejects.toThrow('merge them')
  await expect(workspace.changeScheme({ type: 'edit', id: 'price', fields: { key: 'n' } })).rejects.toThrow(
    'another use',
  )
  await workspace.changeScheme({ type: 'retire', id: 'price' })
  await expect(workspace.changeScheme({ type: 'retire', id: 'title' })).rejects.toThrow('needs a category')
})

it('has rows and blocks follow the scheme', async () => {
  const { workspace, id } = await study()
  await labelTag(workspace, id, 'h1', 'content')
  const [{ stamp }] = (await rowChanges(workspace, new Map(), true)).rows
  expect((await segmentedPage(workspace, id)).blocks.length).toBeLessThan(7)
  const touched = []
  workspace.onChange((pages) => touched.push(...pages))
  await workspace.changeScheme(rename('content', 'story'))
  expect(touched).toEqual([id])
  expect((await rowChanges(workspace, new Map([[id, stamp]]), true)).rows).toHaveLength(1)
  await workspace.changeScheme({ type: 'scheme', sparse: true })
  expect((await segmentedPage(workspace, id)).blocks).toHaveLength(7)
})

it('stays at version 1 until it holds what version 1 would pass over', async () => {
  const { workspace, id, root } = await study()
  await labelTag(workspace, id, 'h1', 'content')
  await labelTag(workspace, id, 'nav', NONE)
  expect([version(workspace), labelled(workspace, id)]).toEqual([1, ['content', null]])
  await labelTag(workspace, id, 'nav', LEFT_OUT)
  expect(version(workspace)).toBe(2)
  const other = (await study(PAPER_SCHEME, root, 'b')).workspace
  await mergeWorkspace(other, (await study(FIELDS, root, 'c')).workspace)
  expect(version(other)).toBe(2)
})

it('keeps the five when a labelled default workspace meets one with its own categories', async () => {
  const { workspace: own, root, id } = await study(FIELDS)
  const { workspace: plain } = await study(PAPER_SCHEME, root, 'b')
  await labelTag(own, id, 'h1', 'title')
  await labelTag(plain, id, 'nav', 'navigation')
  await mergeWorkspace(own, plain)
  expect((await mergeWorkspace(plain, own)).summary).toMatch(/categories are now “title”, .* is now sparse/)
  expect(namesOf(own.scheme)).toEqual(['title', 'price', ...CATEGORIES])
  expect(plain.scheme).toEqual(own.scheme)
  expect(labelled(plain, id).sort()).toEqual(['navigation', 'title'])
})

function git(folder, ...args) {
  const settings = ['user.name=test', 'user.email=test@example.org', 'commit.gpgsign=false']
  execFileSync('git', [...settings.flatMap((setting) => ['-c', setting]), ...args], { cwd: folder, stdio: 'pipe' })
}

describe('copies that were changed apart', () => {
  it.each([
    ['add one name', add('author', { guide: 'Who wrote it.' }), add('Author'), ['title', 'price', 'Author']],
    ['add different names', add('author'), add('date'), ['title', 'price', 'author', 'date']],
    ['rename two to one name', rename('price', 'field'), rename('title', 'field'), ['field 2', 'field']],
    ['merge in a circle', merge('title', 'price'), merge('price', 'title'), ['price']],
    ['retire all', { type: 'retire', id: 'title' }, { type: 'retire', id: 'price' }, ['title']],
    [
      'rename and recolour',
      rename('price', 'cost'),
      { type: 'edit', id: 'price', fields: { colour: '#123456' } },
      ['title', 'cost'],
    ],
  ])('%s', async (_, first, second, names) => {
    const { workspace: a, root } = await study(FIELDS)
    cpSync(a.folder, join(root, 'b'), { recursive: true })
    const b = await openAs(join(root, 'b'), 'labeller-b')
    const { time } = await a.changeScheme(first)
    await expect.poll(() => Date.now()).toBeGreaterThan(Date.parse(time))
    await b.changeScheme(second)
    await mergeWorkspace(a, b)
    await mergeWorkspace(b, a)
    expect(a.scheme).toEqual(b.scheme)
    expect(namesOf(a.scheme)).toEqual(names)
    for (const field of ['key', 'colour'])
      expect(new Set(a.scheme.categories.map((own) => own[field])).size).toBe(names.length)
  })

  it('merge in git, though both raised the version', async () => {
    const { workspace: a, root } = await study()
    const commit = ({ folder }) => [git(folder, 'add', '-A'), git(folder, 'commit', '-m', 'Change')]
    git(a.folder, 'init')
    commit(a)
    git(root, 'clone', 'a', 'b')
    const b = await openAs(join(root, 'b'), 'labeller-b')
    await a.addCategories([{ name: 'comments' }])
    await b.changeScheme(rename('form', 'fields'))
    for (const copy of [a, b]) commit(copy)
    git(b.folder, 'pull', '--no-rebase', '--no-edit')
    await b.refresh()
    expect(namesOf(b.scheme).slice(4)).toEqual(['fields', 'comments'])
  })
})
