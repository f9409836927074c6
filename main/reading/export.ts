import { resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { UserError } from '../../engine/errors.ts'
import { checkReplaceable, writeDurably } from '../disk/durable.ts'
import { deviceNamed } from '../handheld/custom-devices.ts'
import { webAddress } from '../sources/addresses.ts'
import type { Task } from '../tasks/tasks.ts'
import { epubOf, lastIssueInEpub } from './epub.ts'
import { lastIssueInFolder, readExportRecord, writeExport } from './export-folder.ts'
import { atomFeed, opmlList } from './feeds.ts'
import { gatherIssue, hasText, type Issue, type IssueSource } from './issue.ts'
import { homePages, sectionPages } from './static-site.ts'

export const READING_FORMATS = ['site', 'epub', 'feeds'] as const

export interface ReadingOptions {
  format: (typeof READING_FORMATS)[number]
  /** A file for an EPUB, and otherwise a folder. */
  path: string
  /** What pictures and parts are made for. */
  device?: string
  /** Where the feeds will be served from. By default, their folder. */
  base?: string
}

function baseOf({ base, path }: ReadingOptions): string {
  const address = base === undefined ? pathToFileURL(resolve(path)).href : webAddress(base)
  if (!address) throw new UserError(`“${base}” is not an http or https address.`)
  return address.replace(/\/?$/, '/')
}

async function writeIssue(source: IssueSource, options: ReadingOptions, task?: Task): Promise<Issue> {
  const { format, path } = options
  const device = await deviceNamed(options.device ?? (format === 'epub' ? 'e-reader' : 'android-phone'))
  if (format === 'epub') {
    if (!/\.epub$/i.test(path)) throw new UserError('The name of an EPUB must end in .epub.')
    await checkReplaceable(path)
    const issue = await gatherIssue(source, { device, last: await lastIssueInEpub(path), task })
    if (issue.problems.length > 0 && issue.sections.every((section) => section.failed || !hasText(section))) {
      throw new UserError(`There is nothing to read, so no book was written. ${issue.problems.join(' ')}`)
    }
    await writeDurably(path, epubOf(issue), { keep: true })
    return issue
  }
  const [base, record] = [baseOf(options), await readExportRecord(path, format)]
  const isSite = format === 'site'
  const issue = await gatherIssue(source, {
    device: isSite ? device : undefined,
    last: await lastIssueInFolder(path),
    task,
  })
  await writeExport(
    path,
    record,
    issue.sections.map((section) => [
      section,
      isSite ? sectionPages(section, device) : atomFeed(section, issue, base, record.dates),
    ]),
    isSite ? homePages(issue, device) : opmlList(issue, base),
  )
  return issue
}

/** Fetches what the web gives today, and writes it for reading. Says how many stories, and what went wrong. */
export async function exportReading(
  source: IssueSource,
  options: ReadingOptions,
  task?: Task,
): Promise<{ stories: number; problems: string[] }> {
  if (source.web.entryPoints.length === 0) {
    throw new UserError('Your personal web is empty. Record some browsing, or follow a region of a page.')
  }
  const { sections, problems } = await writeIssue(source, options, task)
  return {
    stories: sections.flatMap(({ stories }) => [...stories.values()]).filter(({ reduced }) => reduced).length,
    problems,
  }
}
