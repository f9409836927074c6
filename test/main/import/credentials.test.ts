import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync, gzipSync } from 'node:zlib'
import { unzipSync } from 'fflate'
import { expect, it } from 'vitest'
import { EXPORT_FORMATS } from '../../../engine/formats/formats.ts'
import { exportWorkspace } from '../../../main/export/export.ts'
import { hashOf } from '../../../main/hash.ts'
import { loadRanker } from '../../../main/ranking/ranker.ts'
import { mergeWorkspace } from '../../../main/workspace/merge.ts'
import { savedPage, useBrowser } from '../../support/browser.ts'
import { runImport } from '../../support/transfer.ts'
import { labelTag, openAs, scratchFolder, spellLabels } from '../../support/workspaces.ts'

const { capturer } = useBrowser()

const URL = 'https://news.example/p?id=7&access_token=HUSH#id_token=HUSH'

async function signedIn() {
  const { saved } = savedPage(
    `<!doctype html><title>Mine</title><meta name=csrf-token content=HUSH>
    <link rel=stylesheet href="/a.css?session=HUSH"><style>p { color: red } /* /map?token=HUSH */</style>
    <main data-token=HUSH><p style="background: url(b.png?sig=HUSH)">The ferry runs.</p>
    <a href="/out?id=8&csrf=HUSH">Leave</a> <a href="/feed?token=HUSH"><b>/feed?token=HUSH</b></a>
    <img src="c.png?X-Amz-Signature=HUSH" width=9 height=9><iframe srcdoc="<a href='/in;jsessionid=HUSH'>In</a>"></iframe>
    <form action="/find?session=HUSH"><input type=hidden name=t value=HUSH><input name=q></form></main>`,
  )
  return capturer.snapshot({ saved: { ...saved, url: URL } })
}

/** All that a file or folder holds, with what is zipped, gzipped or written into `data:` addresses. */
function textUnder(path) {
  if (statSync(path).isDirectory())
    return readdirSync(path)
      .map((name) => textUnder(join(path, name)))
      .join('\n')
  return textOf(path, readFileSync(path))
}

function textOf(name, bytes) {
  if (name.endsWith('study'))
    return Object.entries(unzipSync(bytes))
      .map((entry) => textOf(...entry))
      .join('\n')
  const text = Buffer.from(name.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString()
  return text.replace(/(?<=;base64,)[\w+/=]+/g, (data) => Buffer.from(data, 'base64').toString())
}

/** Stores a page as it was captured, as version 0.1.0 did. */
async function storeAsCaptured({ store }, { page, document, files }) {
  for (const [name, bytes] of files) await store.files.put(name, bytes)
  const seen = page.nodes.filter(({ leaf }) => leaf).map(({ tag, text, attrs }) => [tag, text, attrs.src])
  const id = hashOf(JSON.stringify([URL, page.nodes.map(({ tag, parent, leaf }) => [tag, parent, leaf]), seen]), 16)
  await store.list([
    {
      ...{ id, url: URL, source: URL, title: page.title, site: 'news.example', time: new Date().toISOString() },
      ...{ viewport: { width: 1280, height: 800 }, leaves: seen.length, fingerprint: id, document },
      capture: await store.files.add(gzipSync(JSON.stringify(page)), 'json.gz'),
      listing: await store.files.add(Buffer.from(JSON.stringify([...files.keys()])), 'json'),
    },
  ])
  return id
}

it('stores a page without its credentials, and with its ordinary parameters', async () => {
  const workspace = await openAs(join(scratchFolder(), 'workspace'), 'labeller-a')
  const { record } = await workspace.addPage(await signedIn(), { source: URL })
  const stored = textUnder(workspace.folder)
  expect(stored).not.toContain('HUSH')
  expect(stored).toContain('<a href="/out?id=8"')
  expect(stored).toContain('<a href="/in"')
  expect(record).toMatchObject({ url: 'https://news.example/p?id=7', source: 'https://news.example/p?id=7' })
  const { files, document } = await workspace.readSnapshot(record.id)
  expect(files.has(/<iframe src="([^"]+)"/.exec(files.get(document).toString())[1])).toBe(true)
})

it('exports and merges a page that was stored with its credentials without them, and keeps its labels', async () => {
  const folder = scratchFolder()
  const [old, clean] = [
    await openAs(join(folder, 'old'), 'labeller-a'),
    await openAs(join(folder, 'new'), 'labeller-a'),
  ]
  const snapshot = await signedIn()
  const id = await storeAsCaptured(old, snapshot)
  await old.refresh()
  const { events } = await labelTag(old, id, 'main', 'content')
  await old.record(events.map((event) => ({ ...event, anchor: { ...event.anchor, quote: '/feed?token=HUSH' } })))
  expect(textUnder(old.folder)).toContain('HUSH')
  expect(await old.addPage(snapshot, { source: URL })).toMatchObject({ duplicate: true, record: { id } })

  const tools = { signal: new AbortController().signal, report() {}, capturer, ranker: await loadRanker() }
  for (const [format, { labels }] of Object.entries(EXPORT_FORMATS)) {
    if (labels === 'none') continue
    const out = join(folder, format)
    expect(await exportWorkspace(old, { format, out }, tools)).toMatchObject({ pages: 1, failures: [] })
    expect(textUnder(out), format).not.toContain('HUSH')
  }
  await mergeWorkspace(clean, old)
  expect(textUnder(clean.folder)).not.toContain('HUSH')
  expect(await spellLabels(clean, id)).toBe(await spellLabels(old, id))
  expect(await clean.readSnapshot(id)).toEqual(await old.readSnapshot(id))
})

it('keeps credentials out of an import’s report', async () => {
  const workspace = await openAs(join(scratchFolder(), 'workspace'), 'labeller-a')
  const failing = { snapshot: ({ address }) => Promise.reject(new Error(`${address} answered with status 404.`)) }
  const { problems } = await runImport(workspace, failing, { sources: [URL], retries: 0 })
  const url = 'https://news.example/p?id=7'
  expect(problems).toEqual([{ kind: 'failed', source: url, message: `${url} answered with status 404.` }])
})
