import { isUtf8 } from 'node:buffer'
import { open, readdir, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { ZodError, type ZodType } from 'zod'
import { count } from '../../engine/wording.ts'
import { appendDurably, unlessMissing } from '../disk/durable.ts'

const NEWLINE = 10
const SEAL_BYTES = 256

/** How far a log has been read. */
interface Bookmark {
  /** Size and time of change, to skip a log that is as it was. */
  stamp: string
  /** Just past the last line break. */
  offset: number
  lines: number
  /** The bytes before `offset`. If they change, the log was rewritten (by git, say) and not appended to. */
  seal: Buffer
  /** What is wrong, by line number. */
  damaged: Map<number, string>
}

export interface DamagedLog {
  file: string
  lines: number[]
  /** What is wrong with the first of them. */
  cause: string
}

export function describeDamage({ file, lines, cause }: DamagedLog): string {
  const more = lines.length > 1 ? `, and ${count(lines.length - 1, 'line')} more` : ''
  return `Passed over line ${lines[0]} of ${file} (${cause})${more}. Everything else was read.`
}

const decoder = new TextDecoder('utf-8', { fatal: true })

export function parseLine<Entry>(line: Buffer, schema: ZodType<Entry>): Entry {
  return schema.parse(JSON.parse(decoder.decode(line)))
}

export interface LineFormat<Entry> {
  write(entry: Entry): string
  /** Throws if the line is damaged. */
  read(line: Buffer): Entry
}

async function bytesFrom(path: string, start: number, size: number): Promise<Buffer> {
  const bytes = Buffer.allocUnsafe(Math.max(0, size - start))
  const file = await open(path)
  try {
    let filled = 0
    while (filled < bytes.length) {
      const { bytesRead } = await file.read(bytes, filled, Math.min(bytes.length - filled, 2 ** 30), start + filled)
      if (!bytesRead) break
      filled += bytesRead
    }
    return bytes.subarray(0, filled)
  } finally {
    await file.close()
  }
}

/** A folder of append-only JSON Lines files, which other processes and git may add to at any time. */
export class LogFolder<Entry> {
  readonly #folder: string
  readonly #format: LineFormat<Entry>
  readonly #bookmarks = new Map<string, Bookmark>()

  constructor(folder: string, format: LineFormat<Entry>) {
    this.#folder = folder
    this.#format = format
  }

  /** Lines that were passed over. They stay in their files. */
  get damage(): DamagedLog[] {
    return [...this.#bookmarks]
      .filter(([, { damaged }]) => damaged.size)
      .map(([name, { damaged }]) => ({
        file: join(this.#folder, name),
        lines: [...damaged.keys()],
        cause: [...damaged.values()][0],
      }))
  }

  append(name: string, entries: Entry[]): Promise<void> {
    const lines = entries.map((entry) => this.#format.write(entry))
    return appendDurably(join(this.#folder, `${name}.jsonl`), lines)
  }

  /** The entries since the last call, or all of them (`afresh`) if a log was rewritten or deleted. One may repeat. */
  async read(): Promise<{ entries: Entry[]; afresh: boolean }> {
    const listed = (await readdir(this.#folder).catch(unlessMissing)) ?? []
    const names = listed.filter((name) => name.endsWith('.jsonl') && !name.startsWith('.')).sort()
    const entries: Entry[] = []
    const bookmarks = new Map<string, Bookmark>()
    for (const name of names) {
      const bookmark = await this.#readLog(name, entries).catch(unlessMissing)
      if (bookmark) bookmarks.set(name, bookmark)
    }
    if ([...this.#bookmarks.keys()].some((name) => !bookmarks.has(name))) {
      this.#bookmarks.clear()
      return { entries: (await this.read()).entries, afresh: true }
    }
    for (const [name, bookmark] of bookmarks) this.#bookmarks.set(name, bookmark)
    return { entries, afresh: false }
  }

  /** Gives no bookmark for a log that was rewritten. */
  async #readLog(name: string, entries: Entry[]): Promise<Bookmark | undefined> {
    const path = join(this.#folder, name)
    const { size, mtimeMs } = await stat(path)
    const stamp = `${size} ${mtimeMs}`
    const last = this.#bookmarks.get(name)
    if (last?.stamp === stamp) return last
    const { offset = 0, seal = Buffer.alloc(0) } = last ?? {}
    const bytes = await bytesFrom(path, offset - seal.length, size)
    if (!seal.equals(bytes.subarray(0, seal.length))) return undefined

    const damaged = new Map(last?.damaged)
    let lines = last?.lines ?? 0
    let start = seal.length
    while (start < bytes.length) {
      const end = bytes.indexOf(NEWLINE, start)
      const fault = this.#parse(bytes.subarray(start, end < 0 ? undefined : end), entries)
      if (fault) damaged.set(lines + 1, fault)
      else damaged.delete(lines + 1)
      // An unfinished last line is read again next time: its writer may still be at work.
      if (end < 0) break
      start = end + 1
      lines++
    }
    const sealed = Buffer.from(bytes.subarray(Math.max(0, start - SEAL_BYTES), start))
    return { stamp, offset: offset - seal.length + start, lines, seal: sealed, damaged }
  }

  /** Gives what is wrong with the line, if anything is. */
  #parse(line: Buffer, entries: Entry[]): string | undefined {
    try {
      entries.push(this.#format.read(line))
      return undefined
    } catch (error) {
      if (!line.toString().trim()) return undefined
      if (!isUtf8(line)) return 'it is half-written, or has letters that are not UTF-8'
      if (!(error instanceof ZodError)) return 'it is half-written, or not one JSON object'
      const [{ path, message }] = error.issues
      return path.length ? `${path.join('.')}: ${message}` : message
    }
  }
}
