import { createReadStream } from 'node:fs'
import { open, readFile, stat } from 'node:fs/promises'
import { constants, gunzipSync } from 'node:zlib'
import { messageOf, UserError } from '../../engine/errors.ts'
import { errorCode } from '../system-error.ts'
import { type ByteLimit, tooLarge } from './limits.ts'
import { isGzip, type Stored, unpackWhole } from './unpack.ts'

export interface InputFile extends Stored {
  path: string
  /** Its first bytes, unpacked. */
  head: Buffer
  range(start: number, end: number): AsyncIterable<Buffer>
}

const HEAD_BYTES = 8192

const FILE_ERRORS: Record<string, string> = {
  ENOENT: 'There is no such file or folder.',
  ENOTDIR: 'There is no such file or folder.',
  EACCES: 'You have no permission to read it.',
  Z_BUF_ERROR: 'The compressed data is cut short.',
  Z_DATA_ERROR: 'The compressed data is damaged.',
}

export function readingError(error: unknown): string {
  return FILE_ERRORS[errorCode(error) ?? ''] ?? messageOf(error)
}

/** The stream is made once it is read, since one that fails before anyone listens would end the process. */
async function* chunksOf(
  path: string,
  options: { start?: number; end?: number; signal?: AbortSignal },
): AsyncGenerator<Buffer> {
  options.signal?.throwIfAborted()
  yield* createReadStream(path, options)
}

/** `signal` ends whatever is being streamed from the file. */
export async function peekFile(path: string, signal?: AbortSignal): Promise<InputFile> {
  const facts = await stat(path)
  if (!facts.isFile()) throw new UserError('This is not an ordinary file.')
  const handle = await open(path)
  try {
    const { buffer, bytesRead } = await handle.read(Buffer.allocUnsafe(HEAD_BYTES), 0, HEAD_BYTES, 0)
    const first = buffer.subarray(0, bytesRead)
    const gzipped = isGzip(first)
    const head = gzipped ? gunzipSync(first.subarray(0, 2048), { finishFlush: constants.Z_SYNC_FLUSH }) : first
    return {
      path,
      head: head.subarray(0, HEAD_BYTES),
      gzipped,
      size: facts.size,
      open: () => chunksOf(path, { signal }),
      openAt: (start) => chunksOf(path, { start, signal }),
      range: (start, end) => chunksOf(path, { start, end: end - 1, signal }),
    }
  } finally {
    await handle.close()
  }
}

/** The whole file, unpacked. Unpacking stops at the limit. */
export async function readWhole({ path, size }: InputFile, limit: ByteLimit): Promise<Buffer> {
  if (size > limit.bytes) throw tooLarge(limit)
  return unpackWhole(await readFile(path), limit)
}
