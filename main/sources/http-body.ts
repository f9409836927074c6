import { brotliDecompressSync, inflateRawSync, unzipSync } from 'node:zlib'
import { UserError } from '../../engine/errors.ts'
import { errorCode } from '../system-error.ts'
import type { HeaderFields } from './headers.ts'
import { type ByteLimit, tooLarge } from './limits.ts'
import { isGzip } from './unpack.ts'
import { isZstd, unpackZstd } from './zstd.ts'

/** Some recorders miscount the line breaks that end a record. */
const LENGTH_SLACK = 4

function cutShort(): UserError {
  return new UserError('The response is cut short.')
}

/** Undefined if the body is not in chunks after all. */
function joinChunks(body: Buffer): Buffer | undefined {
  const joined = Buffer.allocUnsafe(body.length)
  let size = 0
  for (let at = 0; at < body.length; ) {
    const line = /^(?:\r?\n)?([\da-f]{1,8})[ \t]*(?:;[^\n]*)?\r?\n/i.exec(body.toString('latin1', at, at + 100))
    if (!line && at === 0) return undefined
    const length = line ? Number.parseInt(line[1], 16) : 0
    if (!line || length === 0) break
    at += line[0].length
    if (at + length > body.length) throw cutShort()
    size += body.copy(joined, size, at, at + length)
    at += length
  }
  return joined.subarray(0, size)
}

function decompress(body: Buffer, encoding: string, maxOutputLength: number): Buffer {
  const options = { maxOutputLength }
  if (encoding === 'br') return brotliDecompressSync(body, options)
  if (isGzip(body) || (encoding === 'deflate' && body[0] === 0x78)) return unzipSync(body, options)
  return encoding === 'deflate' ? inflateRawSync(body, options) : body
}

/** The content of a recorded HTTP response. Many recorders undo its encodings but keep the headers that name them. */
export function decodeHttpBody(recorded: Buffer, headers: HeaderFields, limit: ByteLimit): Buffer {
  const body = (/chunked/i.test(headers.get('transfer-encoding') ?? '') && joinChunks(recorded)) || recorded
  const encoding = headers.get('content-encoding')?.toLowerCase()
  if (!encoding) {
    const announced = headers.has('transfer-encoding') ? 0 : Number(headers.get('content-length'))
    if (body.length + LENGTH_SLACK < announced) throw cutShort()
    return body
  }
  if (isZstd(body)) return unpackZstd(body, limit)
  try {
    return decompress(body, encoding, limit.bytes)
  } catch (error) {
    if (errorCode(error) === 'ERR_BUFFER_TOO_LARGE') throw tooLarge(limit, 'Unpacked, it')
    if (isGzip(body)) throw errorCode(error) === 'Z_BUF_ERROR' ? cutShort() : error
    return body
  }
}
