import { getSystemErrorMap } from 'node:util'
import { MachineError, messageOf } from '../engine/errors.ts'

const REASONS: Record<string, string> = {
  ENOSPC: 'the disk is full. Free some space and try again',
  EDQUOT: 'your disk quota is used up. Free some space and try again',
  EFBIG: 'the disk takes no larger file. Move the folder to another disk',
  EROFS: 'the disk is read-only. Work on a copy of the folder',
  EACCES: 'the folder is read-only. Allow writing to it, or work on a copy',
  EPERM: 'the folder is read-only. Allow writing to it, or work on a copy',
}

/** A refusal by the operating system, such as a full disk. */
export function isSystemError(error: unknown): error is Error {
  return error instanceof Error && 'syscall' in error
}

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code
}

/** Such as “connection refused”, since a code such as ECONNREFUSED means nothing to a reader. */
export function inWords(error: unknown): string {
  const { errno, code } = error as NodeJS.ErrnoException
  const known = [...getSystemErrorMap()].find(([number, [name]]) => number === errno || name === code)
  return known?.[1][1] ?? messageOf(error)
}

/** Says where and why, if the disk refused what was being saved. Any other error stays as it is. */
export function savingError(place: string, error: unknown): unknown {
  const reason = REASONS[errorCode(error) ?? '']
  return reason ? new MachineError(`Could not save to ${place}: ${reason}.`, { cause: error }) : error
}

/** Does `write`, and fails with a `savingError`. */
export async function savingTo<T>(place: string, write: () => Promise<T>): Promise<T> {
  try {
    return await write()
  } catch (error) {
    throw savingError(place, error)
  }
}
