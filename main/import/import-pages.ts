import { setMaxListeners } from 'node:events'
import pLimit from 'p-limit'
import { MachineError, messageOf } from '../../engine/errors.ts'
import { isFathomSample } from '../../engine/formats/fathom-import.ts'
import type { Device } from '../../engine/handheld/devices.ts'
import type { Snapshot } from '../../engine/page/page.ts'
import type { Capturable } from '../browser/capturer.ts'
import { Discovery } from '../discover/discovery.ts'
import { type Manners, Visitor } from '../fetch/polite.ts'
import { Disallowed } from '../fetch/robots.ts'
import type { ReadOptions } from '../sources/read.ts'
import type { PageSource } from '../sources/saved-page.ts'
import { Follower } from './follow.ts'
import { importFathomSample } from './import-fathom.ts'
import type { ImportJournal } from './import-journal.ts'
import type { ImportRun } from './import-run.ts'
import type { LabelIntake } from './label-intake.ts'

export interface CaptureOptions extends Manners {
  jobs: number
  keepDuplicates: boolean
  /** How many pages to collect by following links. */
  follow?: number
  capturedAs?: Device
}

export async function importPages(
  run: ImportRun,
  read: (listed: ReadOptions['listed']) => AsyncIterable<PageSource>,
  journal: ImportJournal,
  intake: LabelIntake,
  options: CaptureOptions & Pick<ReadOptions, 'skip' | 'notify'>,
): Promise<void> {
  const { capturer } = run
  const broken = new AbortController()
  const signal = AbortSignal.any([run.signal, broken.signal])
  // Every visit that waits its turn listens.
  setMaxListeners(0, signal)
  const visitor = new Visitor({ ...options, logins: capturer.logins }, signal)

  const visit = (page: Capturable): Promise<Snapshot> =>
    visitor.visit(page, () => capturer.snapshot(page, options.capturedAs))
  const capture = async (page: PageSource): Promise<Snapshot | { failure: unknown } | undefined> => {
    if ('error' in page) return { failure: page.error }
    return visit(page).catch((error) => {
      if (error instanceof MachineError) throw error
      if (!(error instanceof Disallowed)) return { failure: error }
      run.problem('note', page.source, error.message)
      return undefined
    })
  }

  const discovery = new Discovery(visitor, { ...options, signal })
  /** It grows by the addresses that prove to be listings. */
  const batches = [discovery.expand(read(discovery.listed))]
  const fail = async (page: PageSource, name: string, failure: unknown): Promise<void> => {
    const listed = await discovery.insteadOf(page, failure)
    if (listed) batches.push(listed)
    else if (!signal.aborted) run.problem('failed', name, messageOf(failure))
  }

  const saving = pLimit(1)
  const keep = async (page: PageSource, snapshot: Snapshot, name = page.source): Promise<string> => {
    const id = await run.add(snapshot, name, { source: page.source, keepDuplicate: options.keepDuplicates })
    await journal.add(page, id)
    return id
  }
  const follower =
    options.follow &&
    new Follower(run, journal, options.follow, {
      capture: visit,
      keep,
      failed: (page, failure) => fail(page, page.source, failure),
    })
  const bringIn = async (page: PageSource): Promise<void> => {
    const name = page.entry && 'saved' in page ? `${page.source} (${page.saved.url})` : page.source
    run.progress(name)
    const snapshot = await capture(page)
    if (snapshot && 'failure' in snapshot) await fail(page, name, snapshot.failure)
    await saving(async () => {
      if (signal.aborted || !snapshot || 'failure' in snapshot) return
      const how = { source: page.source, keepDuplicate: options.keepDuplicates }
      // A sample stays out of the journal, since its labels may have to be read again.
      if ('saved' in page && isFathomSample(snapshot.page)) await importFathomSample(run, intake, snapshot, name, how)
      else await keep(page, snapshot, name)
    })
    if (!signal.aborted) run.progress(name)
  }

  // A cancel does not wait for a slow site, only for a page that is being saved.
  // Not p-map, which leaves the pages under way behind when their source fails.
  const running = new Set<Promise<unknown>>()
  let wake = (): void => {}
  signal.addEventListener('abort', () => wake())
  const untilFewerThan = async (limit: number): Promise<void> => {
    while (running.size >= limit && !signal.aborted) await new Promise<void>((resolve) => (wake = resolve))
  }
  const bringInAll = async (pages: AsyncIterable<PageSource>): Promise<void> => {
    for await (const page of pages) {
      if ('address' in page && page.discovered) run.total = undefined
      if (follower && 'address' in page) {
        follower.start(page)
        continue
      }
      await untilFewerThan(options.jobs)
      if (signal.aborted) break
      const work = bringIn(page)
        .catch((error) => broken.abort(error))
        .finally(() => {
          running.delete(work)
          wake()
        })
      running.add(work)
    }
    await untilFewerThan(1)
  }
  try {
    for (const pages of batches) {
      await bringInAll(pages)
      if (follower && !signal.aborted) await follower.visitGiven()
    }
    if (follower && !signal.aborted) await follower.collect()
  } finally {
    await untilFewerThan(1)
    await saving(() => {})
  }
  signal.throwIfAborted()
}
