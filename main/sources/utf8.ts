import { getEncoding } from 'encoding-sniffer/sniffer'
import { UserError } from '../../engine/errors.ts'
import { MARK_BYTES } from '../decoding.ts'
import { errorCode } from '../system-error.ts'
import type { InputFile } from './input-file.ts'
import { unpack } from './unpack.ts'

/** As `decodeFile`, for a file of any size. */
export async function* asUtf8(file: InputFile): AsyncGenerator<Buffer> {
  const encoding = getEncoding(file.head, { defaultEncoding: 'utf-8', maxBytes: MARK_BYTES })
  const decoder = new TextDecoder(encoding, { fatal: true })
  try {
    for await (const chunk of unpack(file)) yield Buffer.from(decoder.decode(chunk, { stream: true }))
  } catch (error) {
    if (errorCode(error) !== 'ERR_ENCODING_INVALID_ENCODED_DATA') throw error
    throw new UserError('It has letters that are not UTF-8. Save it as UTF-8.')
  }
}
