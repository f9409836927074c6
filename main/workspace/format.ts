import { readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import { UserError } from '../../engine/errors.ts'
import { categoriesOf } from '../../engine/labels/edit-outline.ts'
import { type Edit, isSchemeEvent } from '../../engine/labels/events.ts'
import { ROLES } from '../../engine/scheme/paper-scheme.ts'
import { unlessMissing, writeDurably } from '../disk/durable.ts'
import { readVersioned } from '../disk/versioned.ts'
import { errorCode } from '../system-error.ts'

const FORMAT = 'pagewalk-workspace'

/** Version 2 added schemes, "Leave out" and carried labels. A workspace stays at 1 until it uses them. */
const NEWEST = 2

const MANIFEST = 'workspace.json'

/** The same bytes in every workspace, so that any two merge in git. */
const GIT_FILES = {
  '.gitattributes': '* -text\n*.jsonl merge=union\nfiles/** binary\n',
  '.gitignore': '*.partial\n',
}

async function versionOf(folder: string): Promise<number | undefined> {
  const schema = z.object({ format: z.literal(FORMAT), version: z.literal([1, NEWEST]) })
  try {
    return (await readVersioned(join(folder, MANIFEST), NEWEST, schema))?.version
  } catch (error) {
    throw errorCode(error) === 'ENOTDIR' ? new UserError(`${folder} is a file, and a workspace is a folder.`) : error
  }
}

function writeVersion(folder: string, version: number): Promise<void> {
  return writeDurably(join(folder, MANIFEST), `${JSON.stringify({ format: FORMAT, version }, null, 2)}\n`)
}

export async function isWorkspace(folder: string): Promise<boolean> {
  return (await versionOf(folder)) !== undefined
}

const fitsVersion1 = (edit: Edit): boolean =>
  !edit.events.some((event) => isSchemeEvent(event) || 'by' in event) &&
  categoriesOf(edit).every((id) => ROLES.some((role) => role === id))

/** Call it before saving edits, so that a program which would pass them over refuses the workspace instead. */
export async function raiseFormatFor(folder: string, edits: readonly Edit[]): Promise<void> {
  if (!edits.every(fitsVersion1) && (await versionOf(folder)) === 1) await writeVersion(folder, NEWEST)
}

export async function createFormat(folder: string): Promise<void> {
  const names = (await readdir(folder).catch(unlessMissing)) ?? []
  const harmless = /^\.|^workspace\.json|^(readme|licen[cs]e)\b|^(thumbs\.db|desktop\.ini)$/i
  if (names.some((name) => !harmless.test(name))) {
    throw new UserError(`${folder} holds other files. Choose an empty or new folder for a workspace.`)
  }
  for (const [name, text] of Object.entries(GIT_FILES)) {
    const present = (await readFile(join(folder, name), 'utf8').catch(unlessMissing)) ?? ''
    if (!present.includes(text)) await writeDurably(join(folder, name), present ? `${present}\n${text}` : text)
  }
  await writeVersion(folder, 1)
}
