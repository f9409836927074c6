import { mkdir } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { z } from 'zod'
import { writeDurably } from '../disk/durable.ts'
import { removeFile } from '../disk/retrying.ts'
import { readVersioned } from '../disk/versioned.ts'
import { userFolder } from '../paths.ts'

const VERSION = 1
const servingSchema = z.object({ audience: z.enum(['this-machine', 'network']), port: z.int().min(1).max(65_535) })

/** The terms on which the window serves, kept from one launch to the next. */
export type Serving = z.infer<typeof servingSchema>

const file = (): string => join(userFolder(), 'proxy', 'serving.json')

/** A file that cannot be read leaves serving off, which is the safe side. */
export function lastServing(): Promise<Serving | undefined> {
  return readVersioned(file(), VERSION, servingSchema).catch(() => undefined)
}

export async function rememberServing(serving: Serving | undefined): Promise<void> {
  if (!serving) return removeFile(file())
  await mkdir(dirname(file()), { recursive: true, mode: 0o700 })
  await writeDurably(file(), `${JSON.stringify({ version: VERSION, ...serving })}\n`)
}
