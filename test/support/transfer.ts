import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { labelEvents } from '../../engine/labels/label-events.ts'
import { layersOf, onLeaves } from '../../engine/labels/resolve.ts'
import type { Category } from '../../engine/scheme/categories.ts'
import { Capturer } from '../../main/browser/capturer.ts'
import { exportWorkspace } from '../../main/export/export.ts'
import { importInto } from '../../main/import/import.ts'
import { ImportRun } from '../../main/import/import-run.ts'
import { loadRanker } from '../../main/ranking/ranker.ts'
import { picture, savedPage } from './browser.ts'
import { NO_BROWSER } from './proxy.ts'
import { openAs, scratchFolder } from './workspaces.ts'

const quiet = { signal: new AbortController().signal, report() {} }

/** With an emoji, repeated texts, pictures at the edges of blocks, and text that looks like a formula. */
const STORY = savedPage(
  `<!doctype html><title>Ferry</title><link rel=stylesheet href=a.css><style>/* 😀 */</style>
  <nav><a href=/>Home</a> <a href=/town>Town</a></nav>
  <main><h1>The ferry 😀 runs</h1><p><img src=a.svg>It's "back",<br>50% <b>faster</b> than Home.</p><p id=sum>=1+1</p></main>
  <aside>Loose text<div>Home</div></aside><form><input name=q></form>`,
  { '/a.css': ['text/css', 'h1 { margin-left: 100px; background: url(a.svg) }'], '/a.svg': picture(20, 20) },
)

let snapshot

/** `labelled` has one page with the labels of two people and a model, and gold; `bare` has the page alone. */
export async function transferWorkspaces(capturer) {
  const folder = scratchFolder()
  snapshot ??= await capturer.snapshot(STORY)
  const { page } = snapshot
  const labelled = await openAs(join(folder, 'labelled'), 'labeller-a')
  const { id } = (await labelled.addPage(snapshot, { source: 'story.html' })).record
  cpSync(labelled.folder, join(folder, 'bare'), { recursive: true })

  const events = (name, category: Category, how?) => {
    const node = page.nodes.findIndex(({ tag, text }) => tag === name || text === name)
    return labelEvents(id, page, [node], category, how)
  }
  await labelled.record([
    ...events('main', 'content'),
    ...events('nav', 'navigation'),
    ...events('Loose text', 'related'),
  ])
  await labelled.record(events('form', 'form', { origin: 'accepted', via: 'learned' }))
  await labelled.record([...events('img', 'advertisement'), ...events('h1', 'related')], {
    labeller: { name: 'labeller-b', kind: 'person' },
  })
  await labelled.record(events('div', 'advertisement'), { labeller: { name: 'a model', kind: 'model' } })
  await labelled.record(
    events('h1', 'content').map(({ anchor, category }) => ({ type: 'settle', page: id, anchor, category })),
  )

  return {
    folder,
    id,
    page,
    labelled,
    bare: await openAs(join(folder, 'bare'), 'labeller-c'),
    async exportAs(format, more = {}) {
      const out = join(folder, `${format}-${Object.keys(more)}`)
      await exportWorkspace(labelled, { format, out, ...more }, { ...quiet, capturer, ranker: await loadRanker() })
      return out
    },
  }
}

export function runImport(workspace, capturer, request, task = quiet) {
  return importInto(new ImportRun(workspace, capturer ?? new Capturer(NO_BROWSER), task), {
    sources: [],
    delay: 0,
    ...request,
  })
}

/** Every label of a workspace's first page, with all that is known of it. */
export async function allLabels(workspace) {
  const [{ id, leaves }] = workspace.pages()
  const page = await workspace.readPage(id)
  const { gold, byLabeller } = layersOf(workspace.eventsOn(id), leaves)
  return [gold, ...byLabeller.values()]
    .flatMap((layer) => [...onLeaves(page, layer)])
    .map(([leaf, { category, labeller, origin, via, time }]) =>
      [page.nodes[leaf].text || page.nodes[leaf].tag, category, labeller.name, labeller.kind, origin, via, time].join(
        '|',
      ),
    )
    .sort()
}
