import { stat } from 'node:fs/promises'
import { basename } from 'node:path'
import { messageOf, UserError } from '../../engine/errors.ts'
import type { Provenance } from '../../engine/formats/exported-page.ts'
import { editsFor, type IncomingItem, type IncomingLabel } from '../../engine/formats/incoming.ts'
import type { Labeller } from '../../engine/labels/events.ts'
import { withoutCredentials } from '../../engine/page/credentials.ts'
import type { Page } from '../../engine/page/page.ts'
import { capitalised } from '../../engine/wording.ts'
import { hashOf } from '../hash.ts'
import { resourceKey, webAddress } from '../sources/addresses.ts'
import type { InputFile } from '../sources/input-file.ts'
import { HOW_TO_RESTORE, type ImportRun } from './import-run.ts'
import { readLabelFile } from './label-file.ts'
import { portablePage } from './portable-page.ts'

interface Found {
  id: string
  page: Page
  labels: IncomingLabel[]
}

/** Finds the page that an item speaks of: by its id, else by the HTML that it brings, else by its address. */
function pageFinder(run: ImportRun, source: string): (item: IncomingItem) => Promise<string> {
  const { workspace } = run
  const byUrl = new Map<string, string[]>()
  for (const { id, url } of workspace.pages())
    byUrl.set(resourceKey(url), [...(byUrl.get(resourceKey(url)) ?? []).slice(-1), id])
  const isInUse = (id: string): boolean => workspace.store.records.has(id) && !workspace.history.isRemoved(id)
  const wasRemoved = new UserError(`its page was removed from the workspace. ${HOW_TO_RESTORE}`)
  return async ({ page: { id = '', url: given = '', html } }) => {
    if (isInUse(id)) return id
    const url = withoutCredentials(given)
    const ids = (url && byUrl.get(resourceKey(url))) || []
    if (workspace.history.isRemoved(id) && (html || !ids.length)) throw wasRemoved
    if (html) {
      const snapshot = await run.capturer.snapshot({ saved: portablePage(html, webAddress(url) ?? '') })
      const { record, duplicate } = await workspace.addPage(snapshot, { source, keepRemoved: true })
      if (!isInUse(record.id)) throw wasRemoved
      run.found(record.id, !duplicate)
      return record.id
    }
    if (ids.length > 1)
      throw new UserError(`the workspace has several captures of ${url}, and the file names none of them`)
    if (ids.length === 0)
      throw new UserError(`the workspace does not have the page ${url || id}; import the page first`)
    return ids[0]
  }
}

/** Brings in a file's labels, and lists those that find no place. `labeller` gave those for which it names nobody. */
export async function importLabels(run: ImportRun, file: InputFile, labeller: Labeller | undefined): Promise<void> {
  const { workspace, result } = run
  const source = basename(file.path)
  const time = (await stat(file.path)).mtime.toISOString()
  const defaults: Provenance = {
    labeller: labeller?.name ?? source.slice(0, 200),
    kind: labeller?.kind ?? 'person',
    origin: 'imported',
    via: source,
    time,
  }
  const findPage = pageFinder(run, source)
  const unresolved = (what: string, why: string): void =>
    run.problem('unresolved', `${source}, ${what}`, `${capitalised(why)}${why.endsWith('.') ? '' : '.'}`)

  // A page's labels are saved together, so that a narrow one is not painted over by a wide one that follows it.
  const labelsByPage = new Map<string, IncomingLabel[]>()
  let current: Found | undefined
  try {
    for await (const item of readLabelFile(file)) {
      run.signal.throwIfAborted()
      if ('why' in item) {
        unresolved(item.what, item.why)
        continue
      }
      run.progress(`${source}, ${item.name}`)
      try {
        const id = await findPage(item)
        if (current?.id !== id) current = { id, page: await workspace.readPage(id), labels: labelsByPage.get(id) ?? [] }
        labelsByPage.set(id, current.labels)
        for (const label of item.resolve(current.page, id === item.page.id)) {
          if ('why' in label) unresolved(`${item.name}, ${label.what}`, label.why)
          else current.labels.push(label)
        }
      } catch (error) {
        if (!(error instanceof UserError) || error.cause) throw error
        unresolved(item.name, messageOf(error))
      }
    }
  } finally {
    // What was read before damage or a cancel is kept.
    for (const [id, labels] of labelsByPage) {
      const { edits, outdated } = editsFor(id, await workspace.readPage(id), workspace.eventsOn(id), labels, defaults)
      if (outdated)
        run.problem(
          'note',
          `${source}, ${workspace.page(id).title || id}`,
          'Some of its labels were changed here since, and the newer ones stay.',
        )
      const fresh = await workspace.adopt(edits.map((edit) => ({ id: hashOf(JSON.stringify(edit), 16), ...edit })))
      for (const { events } of fresh) result.labels += events.length
    }
  }
}
