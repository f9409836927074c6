import { isUtf8 } from 'node:buffer'
import { decodeBuffer } from 'encoding-sniffer'
import { UserError } from '../engine/errors.ts'
import { parseJson } from '../engine/json.ts'

/** The standard asks for 1,024 bytes, but browsers heed a later declaration and real pages rely on that. */
export const DECLARATION_BYTES = 32_768

/** Enough for a byte order mark. Further on, HTML within JSON or a table could pass for a declaration. */
export const MARK_BYTES = 3

/** Laxer than whatwg-mimetype, which misses `charset = gbk` and keeps the quotes of `charset='gbk'`. */
export function charsetOf(contentType: string): string | undefined {
  return /;\s*charset\s*=\s*["']?([^\s;"']+)/i.exec(contentType)?.[1]
}

/** Bytes that do not fit the encoding become U+FFFD. */
export function decodeText(bytes: Uint8Array, contentType = '', defaultEncoding = 'utf-8'): string {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength)
  const isMarkup = /^\s*</.test(buffer.toString('latin1', 0, 1024))
  return decodeBuffer(buffer, {
    defaultEncoding,
    transportLayerEncodingLabel: charsetOf(contentType),
    maxBytes: isMarkup ? DECLARATION_BYTES : MARK_BYTES,
  })
}

/** A user's file, which is refused rather than garbled. `subject` is how the message speaks of it. */
export function decodeFile(bytes: Uint8Array, subject = 'It'): string {
  const text = decodeText(bytes)
  const garbled = text.indexOf('\ufffd')
  if (garbled < 0 || isUtf8(bytes)) return text
  const line = text.slice(0, garbled).split('\n').length
  throw new UserError(`${subject} has letters that are not UTF-8, first in line ${line}. Save it as UTF-8.`)
}

export function decodeJson(bytes: Uint8Array, subject = 'It'): unknown {
  return parseJson(decodeFile(bytes, subject), subject)
}
