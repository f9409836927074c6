import { pipeline, Readable } from 'node:stream'
import { promisify } from 'node:util'
import { createGunzip, gunzip } from 'node:zlib'
import { Gunzip } from 'fflate'
import { errorCode } from '../system-error.ts'
import { type ByteLimit, checkUnpacking, tooLarge } from './limits.ts'

/** Bytes that can be read any number of times: a file, or an entry of a ZIP file. */
export interface Stored {
  open(): AsyncIterable<Buffer>
  gzipped: boolean
  /** What it takes on disk. */
  size: number
  /** What `open` gives from an offset on, if that can be reached without reading all before it. */
  openAt?(offset: number): AsyncIterable<Buffer>
}

export function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b
}

export function* slicesOf(bytes: Buffer): Generator<Buffer> {
  for (let at = 0; at < bytes.length; at += 2 ** 16) yield bytes.subarray(at, at + 2 ** 16)
}

/** Bytes that are not gzipped stay as they are. Unpacking stops at the limit. */
export async function unpackWhole(bytes: Buffer, limit: ByteLimit): Promise<Buffer> {
  if (!isGzip(bytes)) return bytes
  return promisify(gunzip)(bytes, { maxOutputLength: limit.bytes, chunkSize: 2 ** 18 }).catch((error) => {
    throw errorCode(error) === 'ERR_BUFFER_TOO_LARGE' ? tooLarge(limit, 'Unpacked, it') : error
  })
}

/** `size` is what the chunks take on disk, which is less than they hold if they were unpacked once already. */
export async function* inflate(
  chunks: AsyncIterable<Buffer>,
  size: number,
  create: typeof createGunzip,
): AsyncGenerator<Buffer> {
  const inflater = create({ chunkSize: 2 ** 16 })
  // A failure of either stream reaches the loop below.
  pipeline(Readable.from(chunks, { objectMode: false }), inflater, () => {})
  let unpacked = 0
  for await (const chunk of inflater as AsyncIterable<Buffer>) {
    unpacked += chunk.length
    checkUnpacking(Math.min(inflater.bytesWritten, size), unpacked)
    yield chunk
  }
}

export async function* unpack(stored: Stored): AsyncGenerator<Buffer> {
  yield* stored.gzipped ? inflate(stored.open(), stored.size, createGunzip) : stored.open()
}

/** Slower than `unpack`, but it tells where each gzip member starts, which zlib does not. */
export async function* unpackMembers(
  stored: Stored,
  onMember: (unpackedAt: number, storedAt: number) => void,
): AsyncGenerator<Buffer> {
  const ready: Buffer[] = []
  let read = 0
  let unpacked = 0
  const members = new Gunzip((bytes) => {
    unpacked += bytes.length
    ready.push(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length))
  })
  members.onmember = (storedAt) => onMember(unpacked, storedAt)
  onMember(0, 0)
  for await (const chunk of stored.open()) {
    members.push(chunk)
    read += chunk.length
    checkUnpacking(Math.min(read, stored.size), unpacked)
    yield* ready.splice(0)
  }
}
