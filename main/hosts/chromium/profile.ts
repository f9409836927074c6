import { existsSync, mkdirSync, mkdtempSync, readlinkSync, rmSync } from 'node:fs'
import { homedir, tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { removeFolder } from '../../disk/retrying.ts'
import { userFolder } from '../../paths.ts'
import { savingError } from '../../system-error.ts'
import { isSnap } from './find.ts'

/** The snap may write under no hidden folder of the home, and has a temporary folder of its own that we cannot clear. */
const snapFolder = (): string => join(homedir(), 'snap', 'chromium', 'common')

/** The profile in which the window keeps its theme, pane sizes and caches. */
export function windowProfile(program: string): string {
  return isSnap(program) ? join(snapFolder(), 'pagewalk-window') : join(userFolder(), 'window')
}

export function temporaryProfile(program: string): string {
  const folder = isSnap(program) ? snapFolder() : tmpdir()
  try {
    if (folder !== tmpdir()) mkdirSync(folder, { recursive: true })
    return mkdtempSync(join(folder, 'pagewalk-browser-'))
  } catch (error) {
    throw savingError(folder, error)
  }
}

/** A browser that is killed leaves the folder of its socket behind, beside the profile. */
function foldersOf(profile: string): string[] {
  const socket = join(profile, 'SingletonSocket')
  const folder = existsSync(socket) ? dirname(readlinkSync(socket)) : ''
  return dirname(folder) === dirname(profile) ? [folder, profile] : [profile]
}

/** What cannot be removed is left to the system, which clears its temporary folder. */
export async function removeProfile(profile: string): Promise<void> {
  await Promise.allSettled(foldersOf(profile).map(removeFolder))
}

/** The same for a process that is ending, and cannot wait. */
export function removeProfileNow(profile: string): void {
  try {
    for (const folder of foldersOf(profile)) rmSync(folder, { recursive: true, force: true, maxRetries: 3 })
  } catch {
    // As above.
  }
}
