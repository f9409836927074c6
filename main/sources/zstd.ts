import { Decompress, ZstdErrorCode } from 'fzstd'
import { UserError } from '../../engine/errors.ts'
import { type ByteLimit, tooLarge } from './limits.ts'

const MAGIC = Buffer.from([0x28, 0xb5, 0x2f, 0xfd])
/** The `zstd` program's own limit. HTTP allows a sixteenth of it. */
const LARGEST_WINDOW = 2 ** 27
/** The library moves its whole window after each block, so tiny blocks could keep it busy for hours. */
const MOST_BYTES_MOVED = 2 ** 35

export const isZstd = (bytes: Buffer): boolean => bytes.subarray(0, 4).equals(MAGIC)

export function unpackZstd(packed: Buffer, limit: ByteLimit): Buffer {
  const blocks: Uint8Array[] = []
  let size = 0
  let moved = 0
  const stream = new Decompress((block) => {
    const window = (stream as unknown as { s?: { w?: Uint8Array } }).s?.w?.length ?? 0
    size += block.length
    moved += window
    if (size > limit.bytes) throw tooLarge(limit, 'Unpacked, it')
    if (window > LARGEST_WINDOW || moved > MOST_BYTES_MOVED)
      throw new UserError('Its zstd compression has too large a window to unpack.')
    blocks.push(block)
  })
  try {
    stream.push(packed, true)
  } catch (error) {
    if (error instanceof UserError) throw error
    const isCut = (error as { code?: number }).code === ZstdErrorCode.UnexpectedEOF
    throw new UserError(isCut ? 'The response is cut short.' : 'Its zstd compression is damaged.')
  }
  return Buffer.concat(blocks)
}
