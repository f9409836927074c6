import { promisify } from 'node:util'
import { gunzip, gzip } from 'node:zlib'
import { decode, encode } from 'cbor-x'
import { z } from 'zod'
import { UserError } from '../../engine/errors.ts'
import { PAGE_LIMITS } from '../../engine/page/limits.ts'
import type { Page, Snapshot } from '../../engine/page/page.ts'
import { hashOf } from '../hash.ts'
import { FILE_NAME } from './file-store.ts'
import { isTree } from './page-store.ts'

// A capture as one text, to travel beside its portable copy. Captured anew from that, a page would get another id.

const FILE_INSIDE = /data:([^,;]{1,100})(?:;charset=utf-8)?;base64,([\w+/=]+)/g

const bytesSchema = z.custom<Uint8Array>((value) => value instanceof Uint8Array)
const packedSchema = z.object({
  version: z.literal(1),
  page: z.string(),
  document: z.string(),
  thumbnail: bytesSchema.optional(),
  /** Without the bytes that the portable copy has. */
  files: z.array(z.tuple([z.string().regex(FILE_NAME), bytesSchema.nullable()])),
})

const hashIn = (name: string): string => name.split('.')[0]

/** By their hash. */
function filesInside(text: string, found = new Map<string, Uint8Array>()): Map<string, Uint8Array> {
  for (const [, type, base64] of text.matchAll(FILE_INSIDE)) {
    const bytes = Buffer.from(base64, 'base64')
    found.set(hashOf(bytes), bytes)
    if (type === 'text/css') filesInside(bytes.toString(), found)
  }
  return found
}

export async function packCapture({ page, document, thumbnail, files }: Snapshot, portable: string): Promise<string> {
  const inside = filesInside(portable)
  const packed: z.infer<typeof packedSchema> = {
    version: 1,
    page: JSON.stringify(page),
    document,
    thumbnail,
    files: [...files].map(([name, bytes]) => [name, inside.has(hashIn(name)) ? null : bytes]),
  }
  return (await promisify(gzip)(encode(packed))).toString('base64')
}

export async function unpackCapture(text: string, portable: string): Promise<Snapshot> {
  try {
    const cbor = await promisify(gunzip)(Buffer.from(text, 'base64'), { maxOutputLength: PAGE_LIMITS.resourceBytes })
    const packed = packedSchema.parse(decode(cbor))
    const inside = filesInside(portable)
    const files = new Map<string, Uint8Array>()
    for (const [name, given] of packed.files) {
      const bytes = given ?? inside.get(hashIn(name))
      // Other pages share the stored file of this name.
      if (!bytes || hashOf(bytes) !== hashIn(name)) throw new Error(name)
      files.set(name, bytes)
    }
    const page: Page = JSON.parse(packed.page)
    if (!isTree(page) || !files.has(packed.document)) throw new Error(packed.document)
    return { page, document: packed.document, thumbnail: packed.thumbnail, files }
  } catch {
    throw new UserError('its meta.capture is damaged or does not fit its HTML. Take it out to import the HTML alone')
  }
}
