import { setMaxListeners } from 'node:events'
import { MachineError, messageOf, PassingError, UserError } from '../../engine/errors.ts'
import { withoutCredentials } from '../../engine/page/credentials.ts'
import { type Capturable, Capturer } from '../browser/capturer.ts'
import { loggedIn } from '../browser/logged-in.ts'
import { Discovery } from '../discover/discovery.ts'
import { Logins } from '../fetch/logins.ts'
import { DEFAULT_MANNERS, Visitor } from '../fetch/polite.ts'
import { openChromium } from '../hosts/chromium/browser.ts'
import { shownSource } from '../sources/addresses.ts'
import { countPages } from '../sources/count.ts'
import { type ReadOptions, readSources } from '../sources/read.ts'
import type { PageSource, SourceName } from '../sources/saved-page.ts'
import { isSystemError } from '../system-error.ts'
import { printable, printLine } from '../terminal.ts'
import { lendCookies } from './cookies.ts'
import type { PageOptions } from './options.ts'
import { terminalTask } from './progress.ts'

export const DEFAULT_JOBS = 2

/** What a command does with one page. The browser starts only if it uses the capturer. */
export type PageJob<T> = (source: Capturable, capturer: Capturer) => Promise<T>

export interface EachPageOptions extends PageOptions {
  json?: boolean
  jobs?: number
  delay?: number
}

/** What could not be read is never `lasting`, since its file may be mended and costs little to read again. */
type Outcome<T> = SourceName & ({ result: T } | { error: string; lasting?: true; cause?: unknown })

type Running<T> = [PageSource, Promise<Outcome<T>>]

export async function withCapturer<T>(
  options: EachPageOptions,
  work: (capturer: Capturer) => Promise<T>,
  logins = new Logins(),
): Promise<T> {
  await lendCookies(logins, options.cookies)
  const browser = openChromium({ noSandbox: !options.sandbox })
  try {
    return await work(new Capturer(loggedIn(browser, logins), options.jobs ?? DEFAULT_JOBS, options.timeout))
  } finally {
    await browser.close()
  }
}

async function attempt<T>(page: PageSource, job: PageJob<T>, capturer: Capturer): Promise<Outcome<T>> {
  const name = { source: shownSource(page.source), entry: page.entry }
  if ('error' in page) return { ...name, error: withoutCredentials(page.error) }
  try {
    return { ...name, result: await job(page, capturer) }
  } catch (error) {
    if (error instanceof MachineError || isSystemError(error)) throw error
    const inArchive = page.entry && 'saved' in page ? `${page.saved.url}: ` : ''
    return {
      ...name,
      error: withoutCredentials(inArchive + messageOf(error)),
      lasting: error instanceof PassingError ? undefined : true,
      cause: error,
    }
  }
}

function hasNote(result: unknown): result is { note: string } {
  return typeof (result as { note?: unknown } | undefined)?.note === 'string'
}

/** The fields of a page's line of JSON. */
export function lineOf<T extends object>({ source, entry, ...outcome }: Outcome<T>): SourceName {
  return {
    source,
    entry,
    ...('error' in outcome ? { error: outcome.error, lasting: outcome.lasting } : outcome.result),
  }
}

/**
 * Runs a job on every page that the arguments name, and hands the outcomes to `write` in order. A page that fails is
 * reported and sets the exit status; the others go on. A fault of the machine ends the run.
 */
export function runPages<T>(
  args: string[],
  options: EachPageOptions & Pick<ReadOptions, 'resources' | 'skip'>,
  job: PageJob<T>,
  write: (outcome: Outcome<T>, clearBar: () => void) => Promise<void>,
): Promise<void> {
  const bar = terminalTask()
  const warn = (source: string, message: string): void => {
    bar.clear()
    console.error(printable(`${source}: ${message}`))
  }
  return withCapturer(options, async (capturer) => {
    const total = process.stderr.isTTY ? await countPages(args) : undefined
    let done = 0
    const skip = (name: SourceName): boolean => Boolean(options.skip?.(name) && ++done)
    const finish = async (outcome: Outcome<T>): Promise<void> => {
      if ('error' in outcome) {
        process.exitCode = 1
        warn(outcome.source, outcome.error)
      } else if (hasNote(outcome.result)) warn(outcome.source, outcome.result.note)
      await write(outcome, bar.clear)
      bar.report({ done: ++done, total })
    }
    const ended = new AbortController()
    // Every page that waits to be tried again listens.
    setMaxListeners(0, ended.signal)
    const visitor = new Visitor({ ...DEFAULT_MANNERS, delay: options.delay, logins: capturer.logins }, ended.signal)
    const patiently: PageJob<T> = (page) => visitor.visit(page, () => job(page, capturer))
    const discovery = new Discovery(visitor, { skip, notify: warn })
    // Reading ahead keeps every tab and thread busy while a slow page holds up the output.
    const ahead = (options.resources === false ? 8 : 3) * (options.jobs ?? DEFAULT_JOBS)
    const finishOrExpand = async ([page, pending]: Running<T>): Promise<void> => {
      const outcome = await pending
      const listed = 'error' in outcome && (await discovery.insteadOf(page, outcome.cause))
      await (listed ? runAll(listed) : finish(outcome))
    }
    const runAll = async (pages: AsyncIterable<PageSource>): Promise<void> => {
      const running: Running<T>[] = []
      for await (const page of pages) {
        const outcome = attempt(page, patiently, capturer)
        // It is awaited in its turn.
        outcome.catch(() => {})
        running.push([page, outcome])
        if (running.length >= ahead) await finishOrExpand(running.shift() as Running<T>)
      }
      for (const one of running) await finishOrExpand(one)
    }
    try {
      await runAll(discovery.expand(readSources(args, { ...options, skip, notify: warn, listed: discovery.listed })))
    } finally {
      ended.abort()
      bar.clear()
    }
  })
}

/** Prints a line of JSON, or `describe`'s text, for each page. */
export function eachPage<T extends object>(
  args: string[],
  options: EachPageOptions & Pick<ReadOptions, 'resources'>,
  job: PageJob<T>,
  describe: (result: T, source: string) => string,
): Promise<void> {
  return runPages(args, options, job, async (outcome, clearBar) => {
    if (process.stdout.isTTY) clearBar()
    if (options.json) await printLine(JSON.stringify(lineOf(outcome)))
    else if ('result' in outcome) await printLine(printable(describe(outcome.result, outcome.source)))
  })
}

/** Runs a job on the page that the argument names, or on the first of them. */
export function onePage<T>(arg: string, options: PageOptions, job: PageJob<T>): Promise<T> {
  return withCapturer(options, async (capturer) => {
    let first: { name: string; result: T } | undefined
    for await (const page of readSources([arg], { url: options.url, encoding: options.encoding })) {
      if (first) {
        console.error(printable(`${arg} holds several pages. Only the first was taken: ${shownSource(first.name)}`))
        break
      }
      if ('error' in page) throw new UserError(withoutCredentials(`${page.source}: ${page.error}`))
      const name = page.entry && 'saved' in page ? page.saved.url : page.source
      first = { name, result: await new Visitor().visit(page, () => job(page, capturer)) }
    }
    if (!first) throw new UserError(`${arg}: This holds no page.`)
    return first.result
  })
}
