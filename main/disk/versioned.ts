import { readFile } from 'node:fs/promises'
import { z } from 'zod'
import { UserError } from '../../engine/errors.ts'
import { decodeJson } from '../decoding.ts'
import { unlessMissing } from './durable.ts'

/** Reads one of our small JSON files, and refuses it if it is damaged or newer than `version`. */
export async function readVersioned<Value>(
  path: string,
  version: number,
  schema: z.ZodType<Value>,
): Promise<Value | undefined> {
  const bytes = await readFile(path).catch(unlessMissing)
  if (!bytes) return undefined
  const json = decodeJson(bytes, `${path} is damaged. It`) as { version?: unknown } | null
  if (Number(json?.version) > version) {
    throw new UserError(
      `${path} comes from a newer version of Pagewalk. Update Pagewalk to open it; nothing was changed.`,
    )
  }
  const { data, error } = schema.safeParse(json)
  if (error) throw new UserError(`${path} is damaged. ${z.prettifyError(error)}`)
  return data
}
