import { UserError } from '../../engine/errors.ts'
import { MAX_PARTS, tooManyParts } from './limits.ts'

// Ours, since bplist-parser copies an object for each reference to it, so a file of 130 bytes takes it seconds.

const TRAILER_BYTES = 32
const KINDS = { data: 4, ascii: 5, utf16: 6, array: 10, dictionary: 13 } as const
const MAX_TEXT = 2 ** 16

function damaged(): UserError {
  return new UserError('This webarchive is damaged or cut short.')
}

/**
 * Apple's binary property list. Objects are known by their number and read only when asked for, so one that
 * refers to itself costs nothing. Each reader gives an empty value for an object that is absent or of another kind.
 */
export class BinaryPlist {
  readonly top: number
  readonly #offsetBytes: number
  readonly #referenceBytes: number
  readonly #offsetTable: number

  constructor(private readonly bytes: Buffer) {
    const trailer = bytes.length - TRAILER_BYTES
    this.#offsetBytes = this.#integer(trailer + 6, 1)
    this.#referenceBytes = this.#integer(trailer + 7, 1)
    this.top = this.#integer(trailer + 16, 8)
    this.#offsetTable = this.#integer(trailer + 24, 8)
  }

  data(object: number | undefined): Buffer {
    const { start, count } = this.#locate(object, KINDS.data, 1)
    return this.bytes.subarray(start, start + count)
  }

  text(object: number | undefined): string {
    const ascii = this.#locate(object, KINDS.ascii, 1)
    const wide = this.#locate(object, KINDS.utf16, 2)
    // Only `data:` addresses are this long, and the page holds those itself.
    if (ascii.count + wide.count > MAX_TEXT) return ''
    if (ascii.count) return this.bytes.toString('latin1', ascii.start, ascii.start + ascii.count)
    return new TextDecoder('utf-16be').decode(this.bytes.subarray(wide.start, wide.start + 2 * wide.count))
  }

  array(object: number | undefined): number[] {
    const { start, count } = this.#locate(object, KINDS.array, this.#referenceBytes)
    if (count > MAX_PARTS) throw tooManyParts()
    return Array.from({ length: count }, (_, at) => this.#reference(start, at))
  }

  dictionary(object: number | undefined): Map<string, number> {
    const { start, count } = this.#locate(object, KINDS.dictionary, 2 * this.#referenceBytes)
    // Those of a webarchive have a handful of keys.
    if (count > 32) throw damaged()
    const entries = new Map<string, number>()
    for (let at = 0; at < count; at++) {
      entries.set(this.text(this.#reference(start, at)), this.#reference(start, count + at))
    }
    return entries
  }

  #locate(object: number | undefined, kind: number, itemBytes: number): { start: number; count: number } {
    if (object === undefined) return { start: 0, count: 0 }
    let start = this.#integer(this.#offsetTable + object * this.#offsetBytes, this.#offsetBytes)
    const marker = this.#integer(start++, 1)
    if (marker >> 4 !== kind) return { start: 0, count: 0 }
    let count = marker & 15
    if (count === 15) {
      const size = 2 ** (this.#integer(start++, 1) & 15)
      count = this.#integer(start, size)
      start += size
    }
    if (start + count * itemBytes > this.bytes.length) throw damaged()
    return { start, count }
  }

  #reference(start: number, place: number): number {
    return this.#integer(start + place * this.#referenceBytes, this.#referenceBytes)
  }

  #integer(start: number, size: number): number {
    if (size < 1 || size > 8 || start < 0 || start + size > this.bytes.length) throw damaged()
    let value = 0
    for (let at = start; at < start + size; at++) value = value * 256 + this.bytes[at]
    return value
  }
}
