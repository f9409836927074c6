import { setMaxListeners } from 'node:events'
import pLimit from 'p-limit'
import { MachineError, messageOf } from '../../engine/errors.ts'
import { isFathomSample } from '../../engine/formats/fathom-import.ts'
import type { Device } from '../../engine/handheld/devices.ts'
import type { Snapshot } from '../../engine/page/page.ts'
import { type Manners, Visitor } from '../fetch/polite.ts'
import type { PageSource } from '../sources/saved-page.ts'
import { importFathomSample } from './import-fathom.ts'
import type { ImportJournal } from './import-journal.ts'
import type { ImportRun } from './import-run.ts'
import type { LabelIntake } from './label-intake.ts'

export interface CaptureOptions extends Manners {
  jobs: number
  keepDuplicates: boolean
  capturedAs?: Device
}

export async function importPages(
  run: ImportRun,
  pages: AsyncIterable<PageSource>,
  journal: ImportJournal,
  intake: LabelIntake,
  options: CaptureOptions,
): Promise<void> {
  const { capturer } = run
  const broken = new AbortController()
  const signal = AbortSignal.any([run.signal, broken.signal])
  // Every visit that waits its turn listens.
  setMaxListeners(0, signal)
  const visitor = new Visitor(options, signal)

  const capture = async (page: PageSource): Promise<Snapshot | string> => {
    if ('error' in page) return page.error
    return visitor
      .visit(page, () => capturer.snapshot(page, options.capturedAs))
      .catch((error) => {
        if (error instanceof MachineError) throw error
        return messageOf(error)
      })
  }

  const saving = pLimit(1)
  const bringIn = async (page: PageSource): Promise<void> => {
    const name = page.entry && 'saved' in page ? `${page.source} (${page.saved.url})` : page.source
    run.progress(name)
    const snapshot = await capture(page)
    await saving(async () => {
      if (signal.aborted) return
      if (typeof snapshot === 'string') return run.problem('failed', name, snapshot)
      const how = { source: page.source, keepDuplicate: options.keepDuplicates }
      // A sample stays out of the journal, since its labels may have to be read again.
      if ('saved' in page && isFathomSample(snapshot.page)) await importFathomSample(run, intake, snapshot, name, how)
      else await journal.add(page, await run.add(snapshot, name, how))
    })
    if (!signal.aborted) run.progress(name)
  }

  // A cancel does not wait for a slow site, only for a page that is being saved.
  const running = new Set<Promise<unknown>>()
  let wake = (): void => {}
  signal.addEventListener('abort', () => wake())
  const untilFewerThan = async (limit: number): Promise<void> => {
    while (running.size >= limit && !signal.aborted) await new Promise<void>((resolve) => (wake = resolve))
  }
  try {
    for await (const page of pages) {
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
  } finally {
    await untilFewerThan(1)
    await saving(() => {})
  }
  signal.throwIfAborted()
}
