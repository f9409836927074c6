import { readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import { UserError } from '../../engine/errors.ts'
import { unlessMissing, writeDurably } from '../disk/durable.ts'
import { removeFile } from '../disk/retrying.ts'
import { readVersioned } from '../disk/versioned.ts'
import { hasText, type IssueSection } from './issue.ts'
import { LAST_ISSUE_FILE, type LastIssue, readLastIssue, writeLastIssue } from './last-issue.ts'

const VERSION = 1
const RECORD_FILE = '.pagewalk-reading.json'

const recordSchema = z.object({
  version: z.literal(VERSION),
  format: z.string(),
  /** By section. The next export removes only files that are listed here. */
  files: z.record(z.string(), z.array(z.string().regex(/^\w[\w.-]*$/))),
  /** When each feed entry first and last appeared, by its id. */
  dates: z.record(z.string(), z.tuple([z.iso.datetime(), z.iso.datetime()])),
})

export type ExportRecord = z.infer<typeof recordSchema>
export type Files = Map<string, string | Uint8Array>

/** What the last export to this folder wrote. Refuses a folder that holds anything else. */
export async function readExportRecord(folder: string, format: string): Promise<ExportRecord> {
  const record = await readVersioned(join(folder, RECORD_FILE), VERSION, recordSchema)
  if (record?.format === format) return record
  const present = (await readdir(folder).catch(unlessMissing)) ?? []
  if (record || present.some((name) => !name.startsWith('.'))) {
    throw new UserError(
      `${folder} holds other files. Name a new folder, or one that holds an earlier export of this kind.`,
    )
  }
  return { version: VERSION, format, files: {}, dates: {} }
}

export function lastIssueInFolder(folder: string): Promise<LastIssue> {
  return readLastIssue((name) => readFile(join(folder, name)).catch(unlessMissing))
}

/** Writes each section's files and then the index. A section that failed keeps what it had, if it had anything. */
export async function writeExport(
  folder: string,
  old: ExportRecord,
  sections: [IssueSection, Files][],
  index: Files,
): Promise<void> {
  const files: ExportRecord['files'] = { index: [...index.keys()] }
  const fresh = sections.filter(([{ id, failed }]) => !(failed && old.files[id]))
  for (const [{ id }] of sections) files[id] = old.files[id]
  for (const [{ id }, written] of fresh) files[id] = [...written.keys()]
  const record = (listed: ExportRecord['files']): Promise<void> =>
    writeDurably(join(folder, RECORD_FILE), JSON.stringify({ ...old, files: listed }))

  // The folder is marked as ours first, so that an export that was cut short can be run again.
  await record(old.files)
  for (const written of [...fresh.map(([, written]) => written), index]) {
    for (const [name, content] of written) await writeDurably(join(folder, name), content)
  }
  // Of files that an older Pagewalk wrote and that are being kept, nothing is known.
  const known = sections.filter((pair) => fresh.includes(pair) || hasText(pair[0])).map(([section]) => section)
  if (sections.length > 0) await writeDurably(join(folder, LAST_ISSUE_FILE), writeLastIssue(known, new Date()))
  const kept = new Set(Object.values(files).flat())
  for (const name of Object.values(old.files).flat()) if (!kept.has(name)) await removeFile(join(folder, name))
  await record(files)
}
