import { pipeline, Readable } from 'node:stream'
import { DecodeStream } from 'encoding-sniffer'
import type { InputFile } from './input-file.ts'
import { unpack } from './unpack.ts'

/** Enough for a byte order mark. Further on, the HTML in a task could pass for a declaration. */
const MARK_BYTES = 3

export async function* asUtf8(file: InputFile): AsyncGenerator<Buffer> {
  const decoder = new DecodeStream({ defaultEncoding: 'utf-8', maxBytes: MARK_BYTES })
  pipeline(Readable.from(unpack(file)), decoder, () => {})
  for await (const text of decoder) yield Buffer.from(text)
}
