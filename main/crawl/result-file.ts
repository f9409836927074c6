import { existsSync } from 'node:fs'
import { type FileHandle, open, stat, truncate } from 'node:fs/promises'
import { hostname } from 'node:os'
import { z } from 'zod'
import { UserError } from '../../engine/errors.ts'
import { checkReplaceable, writeDurably } from '../disk/durable.ts'
import { removeFile } from '../disk/retrying.ts'
import { readVersioned } from '../disk/versioned.ts'
import { writeWhole } from '../disk/whole.ts'
import type { Shape } from '../export/parquet-file.ts'
import { stampOf } from '../export/stamp.ts'
import { hashOf } from '../hash.ts'
import { DiskMap } from '../sources/disk-map.ts'
import type { SourceName } from '../sources/saved-page.ts'
import { errorCode, savingTo } from '../system-error.ts'
import { Gaps, keyOf, type Line, mayPass, wholeLines } from './result-lines.ts'
import type { CrawlTask } from './task.ts'

const VERSION = 1

const runSchema = z.looseObject({
  task: z.string(),
  /** The process that is writing. */
  writer: z.object({ host: z.string(), pid: z.int().positive() }).optional(),
  /** Once a Parquet file is written: the hash of the arguments, and its counts. */
  finished: z.object({ args: z.string(), pages: z.int(), failures: z.int() }).optional(),
})

interface Inputs {
  args: string[]
  url: string | undefined
  encoding?: string
  /** The hash of the file of `--columns`. */
  columns?: string
  overwrite: boolean
}

/** Numbers the times that each name comes up, since a list may hold an address twice. */
function occurrences(): (name: SourceName) => string {
  const seen = new DiskMap()
  const repeats = new Map<string, number>()
  return (name) => {
    const key = keyOf(name)
    if (!seen.add(key)) repeats.set(key, (repeats.get(key) ?? 0) + 1)
    return `${repeats.get(key) ?? 0} ${key}`
  }
}

function isRunning(writer: z.infer<typeof runSchema>['writer']): boolean {
  if (writer?.host !== hostname() || writer.pid === process.pid) return false
  try {
    return process.kill(writer.pid, 0)
  } catch (error) {
    return errorCode(error) === 'EPERM'
  }
}

/**
 * The file of `--out`. Its lines are the only record of what is done, so a page is either in it once or done again.
 * Parquet cannot be appended to, so its lines wait in a file beside it until no failure is left that may pass.
 */
export class ResultFile {
  pages = 0
  failures = 0
  /** The failures that the next run tries again. */
  passing = 0
  /** True for a Parquet file that an earlier run of the same command finished. */
  complete = false
  readonly #linesPath: string
  readonly #runPath: string
  readonly #run: object
  readonly #args: string
  #lines: FileHandle | undefined
  #gaps: Gaps | undefined
  /** Whether an earlier run wrote this page. Ask once for each page, in order. */
  has = (_name: SourceName): boolean => false

  private constructor(
    private readonly out: string,
    private readonly taskHash: string,
    { command, layout, ranker }: CrawlTask,
    args: string[],
  ) {
    this.#linesPath = /\.parquet$/i.test(out) ? `${out}.partial.jsonl` : out
    this.#runPath = `${out}.run.json`
    this.#run = { version: VERSION, task: taskHash, command, layout, stamp: stampOf(ranker) }
    this.#args = hashOf(JSON.stringify(args), 16)
  }

