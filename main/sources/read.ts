import { setMaxListeners } from 'node:events'
import { existsSync } from 'node:fs'
import { stat } from 'node:fs/promises'
import { fileURLToPath } from 'node:url'
import { MachineError, UserError } from '../../engine/errors.ts'
import { decodeText } from '../decoding.ts'
import { typedAddress, webAddress } from './addresses.ts'
import { type Archive, indexResources, openPage, type ResourceIndex } from './archive.ts'
import { filesUnder } from './folder.ts'
import { type Format, formatOf, LIST_NAME, notAPage } from './format.ts'
import { readHtml } from './html.ts'
import { type InputFile, peekFile, readingError, readWhole } from './input-file.ts'
import { HTML_LIMIT, LIST_LIMIT, LISTING_LIMIT, SAVED_PAGE_LIMIT } from './limits.ts'
import { type ListingEntry, readListing } from './listing.ts'
import { readMhtml } from './mhtml.ts'
import type { PageSource, SourceName, Stated } from './saved-page.ts'
import { encodingNamed } from './text.ts'
import { warcArchive } from './warc.ts'
import { readWebarchive } from './webarchive.ts'

export interface ReadOptions {
  /** The address of a saved page that does not carry one. */
  url?: string
  /** The encoding of saved pages that declare none and are not UTF-8. */
  encoding?: string
  /** False for a job that needs only the HTML, which spares an archive the pass that indexes its resources. */
  resources?: boolean
  /** Pages for which this is true are left out, mostly without being read. */
  skip?(name: SourceName): boolean
  /** Hears of what is left out although nothing failed. By default it goes to standard error. */
  notify?(source: string, message: string): void
  /** Gives the pages that a sitemap, feed or OPML file leads to. Without it, such a file is refused. */
  listed?(source: string, entries: ListingEntry[]): AsyncIterable<PageSource>
  /** Ends a long pass over an archive. */
  signal?: AbortSignal
}

type Settled = Stated & Required<Omit<ReadOptions, keyof Stated>>

/** The pages that the arguments name, one at a time and in order. What cannot be read gives an error in its place. */
export async function* readSources(args: string[], options: ReadOptions = {}): AsyncIterable<PageSource> {
  const url = options.url ? typedAddress(options.url) : ''
  if (url === undefined) throw new UserError(`"${options.url}" is not an http or https address.`)
  const settled: Settled = {
    url,
    encoding: options.encoding?.trim() ? encodingNamed(options.encoding) : undefined,
    resources: options.resources ?? true,
    signal: options.signal ?? new AbortController().signal,
    listed: options.listed ?? refuseListing,
    skip: options.skip ?? (() => false),
    notify: options.notify ?? ((source, message) => console.error(`${source}: ${message}`)),
  }
  // Every open stream listens.
  setMaxListeners(0, settled.signal)
  for (const source of args) yield* orError(source, readArgument(source, settled), settled)
}

function refuseListing(): never {
  throw new UserError('This is a sitemap, a feed or an OPML file. Only import, classify and extract take those.')
}

const TABLE_NAME = /\.[ct]sv(\.gz)?$/i

type Pages = AsyncGenerator<PageSource>

async function* orError(source: string, pages: Pages, { skip }: Settled): Pages {
  try {
    yield* pages
  } catch (error) {
    if (error instanceof MachineError) throw error
    if (!skip({ source })) yield { source, error: readingError(error) }
  }
}

async function* readArgument(source: string, options: Settled): Pages {
  if (/^(?!file:)[a-z][a-z\d+.-]+:\/\//i.test(source)) {
    const address = webAddress(source)
    if (!address) throw new UserError('This is not a valid http or https address.')
    if (!options.skip({ source })) yield { source, address }
    return
  }
  const path = /^file:\/\//i.test(source) ? fileURLToPath(source) : source
  if (!existsSync(path) && /^(www\.|localhost\b|[\w.-]+\.(com|org|net|edu|gov)([/:]|$))/i.test(source)) {
    throw new UserError('There is no such file or folder. An address starts with https:// or http://.')
  }
  if (!(await stat(path)).isDirectory()) return yield* readFile(source, path, options)
  let found = false
  for await (const entry of filesUnder(path)) {
    const content = entry.expected ? 'pages' : await contentOf(entry.path)
    // A folder of saved pages often holds the list that they came from, and reading it must not reach the web.
    if (content === 'list')
      options.notify(entry.path, 'This list of addresses was not visited. To visit it, give the file itself.')
    if (content !== 'pages') continue
    found = true
    yield* orError(entry.path, readFile(entry.path, entry.path, options), options)
  }
  if (!found) throw new UserError('This folder holds no saved pages.')
}

async function contentOf(path: string): Promise<'pages' | 'list' | 'other'> {
  try {
    const file = await peekFile(path)
    const format = formatOf(file)
    if (format === 'listing') return 'list'
    if (format === 'text') return (await isList(file)) ? 'list' : 'other'
    return format === 'wacz' || LIST_NAME.test(path) ? 'other' : 'pages'
  } catch {
    return 'other'
  }
}

async function isList({ path, head }: InputFile): Promise<boolean> {
  return (await import('./address-list.ts')).isAddressList(decodeText(head), TABLE_NAME.test(path))
}

async function* readFile(source: string, path: string, options: Settled): Pages {
  const file = await peekFile(path, options.signal)
  const format = formatOf(file)
  if (format === 'text') return yield* readList(source, file, options)
  if (format === 'listing')
    return yield* options.listed(source, (await readListing(await readWhole(file, LISTING_LIMIT))) ?? [])
  if (format === 'warc' || format === 'wacz' || format === 'har') {
    return yield* readArchive(source, await openArchive(file, format, (text) => options.notify(source, text)), options)
  }
  if (options.skip({ source })) return
  if (format === 'html') return yield { source, saved: readHtml(await readWhole(file, HTML_LIMIT), path, options) }
  const read = format === 'mhtml' ? readMhtml : readWebarchive
  yield { source, saved: read(await readWhole(file, SAVED_PAGE_LIMIT), options) }
}

// The readers that bring a library with them load only when they are needed, which keeps start-up short.
async function openArchive(file: InputFile, format: Format, notify: (message: string) => void): Promise<Archive> {
  if (format === 'wacz') return (await import('./wacz.ts')).waczArchive(file, notify)
  return format === 'har' ? (await import('./har.ts')).harArchive(file, notify) : warcArchive([file])
}

async function* readArchive(source: string, archive: Archive, { resources, skip, encoding }: Settled): Pages {
  let index: ResourceIndex | undefined
  let found = false
  for await (const page of archive.pages()) {
    found = true
    const name = { source, entry: page.entry }
    if (skip(name)) continue
    if (resources) index ??= await indexResources(archive)
    yield { ...name, ...(await openPage(page, index, encoding)) }
  }
  if (!found) throw new UserError('This archive holds no HTML page with its content.')
}

async function* readList(source: string, file: InputFile, { skip }: Settled): Pages {
  if (!(await isList(file))) {
    throw LIST_NAME.test(file.path)
      ? new UserError('This is not a web page, and its first lines hold no addresses.')
      : notAPage()
  }
  const { readAddressList } = await import('./address-list.ts')
  const text = decodeText(await readWhole(file, LIST_LIMIT))
  for await (const page of readAddressList(source, text, TABLE_NAME.test(file.path))) if (!skip(page)) yield page
}
