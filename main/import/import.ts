import { stat } from 'node:fs/promises'
import { resolve } from 'node:path'
import { MachineError } from '../../engine/errors.ts'
import { DEFAULT_MANNERS } from '../fetch/polite.ts'
import { deviceNamed } from '../handheld/custom-devices.ts'
import { readAddressList } from '../sources/address-list.ts'
import { webAddress } from '../sources/addresses.ts'
import { countPages } from '../sources/count.ts'
import { type InputFile, peekFile, readingError } from '../sources/input-file.ts'
import { type ReadOptions, readSources } from '../sources/read.ts'
import type { PageSource } from '../sources/saved-page.ts'
import { isWorkspace } from '../workspace/format.ts'
import { isStudy } from '../workspace/study-file.ts'
import { checkFollow } from './follow.ts'
import { forgetImport, type ImportInput, ImportJournal } from './import-journal.ts'
import { importLabels } from './import-labels.ts'
import { type CaptureOptions, importPages } from './import-pages.ts'
import { importPredictions } from './import-predictions.ts'
import type { ImportResult, ImportRun } from './import-run.ts'
import { importStudy, importWorkspace } from './import-study.ts'
import { isLabelFile } from './label-file.ts'
import { LabelIntake, type LabelOptions } from './label-intake.ts'

export interface ImportRequest extends ImportInput, LabelOptions, Partial<Omit<CaptureOptions, 'capturedAs'>> {
  /** Skips nothing that an earlier run of the same import brought in. */
  afresh?: boolean
  /** The sources are files of outside predictions, to be kept under this name. */
  predictions?: string
}

async function sortSources(
  sources: string[],
): Promise<{ pages: string[]; workspaces: string[]; studies: InputFile[]; labels: InputFile[] }> {
  const sorted = {
    pages: [] as string[],
    workspaces: [] as string[],
    studies: [] as InputFile[],
    labels: [] as InputFile[],
  }
  for (const source of sources) {
    // Whatever cannot be looked at goes with the pages, whose reader says why.
    const facts = await stat(source).catch(() => undefined)
    const file = facts?.isFile() ? await peekFile(source).catch(() => undefined) : undefined
    if (facts?.isDirectory() && (await isWorkspace(source).catch(() => true))) sorted.workspaces.push(source)
    else if (file && (await isStudy(file))) sorted.studies.push(file)
    else if (file && isLabelFile(file)) sorted.labels.push(file)
    else sorted.pages.push(source)
  }
  return sorted
}

async function* allPages(
  sources: string[],
  addresses: string | undefined,
  options: ReadOptions,
): AsyncGenerator<PageSource> {
  yield* readSources(sources, options)
  if (!addresses?.trim()) return
  for await (const page of readAddressList('The pasted list', addresses)) if (!options.skip?.(page)) yield page
}

/** A file that cannot be read is listed and the others go on; a workspace that cannot be written ends the import. */
async function orListed(run: ImportRun, source: string, work: Promise<void>): Promise<void> {
  await work.catch((error) => {
    if (run.signal.aborted || error instanceof MachineError) throw error
    run.problem('failed', source, readingError(error))
  })
}

async function capturePages(
  run: ImportRun,
  sources: string[],
  request: ImportRequest,
  journal: ImportJournal,
  intake: LabelIntake,
): Promise<void> {
  const { addresses, url, encoding } = request
  // Following needs the links of the pages that it has, too.
  const isFollowed = (source: string): boolean => Boolean(request.follow && webAddress(source))
  const skip: ReadOptions['skip'] = (name) => !isFollowed(name.source) && journal.has(name) && ++run.result.resumed > 0
  const notify: ReadOptions['notify'] = (source, message) => run.problem('note', source, message)
  const pasted = addresses?.split('\n').filter((line) => line.trim()).length ?? 0
  const counted = await countPages(sources)
  run.total = counted === undefined ? undefined : counted + pasted
  const { delay = DEFAULT_MANNERS.delay, retries = DEFAULT_MANNERS.retries, jobs = 2, keepDuplicates = false } = request
  await importPages(
    run,
    (listed) => allPages(sources, addresses, { url, encoding, skip, notify, listed, signal: run.signal }),
    journal,
    intake,
    {
      delay,
      retries,
      jobs,
      keepDuplicates,
      follow: request.follow,
      skip,
      notify,
      capturedAs: request.device ? await deviceNamed(request.device) : undefined,
    },
  )
}

/**
 * Brings in other workspaces and studies, then pages, then labels, so that labels find pages that come with them. Until an import
 * has ended without a failure, the same one again skips the pages that it has brought in.
 */
export async function importInto(run: ImportRun, request: ImportRequest): Promise<ImportResult> {
  const { workspace, result } = run
  if (request.predictions !== undefined) return importPredictions(run, request.sources, request.predictions)
  checkFollow(request.follow)
  const sources = request.sources.map((source) => (/^[a-z][a-z\d+.-]+:\/\//i.test(source) ? source : resolve(source)))
  const journal = await ImportJournal.open(workspace, { ...request, sources }, request.afresh ?? false)
  const { pages, workspaces, studies, labels } = await sortSources(sources)
  const intake = new LabelIntake(run, request)
  try {
    for (const folder of workspaces) await orListed(run, folder, importWorkspace(run, folder))
    for (const file of studies) await orListed(run, file.path, importStudy(run, file))
    await capturePages(run, pages, request, journal, intake)
    for (const file of labels) await orListed(run, file.path, importLabels(run, file, intake))
  } catch (error) {
    if (!run.signal.aborted) {
      if (result.added + result.resumed === 0) await forgetImport(workspace, journal.id)
      throw error
    }
    result.cancelled = true
  }
  await intake.finishPages()
  const mayRunAgain = (result.counts.failed || result.unknownCategories.length) && result.added + result.resumed
  if (!result.cancelled) await (mayRunAgain ? journal.end() : forgetImport(workspace, journal.id))
  return result
}