  static async open(
    out: string,
    task: CrawlTask,
    { args, url, encoding, columns, overwrite }: Inputs,
  ): Promise<ResultFile> {
    if (/\.(csv|tsv|gz|zip|arff|xlsx)$/i.test(out)) throw new UserError('--out writes a .jsonl or a .parquet file.')
    await checkReplaceable(out)
    const taskHash = hashOf(JSON.stringify([{ ...task, ranker: stampOf(task.ranker), encoding, columns }, url]), 16)
    const file = new ResultFile(out, taskHash, task, args)
    await savingTo(out, () => file.#start(overwrite))
    return file
  }

  async add(line: Line): Promise<void> {
    const bytes = Buffer.from(`${JSON.stringify(line)}\n`)
    await savingTo(this.#linesPath, async () => this.#lines?.appendFile(bytes))
    this.#gaps?.appended(line, bytes.length)
    this.#count(line)
  }

  async close(): Promise<void> {
    await savingTo(this.#linesPath, async () => this.#lines?.sync()).finally(() => this.#lines?.close())
  }

  /** Call it after `close`, once every page has its line. */
  async finish(shape: Record<string, Shape>): Promise<void> {
    await this.#gaps?.fill()
    if (this.#linesPath === this.out) return this.#saveRun({})
    const { ParquetFile } = await import('../export/parquet-file.ts')
    const columns: Record<string, Shape> = { source: 'text', entry: 'text', error: 'text', ...shape }
    await writeWhole(this.out, 'file', async (path) => {
      const table = new ParquetFile(path, columns, this.#run)
      for await (const [line, bytes] of wholeLines(this.#linesPath))
        table.add(
          Object.keys(columns).map((name) => line[name]),
          2 * bytes.length,
        )
      table.close()
    })
    if (this.passing) return this.#saveRun({})
    await this.#saveRun({ finished: { args: this.#args, pages: this.pages, failures: this.failures } })
    await removeFile(this.#linesPath)
  }

  async #start(overwrite: boolean): Promise<void> {
    const { out } = this
    const earlier = await readVersioned(this.#runPath, VERSION, runSchema)
    if (isRunning(earlier?.writer)) {
      throw new UserError(
        `Process ${earlier?.writer?.pid} is writing ${out}. If it is not, delete "writer" from ${this.#runPath}.`,
      )
    }
    const resumes = !overwrite && existsSync(this.#linesPath)
    if (resumes || (!overwrite && existsSync(out))) {
      const { task, finished } = earlier ?? {}
      if (task !== this.taskHash || (!resumes && finished?.args !== this.#args)) {
        const cause = earlier ? 'was written with other options, pages or another version' : 'exists already'
        throw new UserError(`${out} ${cause}. Choose another name, or pass --overwrite.`)
      }
      if (!resumes)
        return void Object.assign(this, { complete: true, pages: finished?.pages, failures: finished?.failures })
    }
    // In this order, no crash leaves old lines under new options.
    if (!resumes) await removeFile(this.#linesPath)
    await this.#saveRun({ writer: { host: hostname(), pid: process.pid } })
    if (resumes) await this.#takeUp(earlier?.writer !== undefined)
    this.#lines = await open(this.#linesPath, 'a')
  }

  async #takeUp(interrupted: boolean): Promise<void> {
    const done = new DiskMap()
    const [written, asked] = [occurrences(), occurrences()]
    let size = 0
    let lines = 0
    for await (const [line, bytes] of wholeLines(this.#linesPath)) {
      size += bytes.length
      lines++
      if (mayPass(line)) continue
      done.add(written(line))
      this.#count(line)
    }
    // Only an interrupted run leaves a torn line. Anything else is the user's, and must not be cut off.
    if (!interrupted && size < (await stat(this.#linesPath)).size) {
      await this.#saveRun({})
      throw new UserError(
        `Line ${lines + 1} of ${this.#linesPath} was changed since it was written. Choose another name, or pass --overwrite.`,
      )
    }
    await truncate(this.#linesPath, size)
    if (lines > this.pages) this.#gaps = await Gaps.open(this.#linesPath)
    this.has = (name) => done.has(asked(name))
  }

  #count(line: Line): void {
    this.pages++
    if ('error' in line) this.failures++
    if (mayPass(line)) this.passing++
  }

  #saveRun(state: object): Promise<void> {
    return writeDurably(this.#runPath, `${JSON.stringify({ ...this.#run, ...state }, null, 2)}\n`)
  }
}
