import * as fs from 'node:fs/promises'
import { retryifyAsync } from 'stubborn-utils'
import { MachineError } from '../../engine/errors.ts'
import { errorCode } from '../system-error.ts'

const RETRY_MILLISECONDS = 10_000

/** On Windows a virus scanner or an indexer holds a new file for a moment, which the system calls a lack of rights. */
const HELD = ['EBUSY', 'EPERM', ...(process.platform === 'win32' ? ['EACCES'] : [])]

const failsWith = (codes: string[]) => (error: unknown) => codes.includes(errorCode(error) ?? '')

function retrying(codes: string[], change: () => Promise<void>): Promise<void> {
  return retryifyAsync(change, { isRetriable: failsWith(codes) })({ timeout: RETRY_MILLISECONDS })()
}

/** Node's, but it waits for a program that holds either name. Graceful-fs would give up where `to` exists. */
export async function rename(from: string, to: string): Promise<void> {
  try {
    await retrying(HELD, () => fs.rename(from, to))
  } catch (cause) {
    if (!failsWith(HELD)(cause)) throw cause
    const advice = 'Another program, such as a viewer or a virus scanner, may have it open.'
    throw new MachineError(`Could not save ${to}. ${advice}`, { cause })
  }
}

/** A file that is not there counts as removed. */
export function removeFile(path: string): Promise<void> {
  return retrying(HELD, () => fs.rm(path, { force: true }))
}

/** With all that it holds, and that a program which is ending still writes there. */
export function removeFolder(path: string): Promise<void> {
  return retrying([...HELD, 'ENOTEMPTY'], () => fs.rm(path, { recursive: true, force: true }))
}

export function removeEmptyFolder(path: string): Promise<void> {
  return retrying(HELD, () => fs.rmdir(path))
}
