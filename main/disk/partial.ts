import { randomUUID } from 'node:crypto'
import { rmSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { atExit } from '../at-exit.ts'

const WHOLLY = { recursive: true, force: true, maxRetries: 3 }

/** Lends a name beside `path`. What is left under it is removed, however the work or the process ends. */
export async function withPartial(path: string, use: (partial: string) => Promise<void>): Promise<void> {
  const partial = `${path}.${randomUUID().slice(0, 8)}.partial`
  const forget = atExit(() => rmSync(partial, WHOLLY))
  try {
    await use(partial)
  } finally {
    await rm(partial, WHOLLY).finally(forget)
  }
}
