import { stat } from 'node:fs/promises'
import { basename } from 'node:path'
import { messageOf, UserError } from '../../engine/errors.ts'
import type { IncomingItem, IncomingLabel } from '../../engine/formats/incoming.ts'
import { withoutCredentials } from '../../engine/page/credentials.ts'
import type { Page } from '../../engine/page/page.ts'
import { resourceKey, webAddress } from '../sources/addresses.ts'
import type { InputFile } from '../sources/input-file.ts'
import { unpackCapture } from '../workspace/packed-capture.ts'
import { HOW_TO_RESTORE, type ImportRun } from './import-run.ts'
import { readLabelFile } from './label-file.ts'
import type { LabelIntake } from './label-intake.ts'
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
  return async ({ page: { id = '', url: given = '', html, capture } }) => {
    if (isInUse(id)) return id
    const url = withoutCredentials(given)
    const ids = (url && byUrl.get(resourceKey(url))) || []
    if (workspace.history.isRemoved(id) && (html || !ids.length)) throw wasRemoved
    if (html) {
      const snapshot = capture
        ? await unpackCapture(capture, html)
        : await run.capturer.snapshot({ saved: portablePage(html, webAddress(url) ?? '') })
      const { record, duplicate } = await workspace.addPage(snapshot, {
        source,
        keepRemoved: true,
        keepDuplicate: Boolean(capture),
      })
      if (!isInUse(record.id)) throw wasRemoved
      run.found(record.id, !duplicate)
      return record.id
    }
    if (ids.length > 1)
      throw new UserError(`the workspace has several captures of ${url}, and the file names none of them`)
    if (ids.length === 0)
      throw new UserError(
        `the workspace does not have the page ${url || id}; import the page first, or a study that holds it`,
      )
    return ids[0]
  }
}

/** Brings in a file's labels, and lists those that find no place. */
export async function importLabels(run: ImportRun, file: InputFile, intake: LabelIntake): Promise<void> {
  const { workspace } = run
  const source = basename(file.path)
  const defaults = intake.defaultsFor(source, (await stat(file.path)).mtime)
  const findPage = pageFinder(run, source)
  const labelsByPage = new Map<string, IncomingLabel[]>()
  // A format may have an entry for each label, and their page is missing only once.
  const reported = new Set<string>()
  let current: Found | undefined
  try {
    for await (const item of readLabelFile(file, workspace.scheme)) {
      run.signal.throwIfAborted()
      if ('why' in item) {
        intake.unresolved(`${source}, ${item.what}`, item.why)
        continue
      }
      const name = `${source}, ${item.name}`
      run.progress(name)
      try {
        const id = await findPage(item)
        if (current?.id !== id) current = { id, page: await workspace.readPage(id), labels: labelsByPage.get(id) ?? [] }
        labelsByPage.set(id, current.labels)
        const target = { id, page: current.page, exact: id === item.page.id }
        for (const label of await intake.resolve({ ...item, name }, target, defaults)) current.labels.push(label)
      } catch (error) {
        if (!(error instanceof UserError) || error.cause) throw error
        const why = messageOf(error)
        const key = JSON.stringify([item.page.id || item.page.url || name, why])
        if (!reported.has(key)) intake.unresolved(name, why)
        reported.add(key)
      }
    }
  } finally {
    // What was read before damage or a cancel is kept.
    for (const [id, labels] of labelsByPage) await intake.save(id, labels, defaults)
  }
}
