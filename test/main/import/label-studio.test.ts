import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { readLabelStudioTask } from '../../../engine/formats/label-studio-import.ts'
import { labelEvents } from '../../../engine/labels/label-events.ts'
import { parsePage } from '../../../engine/page/parse.ts'
import { exportWorkspace } from '../../../main/export/export.ts'
import { loadRanker } from '../../../main/ranking/ranker.ts'
import { writeUnder } from '../../support/archives.ts'
import { picture, savedPage, useBrowser } from '../../support/browser.ts'
import { sanitised, throughLabelStudio } from '../../support/label-studio.ts'
import { allLabels, runImport } from '../../support/transfer.ts'
import { openAs, scratchFolder } from '../../support/workspaces.ts'

const { capturer } = useBrowser()

const PAGE = savedPage(
  `<!doctype html><title>Ferry</title><link rel=stylesheet href=a.css>
  <h1>The 😀<!-- a -->ferry<!-- b --> runs</h1><p hidden>Unseen</p>
  <p><img src=a.svg><img src=a.svg alt=Boat width=60><i class=vote></i><i class=vote></i>Before<iframe srcdoc=Tides></iframe>after<br>all</p>
  <pre>\n\nMon&#13;\nTue</pre><svg width=9 height=9><title>Icon</title><rect width=9 height=9 /></svg>
  <form><input name=q><select><option>One<option>Two</select><button> <b>Go</b> now </button><button class=vote></button></form>`,
  {
    '/a.css': [
      'text/css',
      'h1 { margin-left: 100px } .vote { display: inline-block; padding: 5px; background: url(b.svg) }',
    ],
    '/a.svg': picture(30, 20),
    '/b.svg': picture(10, 10, 'red'),
  },
)

let snapshot

/** No two neighbours have the same category. */
async function exported() {
  const folder = scratchFolder()
  snapshot ??= await capturer.snapshot(PAGE)
  const labelled = await openAs(join(folder, 'labelled'), 'labeller-a')
  const { id } = (await labelled.addPage(snapshot, { source: 'ferry.html' })).record
  const leaves = snapshot.page.nodes.flatMap(({ leaf }, node) => (leaf ? node : []))
  await labelled.record(
    leaves.flatMap((leaf, at) => labelEvents(id, snapshot.page, [leaf], at % 2 ? 'form' : 'content')),
  )
  const out = join(folder, 'tasks.json')
  const work = { signal: new AbortController().signal, report() {}, capturer, ranker: await loadRanker() }
  await exportWorkspace(labelled, { format: 'label-studio', out }, work)
  const empty = await openAs(join(folder, 'empty'), 'labeller-b')
  const bringIn = (task) =>
    runImport(empty, capturer, { sources: [writeUnder(folder, 'back.json', JSON.stringify([task]))] })
  return { id, labelled, empty, bringIn, task: JSON.parse(readFileSync(out, 'utf8'))[0] }
}

it('brings every label back onto the same page after Label Studio has rewritten the ranges', async () => {
  const { id, labelled, empty, bringIn, task } = await exported()
  const saved = await throughLabelStudio(capturer, task)
  expect(saved.annotations).toEqual(task.annotations)
  expect((await bringIn(saved)).problems).toEqual([])
  expect(await allLabels(empty)).toEqual(await allLabels(labelled))
  expect(await allLabels(empty)).toHaveLength(17)
  const [back, sent] = [await empty.readSnapshot(id), await labelled.readSnapshot(id)]
  expect(back).toEqual(sent)
})

it('keeps styles, pictures and the room of frames through the sanitiser', async () => {
  const { task } = await exported()
  // The doctype is dropped, but `srcdoc` needs none.
  const { page } = await capturer.snapshot(savedPage(`<!doctype html>${sanitised(task.data.html)}`))
  const boxes = ({ nodes }) =>
    nodes.filter(({ tag }) => /^(h1|img|i|iframe|pw-frame|pre|button)$/.test(tag)).map(({ rect }) => rect)
  expect(boxes(page)).toEqual(boxes(snapshot.page))
})

it('refuses a damaged capture, and places the labels on the HTML alone', async () => {
  const { empty, bringIn, task } = await exported()
  task.meta.capture = task.meta.capture.slice(0, 200)
  expect((await bringIn(task)).problems).toMatchObject([{ message: expect.stringMatching(/meta.capture is damaged/) }])
  delete task.meta.capture
  expect((await bringIn(task)).problems).toEqual([])
  expect((await allLabels(empty)).length).toBeGreaterThanOrEqual(17)
})

it.each([
  ['merged texts', '/p[1]/text()[1]', 3, 6, undefined, 'two'],
  ['texts as the first release counted them', '/p[1]/text()[2]', 0, 3, { start: 3, end: 6 }, 'two'],
  ['a text after merged ones', '/p[1]/text()[2]', 0, 4, { start: 7, end: 11 }, 'four'],
  ['a picture, once it is empty', '/gone', 0, 0, { start: 13, end: 13 }, 'img'],
  ['the caption of a button', '/button[1]/text()[1]', 0, 2, undefined, 'button'],
])('reads a range on %s', (_, path, startOffset, endOffset, globalOffsets, expected) => {
  const html = '<p>one<!-- -->two<script>let a</script><br>four</p><button>Go</button><img src=a.png>'
  const value = { start: path, end: path, startOffset, endOffset, globalOffsets, labels: ['form'] }
  const item = readLabelStudioTask({ data: { html }, annotations: [{ result: [{ value }] }] }, 1, { sparse: false })
  const page = parsePage(html)
  const [{ leaves }] = item.resolve(page, false, (name) => name)
  expect(leaves.map((leaf) => page.nodes[leaf].text || page.nodes[leaf].tag)).toEqual([expected])
})
