import { createReadStream, createWriteStream } from 'node:fs'
import { realpath } from 'node:fs/promises'
import { pipeline } from 'node:stream/promises'
import { writeWhole } from '../disk/whole.ts'
import { shownSource } from '../sources/addresses.ts'
import type { SourceName } from '../sources/saved-page.ts'

export type Line = SourceName & { error?: string; lasting?: true }

/** The lines that end with a line break and parse, each with its bytes, up to the first that does not. */
export async function* wholeLines(path: string): AsyncGenerator<[Line & Record<string, unknown>, Buffer]> {
  let pieces: Buffer[] = []
  for await (const chunk of createReadStream(path) as AsyncIterable<Buffer>) {
    let start = 0
    for (let end = chunk.indexOf(10); end >= 0; start = end + 1, end = chunk.indexOf(10, start)) {
      const bytes = Buffer.concat([...pieces, chunk.subarray(start, end + 1)])
      pieces = []
      let line: Line & Record<string, unknown>
      try {
        line = JSON.parse(bytes.toString())
      } catch {
        return
      }
      yield [line, bytes]
    }
    pieces.push(chunk.subarray(start))
  }
}

export function keyOf({ source, entry }: SourceName): string {
  return JSON.stringify([shownSource(source), entry])
}

/** Whether the next run tries this page again. */
export function mayPass({ error, lasting }: Line): boolean {
  return error !== undefined && !lasting
}

async function rewrite(path: string, chunks: AsyncIterable<Buffer>): Promise<void> {
  await writeWhole(await realpath(path), 'file', (partial) =>
    pipeline(chunks, createWriteStream(partial, { flush: true })),
  )
}

/** The places of the failures that were taken out of a file, for the lines that come instead of them. */
export class Gaps {
  readonly #places = new Map<string, number[]>()
  readonly #moves: { start: number; end: number; to: number }[] = []
  #size = 0

  private constructor(private readonly path: string) {}

  /** Takes out the failures that may pass. */
  static async open(path: string): Promise<Gaps> {
    const gaps = new Gaps(path)
    await rewrite(path, gaps.#kept())
    return gaps
  }

  /** Hears of each line that is appended. The rest of an archive belongs where the archive's own error stood. */
  appended(line: Line, bytes: number): void {
    const to = this.#places.get(keyOf(line))?.shift() ?? this.#places.get(keyOf({ source: line.source }))?.[0]
    const start = this.#size
    this.#size += bytes
    if (to === undefined) return
    const last = this.#moves.at(-1)
    if (last?.to === to && last.end === start) last.end = this.#size
    else this.#moves.push({ start, end: this.#size, to })
  }

  /** Moves those lines to their places. */
  async fill(): Promise<void> {
    if (this.#moves.length) await rewrite(this.path, this.#inOrder())
  }

  async *#kept(): AsyncGenerator<Buffer> {
    for await (const [line, bytes] of wholeLines(this.path)) {
      if (mayPass(line)) this.#places.set(keyOf(line), [...(this.#places.get(keyOf(line)) ?? []), this.#size])
      else {
        this.#size += bytes.length
        yield bytes
      }
    }
  }

  async *#inOrder(): AsyncGenerator<Buffer> {
    let at = 0
    for (const { start, end, to } of this.#moves.toSorted((a, b) => a.to - b.to)) {
      yield* this.#range(at, to)
      yield* this.#range(start, end)
      at = to
    }
    for (const { start, end } of this.#moves) {
      yield* this.#range(at, start)
      at = end
    }
    yield* this.#range(at, this.#size)
  }

  async *#range(start: number, end: number): AsyncGenerator<Buffer> {
    if (start < end) yield* createReadStream(this.path, { start, end: end - 1 })
  }
}
