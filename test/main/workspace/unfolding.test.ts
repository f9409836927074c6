import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { leafCount } from '../../../engine/labels/anchors.ts'
import { finishEvent, labelEvents } from '../../../engine/labels/label-events.ts'
import { layersOf, onLeaves } from '../../../engine/labels/resolve.ts'
import { LEFT_OUT, NONE } from '../../../engine/scheme/categories.ts'
import { PAPER_SCHEME } from '../../../engine/scheme/paper-scheme.ts'
import { Capturer } from '../../../main/browser/capturer.ts'
import { openChromium } from '../../../main/hosts/chromium/browser.ts'
import { packageRoot } from '../../../main/paths.ts'
import { readSources } from '../../../main/sources/read.ts'
import { compareLabellers } from '../../../main/workspace/comparison.ts'
import { mergeWorkspace } from '../../../main/workspace/merge.ts'
import { unfoldPage } from '../../../main/workspace/unfolding.ts'
import { Workspace } from '../../../main/workspace/workspace.ts'

process.env.PAGEWALK_LOOPBACK_ONLY = '1'
const scratch = mkdtempSync(join(tmpdir(), 'pagewalk-unfolding-'))
const browser = openChromium()
const capturer = new Capturer(browser)
afterAll(async () => {
  await browser.close()
  rmSync(scratch, { recursive: true })
})

const COLLEAGUE = { name: 'colleague', kind: 'person' } as const

async function study(scheme = PAPER_SCHEME) {
  const workspace = await Workspace.open(mkdtempSync(join(scratch, 'study-')), { create: true, scheme })
  for await (const source of readSources([join(packageRoot, 'test/fixtures/labelling/folds.html')])) {
    if ('error' in source) throw new Error(source.error)
    await workspace.addPage(await capturer.snapshot(source), { source: source.source })
  }
  const [{ id }] = workspace.pages()
  const page = await workspace.readPage(id)
  const unfold = async (of = id, near?: number) => {
    const unfolded = await unfoldPage(workspace, capturer, of, near)
    return { id: unfolded?.id ?? '', texts: unfolded?.leaves.map((leaf) => page.nodes[leaf].text) }
  }
  return { workspace, id, page, unfold, main: page.nodes.findIndex(({ tag }) => tag === 'main') }
}

async function labelsByText(workspace: Workspace, id: string, labeller: string) {
  const page = await workspace.readPage(id)
  const layer = layersOf(workspace.eventsOn(id), leafCount(page)).byLabeller.get(labeller)
  return Object.fromEntries([...onLeaves(page, layer)].map(([leaf, { category }]) => [page.nodes[leaf].text, category]))
}

test('opens declared folds, then what is hidden beside a node, and never a drop-down menu', async () => {
  const { page, unfold } = await study()
  const all = await unfold()
  expect(all.texts).toEqual([
    'Dogs travel free.',
    'It opens at nine.',
    'Winter sailings are daily.',
    'The work took two years.',
  ])
  expect((await unfold(all.id)).texts).toBeUndefined()
  const tickets = page.nodes.findIndex(({ text }) => text.startsWith('Tickets'))
  const more = await unfold(all.id, tickets)
  expect(more.texts).toEqual(['Cards are welcome.'])
  expect((await unfold(more.id, tickets)).texts).toBeUndefined()
}, 60_000)

test('labels keep their authors and leaves, and one undo brings the folded page back', async () => {
  const { workspace, id, page, unfold, main } = await study()
  await workspace.record([{ type: 'assign', page: id, to: ['colleague'], blind: true }])
  await workspace.record(labelEvents(id, page, [main], 'content'), { labeller: COLLEAGUE })
  const before = await labelsByText(workspace, id, 'colleague')
  const unfolded = await unfold()
  expect(before['Tickets are sold on board.']).toBe('content')
  expect(await labelsByText(await Workspace.open(workspace.folder), unfolded.id, 'colleague')).toEqual(before)
  expect(workspace.history.isAssignedBlind(unfolded.id)).toBe(true)
  expect(workspace.pages()).toMatchObject([{ id: unfolded.id }])
  const again = await workspace.addPage(await workspace.readSnapshot(id), { source: 'folds.html' })
  expect(again).toMatchObject({ record: { id: unfolded.id }, duplicate: true })

  await workspace.undo()
  expect(workspace.history.successorOf(unfolded.id)).toBe(id)
  expect(workspace.pages()).toMatchObject([{ id }])
  expect(await labelsByText(workspace, unfolded.id, 'colleague')).toEqual({})

  await workspace.record(labelEvents(id, page, [main], 'related'), { labeller: COLLEAGUE })
  await unfold()
  await workspace.record([{ type: 'rename', to: 'second' }], { labeller: COLLEAGUE })
  expect((await labelsByText(workspace, unfolded.id, 'second'))['Tickets are sold on board.']).toBe('related')
}, 60_000)

test('an unfolded page is compared and travels without the folded one', async () => {
  const { workspace, id, page, unfold, main } = await study()
  await workspace.record(labelEvents(id, page, [main], 'content'), { labeller: COLLEAGUE })
  await workspace.record(labelEvents(id, page, [main], 'related'))
  const unfolded = await unfold()
  const copy = await Workspace.open(mkdtempSync(join(scratch, 'copy-')), { create: true })
  await mergeWorkspace(copy, workspace, { withoutRemoved: true })
  expect(compareLabellers(copy).disputed).toMatchObject([{ id: unfolded.id }])
  expect(copy.history.labellers()).toContainEqual(COLLEAGUE)
}, 60_000)

test('text that was folded when a page was finished under a sparse scheme is no negative', async () => {
  const { workspace, id, unfold } = await study({ ...PAPER_SCHEME, sparse: true })
  await workspace.record([finishEvent(id, workspace.scheme)], { labeller: COLLEAGUE })
  expect(await labelsByText(workspace, (await unfold()).id, 'colleague')).toMatchObject({
    'May dogs come?': NONE,
    'Dogs travel free.': LEFT_OUT,
  })
}, 60_000)
