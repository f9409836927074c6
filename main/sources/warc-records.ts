import { UserError } from '../../engine/errors.ts'
import { type HeaderFields, MAX_HEADER_BYTES, parseHeaders, splitHeaders } from './headers.ts'

// Ours, since warcio ends a cut or damaged archive without an error, as if it were whole, and takes three times as long.

export interface WarcRecord {
  headers: HeaderFields
  /** Where it starts among the unpacked bytes. */
  position: number
  /** Of its block. */
  length: number
  /** The first `count` bytes of its block. Valid until the next record is asked for. */
  peek(count: number): Promise<Buffer>
}

/** A window on a stream of bytes, which holds only what was asked for. */
class ByteWindow {
  position = 0
  #held: Buffer = Buffer.alloc(0)

  constructor(private readonly chunks: AsyncIterator<Buffer>) {}

  /** At least `count` bytes, unless the stream ends first. */
  async fill(count: number): Promise<Buffer> {
    const pieces = [this.#held]
    for (let size = this.#held.length; size < count; ) {
      const { done, value } = await this.chunks.next()
      if (done) break
      pieces.push(value)
      size += value.length
    }
    if (pieces.length > 1) this.#held = pieces.length === 2 && !pieces[0].length ? pieces[1] : Buffer.concat(pieces)
    return this.#held
  }

  /** False if the stream ends first. */
  async skip(count: number): Promise<boolean> {
    for (let left = count; left > 0; ) {
      const step = Math.min(left, (await this.fill(1)).length)
      if (step === 0) return false
      this.#held = this.#held.subarray(step)
      this.position += step
      left -= step
    }
    return true
  }
}

function cutShort(): UserError {
  return new UserError('The archive is cut short: it ends within a record.')
}

/** False at the end of the stream. */
async function skipBlankLines(window: ByteWindow): Promise<boolean> {
  for (let bytes = await window.fill(1); bytes.length > 0; bytes = await window.fill(1)) {
    const start = bytes.findIndex((byte) => byte !== 10 && byte !== 13)
    await window.skip(start < 0 ? bytes.length : start)
    if (start >= 0) return true
  }
  return false
}

async function readHeaders(window: ByteWindow): Promise<HeaderFields> {
  const damaged = (): UserError => new UserError(`The archive is damaged: no record starts at byte ${window.position}.`)
  for (let wanted = 5; ; ) {
    const bytes = await window.fill(wanted)
    if (!'WARC/'.startsWith(bytes.toString('latin1', 0, 5))) throw damaged()
    const split = splitHeaders(bytes)
    if (split) {
      const headers = parseHeaders(split.head)
      if (!/^\d{1,15}$/.test(headers.get('content-length') ?? '')) throw damaged()
      await window.skip(bytes.length - split.body.length)
      return headers
    }
    if (bytes.length < wanted) throw cutShort()
    if (bytes.length > MAX_HEADER_BYTES) throw damaged()
    wanted = bytes.length + 1
  }
}

/** The records of a WARC file (ISO 28500). A block that nobody looks at is passed over without being held. */
export async function* warcRecords(chunks: AsyncIterable<Buffer>): AsyncGenerator<WarcRecord> {
  const iterator = chunks[Symbol.asyncIterator]()
  const window = new ByteWindow(iterator)
  try {
    while (await skipBlankLines(window)) {
      const { position } = window
      const headers = await readHeaders(window)
      const length = Number(headers.get('content-length'))
      const peek = async (count: number): Promise<Buffer> => {
        const wanted = Math.min(count, length)
        const bytes = await window.fill(wanted)
        if (bytes.length < wanted) throw cutShort()
        return bytes.subarray(0, wanted)
      }
      yield { headers, position, length, peek }
      if (!(await window.skip(length))) throw cutShort()
    }
  } finally {
    await iterator.return?.()
  }
}
