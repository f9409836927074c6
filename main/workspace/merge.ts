import { readdir, readFile } from 'node:fs/promises'
import { join, parse } from 'node:path'
import { messageOf, UserError } from '../../engine/errors.ts'
import type { Edit, LogEvent } from '../../engine/labels/events.ts'
import { withoutCredentials } from '../../engine/page/credentials.ts'
import { namesOf, type Scheme } from '../../engine/scheme/scheme.ts'
import { count } from '../../engine/wording.ts'
import { unlessMissing, writeDurably } from '../disk/durable.ts'
import { hashOf } from '../hash.ts'
import { describeDamage } from './log-folder.ts'
import type { PageRecord } from './page-store.ts'
import type { Workspace } from './workspace.ts'

const LIST = new Intl.ListFormat('en-GB')

interface MergeOptions {
  /** Leaves removed pages behind, with all that was said of them. */
  withoutRemoved?: boolean
  signal?: AbortSignal
  onProgress?(done: number, total: number): void
}

export interface MergeReport {
  pages: number
  edits: number
  models: number
  /** The ids of the pages that the other's edits removed, and of those that they brought back. */
  removed: string[]
  restored: string[]
  /** The same in words, with those who made the edits. */
  summary: string
  /** What could not be brought over, and why. */
  problems: string[]
}

async function copyModels(into: Workspace, from: Workspace): Promise<number> {
  let copied = 0
  for (const entry of (await readdir(from.modelsFolder, { withFileTypes: true }).catch(unlessMissing)) ?? []) {
    if (!entry.isFile() || entry.name.endsWith('.partial')) continue
    const bytes = await readFile(join(from.modelsFolder, entry.name))
    const { name, ext } = parse(entry.name)
    for (const candidate of [entry.name, `${name}-${hashOf(bytes, 8)}${ext}`]) {
      const path = join(into.modelsFolder, candidate)
      const present = await readFile(path).catch(unlessMissing)
      if (present?.equals(bytes)) break
      if (present) continue
      await writeDurably(path, bytes)
      copied++
      break
    }
  }
  return copied
}

/** Version 0.1.0 quoted links that spell out an address with its credentials. */
function withCleanQuote(event: LogEvent): LogEvent {
  if (!('anchor' in event && event.anchor)) return event
  return { ...event, anchor: { ...event.anchor, quote: withoutCredentials(event.anchor.quote) } }
}

function without(edits: readonly Edit[], pages: Set<string>): Edit[] {
  return edits
    .map((edit) => ({
      ...edit,
      events: edit.events.filter((event) => !('page' in event && pages.has(event.page))).map(withCleanQuote),
    }))
    .filter(({ events }) => events.length)
}

const NAMED_PAGES = 3

/** Such as "Removed 2 pages: “Ferry” and “Buses”." */
function sentenceOn(verb: string, records: PageRecord[]): string[] {
  const names = records.slice(0, NAMED_PAGES).map(({ title, url, source }) => `“${title || url || source}”`)
  if (records.length > NAMED_PAGES) names.push(`${records.length - NAMED_PAGES} more`)
  return names.length ? [`${verb} ${count(records.length, 'page')}: ${LIST.format(names)}.`] : []
}

function schemeSentences(before: Scheme, after: Scheme): string[] {
  const names = (scheme: Scheme): string => LIST.format(namesOf(scheme).map((name) => `“${name}”`))
  return [
    ...(names(before) === names(after) ? [] : [`The categories are now ${names(after)}.`]),
    ...(before.sparse === after.sparse ? [] : [`The scheme is ${after.sparse ? 'now' : 'no longer'} sparse.`]),
  ]
}

/** Adds what another workspace has and this one lacks. The other is only read, and merging again adds nothing. */
export async function mergeWorkspace(
  into: Workspace,
  from: Workspace,
  options: MergeOptions = {},
): Promise<MergeReport> {
  if (from.folder === into.folder)
    throw new UserError('A workspace cannot be merged with itself. Choose the other copy.')
  await into.refresh()
  const { scheme } = into
  const wasRemoved = new Map([...into.store.records.keys()].map((id) => [id, into.history.isRemoved(id)]))
  const problems = from.damage.map(describeDamage)
  const missing = [...from.store.records.values()].filter(({ id }) => !into.store.records.has(id))
  const left = new Set(missing.map(({ id }) => id).filter((id) => options.withoutRemoved && from.history.isRemoved(id)))
  const wanted = missing.filter(({ id }) => !left.has(id))
  let pages = 0
  for (const [index, record] of wanted.entries()) {
    options.signal?.throwIfAborted()
    options.onProgress?.(index, wanted.length)
    try {
      await into.store.copy(from.store, record)
      pages++
    } catch (error) {
      // A failure to save has the disk's error as its cause, and would only repeat on every page.
      if (!(error instanceof UserError) || error.cause) throw error
      problems.push(`${record.title || record.source}: ${messageOf(error)}`)
    }
  }
  const unknown = from.history.edits.filter((edit) => into.history.lacks(edit))
  const edits = await into.adopt(without(unknown, left))
  const predictions = await into.predictions.copy(from.predictions, (id) => !left.has(id))
  await into.refresh()
  const labellers = [...new Set(edits.map((edit) => into.history.authorOf(edit).name))]
  const added = { pages, edits: edits.length, models: await copyModels(into, from) }
  const parts = Object.entries(added)
    .filter(([, amount]) => amount)
    .map(
      ([noun, amount]) =>
        `${count(amount, noun.slice(0, -1))}${noun === 'edits' ? ` (by ${labellers.join(', ')})` : ''}`,
    )
  const turned = (removed: boolean): string[] =>
    [...into.store.records.keys()].filter(
      (id) => into.history.isRemoved(id) === removed && (wasRemoved.get(id) ?? false) !== removed,
    )
  const [removed, restored] = [turned(true), turned(false)]
  const summary = [
    ...(parts.length ? [`Added ${LIST.format(parts)}.`] : []),
    ...(predictions ? [`Updated the outside predictions for ${count(predictions, 'page')}.`] : []),
    ...(parts.length || predictions ? [] : ['There was nothing new.']),
    ...schemeSentences(scheme, into.scheme),
    ...sentenceOn(
      'Removed',
      removed.map((id) => into.page(id)),
    ),
    ...sentenceOn(
      'Restored',
      restored.map((id) => into.page(id)),
    ),
  ].join(' ')
  return { ...added, removed, restored, summary, problems }
}
