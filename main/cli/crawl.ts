import { readFile } from 'node:fs/promises'
import { availableParallelism } from 'node:os'
import type { Command } from 'commander'
import { schemeFor } from '../../engine/methods/method.ts'
import { count } from '../../engine/wording.ts'
import { LocalRunner } from '../crawl/local-runner.ts'
import { type CrawlTask, type ResultOf, resultShape } from '../crawl/task.ts'
import { hashOf } from '../hash.ts'
import { DEFAULT_JOBS, type EachPageOptions, eachPage, lineOf, type PageJob, runPages } from './each-page.ts'
import { columnsOption, delayOption, positiveInteger } from './options.ts'

/** One thread reads the pages and writes the results, and keeps about this many others busy. */
const MAX_DEFAULT_THREADS = 8
const DEFAULT_QUEUED = 32

export const PAGES_ARGUMENT = 'addresses, saved pages, archives, folders, lists of addresses, sitemaps, feeds or OPML'

export interface CrawlOptions extends EachPageOptions {
  out?: string
  overwrite?: boolean
  queue?: string
  columns?: string
}

/** The options of the commands that run at crawl size. */
export function withCrawlOptions(command: Command): Command {
  return command
    .option(
      '--jobs <count>',
      `pages to work on at once (default: ${DEFAULT_JOBS} if all are laid out, else one for each core up to ${MAX_DEFAULT_THREADS}; ${DEFAULT_QUEUED} with --queue)`,
      positiveInteger,
    )
    .option('--out <file>', 'write JSON Lines, or Parquet for a .parquet file; run the same command again to resume')
    .option('--overwrite', 'start --out afresh')
    .option('--queue <redis-address>', 'hand the pages to `pagewalk worker` processes')
    .addOption(delayOption(' (default: 1, and 0 for loopback)'))
    .addOption(columnsOption().conflicts('queue'))
}

function defaultJobs({ queue }: CrawlOptions, { layout }: CrawlTask): number {
  if (queue) return DEFAULT_QUEUED
  return layout === 'always' ? DEFAULT_JOBS : Math.min(availableParallelism(), MAX_DEFAULT_THREADS)
}

async function writeResults<Task extends CrawlTask>(
  args: string[],
  options: CrawlOptions & { out: string },
  task: Task,
  job: PageJob<ResultOf<Task>>,
): Promise<void> {
  const { ResultFile } = await import('../crawl/result-file.ts')
  const { out, overwrite = false, url, encoding } = options
  const columns = options.columns && hashOf(await readFile(options.columns))
  const file = await ResultFile.open(out, task, { args, url, encoding, columns, overwrite })
  if (file.pages && !file.complete) console.error(`Resuming: ${out} has ${count(file.pages, 'page')} already.`)
  if (!file.complete) {
    const reading = { ...options, skip: file.has }
    await runPages(args, reading, job, (outcome) => file.add(lineOf(outcome))).finally(() => file.close())
    await file.finish(resultShape(task))
  }
  console.error(
    `${out} holds ${count(file.pages, 'page')}${file.failures ? `, of which ${file.failures} failed` : ''}.`,
  )
  if (file.passing) console.error(`The same command tries ${count(file.passing, 'page')} again.`)
  if (file.failures) process.exitCode = 1
}

/** Runs a task on every page, here or on workers, and prints the results or writes them to `--out`. */
export async function crawl<Task extends CrawlTask>(
  args: string[],
  given: CrawlOptions,
  task: Task,
  describe: (result: ResultOf<Task>, source: string) => string,
): Promise<void> {
  // An archive is taken for a crawl, and read without its resources, unless layout is asked for.
  const options = { ...given, jobs: given.jobs ?? defaultJobs(given, task), resources: task.layout === 'always' }
  const { out, queue, jobs, columns } = options
  const supply =
    columns === undefined
      ? undefined
      : await (await import('../sources/own-file.ts')).readOwnFile(columns, schemeFor(task.ranker))
  const runner = queue
    ? await (await import('../crawl/queue-runner.ts')).QueueRunner.open(queue, task)
    : new LocalRunner(task, jobs, supply)
  const job: PageJob<ResultOf<Task>> = (source, capturer) => runner.run(source, capturer) as Promise<ResultOf<Task>>
  try {
    await (out ? writeResults(args, { ...options, out }, task, job) : eachPage(args, options, job, describe))
  } finally {
    await runner.close()
  }
}
