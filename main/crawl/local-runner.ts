import { pathToFileURL } from 'node:url'
import type { Tinypool } from 'tinypool'
import { messageOf } from '../../engine/errors.ts'
import { parsePage } from '../../engine/page/parse.ts'
import type { Capturable, Capturer } from '../browser/capturer.ts'
import { workerFile } from '../paths.ts'
import type { OwnSupplier } from '../sources/own-file.ts'
import { savedFrames } from '../sources/saved-frames.ts'
import { needsLayout } from './layout.ts'
import { type CrawlTask, type ResultOf, runTask, type TaskInput } from './task.ts'

/** A thread costs about as much to start and warm up as this many pages do, so a shorter run starts none. */
const PAGES_WITHOUT_THREADS = 30
/** Laying a page out costs several times what ranking it does. */
const TABS_PER_THREAD = 4
/** Pages wait in each thread, so that none is idle while the main thread works on one of its own. */
const PAGES_PER_THREAD = 3

/** Runs a task on this machine: in browser tabs where it needs layout, and on more threads once the run proves long. */
export class LocalRunner {
  readonly #threads: number
  #starting: Promise<Tinypool> | undefined
  #pool: Tinypool | undefined
  #pages = 0
  #inPool = 0
  #closed = false

  constructor(
    private readonly task: CrawlTask,
    jobs: number,
    private readonly supply?: OwnSupplier,
  ) {
    this.#threads = task.layout === 'always' ? Math.floor(jobs / TABS_PER_THREAD) : jobs - 1
  }

  async run(source: Capturable & { source?: string }, capturer: Capturer): Promise<ResultOf<CrawlTask>> {
    const { task, supply } = this
    const parses = 'saved' in source && !(await needsLayout(source.saved, task.layout))
    let input: TaskInput = parses
      ? { html: source.saved.html, url: source.saved.url, frames: await savedFrames(source.saved) }
      : await capturer.page({ ...source, unfolded: task.command === 'extract' }, task.device)
    if (supply) input = supply('html' in input ? parsePage(input.html, input.url, input.frames) : input, source)
    if (++this.#pages === PAGES_WITHOUT_THREADS && this.#threads > 0) this.#starting = this.#start()
    if (!this.#pool || this.#inPool >= this.#threads * PAGES_PER_THREAD) return runTask(task, input)
    this.#inPool++
    return this.#pool.run(input).finally(() => this.#inPool--)
  }

  async close(): Promise<void> {
    this.#closed = true
    await (await this.#starting)?.destroy()
  }

  async #start(): Promise<Tinypool> {
    const { Tinypool } = await import('tinypool')
    const pool = new Tinypool({
      filename: pathToFileURL(workerFile('task')).href,
      workerData: this.task,
      minThreads: this.#threads,
      maxThreads: this.#threads,
      concurrentTasksPerWorker: PAGES_PER_THREAD,
    })
    // No page waits for a thread to start.
    pool.run({ html: '', url: '' }).then(
      () => (this.#pool = pool),
      (error) => this.#closed || console.error(`pagewalk: going on with one thread: ${messageOf(error)}`),
    )
    return pool
  }
}
