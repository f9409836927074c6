import { createHash, randomUUID } from 'node:crypto'
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { savingError } from '../system-error.ts'

const BUCKETS = 2 ** 18
const DIGEST = 16
/** The key's digest, the place of the bucket's next entry, and the length of the value that follows. */
const ENTRY = DIGEST + 8 + 4

// Pages outlive the loop over their archive, so the file stays open until nothing refers to the map.
const unused = new FinalizationRegistry<number>(closeSync)

/** A hash table in a temporary file, whose memory does not grow with its entries. A key keeps its first value. */
export class DiskMap {
  /** Where each bucket's newest entry starts; 0 for none, which is why the file starts with a spare byte. */
  readonly #heads = new Float64Array(BUCKETS)
  readonly #file: number
  #size = 1

  constructor() {
    const path = join(tmpdir(), `pagewalk-${randomUUID()}`)
    this.#file = saving(() => openSync(path, 'ax+', 0o600))
    // Without a name, it is gone however the process ends.
    unlinkSync(path)
    saving(() => writeFileSync(this.#file, Buffer.alloc(this.#size)))
    unused.register(this, this.#file)
  }

  has(key: string): boolean {
    return this.#find(digestOf(key)) !== undefined
  }

  get(key: string): Buffer | undefined {
    const found = this.#find(digestOf(key))
    return found && this.#read(found.start, found.length)
  }

  /** False if the key was there already. */
  add(key: string, value: Uint8Array | string = ''): boolean {
    const digest = digestOf(key)
    if (this.#find(digest)) return false
    const entry = Buffer.concat([digest, Buffer.alloc(ENTRY - DIGEST), Buffer.from(value)])
    entry.writeDoubleLE(this.#heads[bucketOf(digest)], DIGEST)
    entry.writeUInt32LE(entry.length - ENTRY, DIGEST + 8)
    saving(() => writeFileSync(this.#file, entry))
    this.#heads[bucketOf(digest)] = this.#size
    this.#size += entry.length
    return true
  }

  #find(digest: Buffer): { start: number; length: number } | undefined {
    for (let at = this.#heads[bucketOf(digest)]; at > 0; ) {
      const entry = this.#read(at, ENTRY)
      if (digest.equals(entry.subarray(0, DIGEST))) return { start: at + ENTRY, length: entry.readUInt32LE(DIGEST + 8) }
      at = entry.readDoubleLE(DIGEST)
    }
    return undefined
  }

  #read(start: number, length: number): Buffer {
    const bytes = Buffer.allocUnsafe(length)
    readSync(this.#file, bytes, 0, length, start)
    return bytes
  }
}

function saving<T>(write: () => T): T {
  try {
    return write()
  } catch (error) {
    throw savingError(tmpdir(), error)
  }
}

function digestOf(key: string): Buffer {
  return createHash('sha256').update(key).digest().subarray(0, DIGEST)
}

function bucketOf(digest: Buffer): number {
  return digest.readUInt32LE(0) % BUCKETS
}
