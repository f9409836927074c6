import { randomUUID } from 'node:crypto'
import { rmSync } from 'node:fs'
import { MachineError, messageOf } from '../../engine/errors.ts'
import { atExit } from '../at-exit.ts'
import { removeFolder } from './retrying.ts'

/** Takes the last step with work that is finished. If that fails, the work stays under the lent name. */
type Keeping = (lastStep: () => Promise<void>) => Promise<void>

/** Lends a name beside `path`. Unfinished work under it is removed, however the work or the process ends. */
export async function withPartial(
  path: string,
  use: (partial: string, keeping: Keeping) => Promise<void>,
): Promise<void> {
  const partial = `${path}.${randomUUID().slice(0, 8)}.partial`
  // A process that is ending cannot wait, so Node's own retries must do.
  const forget = atExit(() => rmSync(partial, { recursive: true, force: true, maxRetries: 3 }))
  let isKept = false
  try {
    await use(partial, async (lastStep) => {
      isKept = true
      forget()
      await lastStep().catch((cause) => {
        throw new MachineError(`${messageOf(cause).replace(/\.?$/, '.')} The finished work is in ${partial}.`, {
          cause,
        })
      })
    })
  } catch (error) {
    // What stopped the work matters more than what it left.
    if (!isKept) await removeFolder(partial).catch(() => {})
    forget()
    throw error
  }
  await removeFolder(partial).finally(forget)
}
