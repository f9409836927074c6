import { join } from 'node:path'
import { promisify } from 'node:util'
import { gunzip, gzip } from 'node:zlib'
import pLimit from 'p-limit'
import { z } from 'zod'
import { UserError } from '../../engine/errors.ts'
import { leafCount } from '../../engine/labels/anchors.ts'
import { pageWithoutCredentials, withoutCredentials } from '../../engine/page/credentials.ts'
import { PAGE_LIMITS, TooManyBytes } from '../../engine/page/limits.ts'
import { type Page, type Snapshot, viewportOf } from '../../engine/page/page.ts'
import { siteOf } from '../../engine/page/site.ts'
import { hashOf } from '../hash.ts'
import { snapshotWithoutCredentials } from './clean-snapshot.ts'
import { FILE_NAME, FileStore } from './file-store.ts'
import { LogFolder, parseLine } from './log-folder.ts'

const fileName = z.string().regex(FILE_NAME)

/** Earlier versions stored credentials, so they are taken out on the way out as well as on the way in. */
const cleanText = z.string().transform(withoutCredentials)

const recordSchema = z.object({
  /** A hash of the address and the tree. Captures with the same id number their nodes alike, on any machine. */
  id: z.string().regex(/^[0-9a-f]{16}$/),
  url: cleanText,
  title: cleanText,
  /** The registrable domain; empty for a page without an address. */
  site: z.string(),
  /** The address or the name of the file that it came from. */
  source: cleanText,
  time: z.string(),
  viewport: z.object({ width: z.number(), height: z.number() }),
  /** The id of the device that it was captured as; absent for the desktop. */
  device: z.string().optional(),
  leaves: z.int().nonnegative().max(PAGE_LIMITS.nodes),
  /** A hash of the site and of what can be seen, to spot a page that comes in twice. */
  fingerprint: z.string(),
  /** The `Page`, as gzipped JSON. */
  capture: fileName,
  /** The HTML of the frozen copy. */
  document: fileName,
  /** A JSON list of the frozen copy's files. */
  listing: fileName,
  thumbnail: fileName.optional(),
})

const lineSchema = z.compile(recordSchema)

export type PageRecord = z.infer<typeof recordSchema>

type StoredFiles = Pick<PageRecord, 'capture' | 'document' | 'listing' | 'thumbnail'>

export interface AddOptions {
  source: string
  /** Adds a page that looks like one already there, so long as its tree or address differs. */
  keepDuplicate?: boolean
  /** Does not restore a page that was removed. */
  keepRemoved?: boolean
}

function identify(page: Page): Pick<PageRecord, 'id' | 'fingerprint'> {
  const seen = page.nodes.filter(({ leaf }) => leaf).map(({ tag, text, attrs }) => [tag, text, attrs.src])
  const tree = page.nodes.map(({ tag, parent, leaf }) => [tag, parent, leaf])
  // A responsive page has the same tree on every device.
  const device = page.device ? [page.device.id] : []
  return {
    id: hashOf(JSON.stringify([page.url, tree, seen, ...device]), 16),
    fingerprint: hashOf(JSON.stringify([siteOf(page.url), seen, ...device]), 16),
  }
}

/** Workspaces get shared, so the folders above a file and the credentials in an address stay out. */
function publicSource(source: string): string {
  const isAddress = /^https?:\/\//i.test(source)
  return withoutCredentials(isAddress ? source : (source.split(/[\\/]/).findLast((part) => part) ?? ''))
}

/** A workspace's pages: their files, and logs that list them. */
export class PageStore {
  readonly files: FileStore
  readonly logs: LogFolder<PageRecord>
  readonly #installation: string
  readonly #records = new Map<string, PageRecord>()
  readonly #byFingerprint = new Map<string, string>()

  constructor(folder: string, installation: string) {
    this.files = new FileStore(folder)
    this.logs = new LogFolder(join(folder, 'pages'), {
      write: JSON.stringify,
      read: (line) => parseLine(line, lineSchema),
    })
    this.#installation = installation
  }

  get records(): ReadonlyMap<string, PageRecord> {
    return this.#records
  }

  /** Reads what is new in the logs, and returns the ids of the pages that came, went or changed. */
  async refresh(): Promise<string[]> {
    const { entries, afresh } = await this.logs.read()
    const gone = afresh ? [...this.#records.keys()] : []
    if (afresh) for (const index of [this.#records, this.#byFingerprint]) index.clear()
    for (const record of entries) {
      // Of two captures of one page, every copy of the workspace shows the same one.
      if (record.time >= (this.#records.get(record.id)?.time ?? '')) this.#records.set(record.id, record)
      this.#byFingerprint.set(record.fingerprint, record.id)
    }
    return [...gone, ...entries.map(({ id }) => id)]
  }

  duplicateOf(page: Page, exactly = false): PageRecord | undefined {
    // Earlier versions identified a page with its credentials.
    const known = [...new Set([pageWithoutCredentials(page), page])].map(identify)
    const alike = exactly ? [] : known.map(({ fingerprint }) => this.#byFingerprint.get(fingerprint) ?? '')
    return [...known.map(({ id }) => id), ...alike].map((id) => this.#records.get(id)).find(Boolean)
  }

  /** The record goes in last, so a crash leaves no page without its files. */
  async write(captured: Snapshot, source: string): Promise<PageRecord> {
    const snapshot = snapshotWithoutCredentials(captured)
    const { page } = snapshot
    const record: PageRecord = {
      ...identify(page),
      url: page.url,
      title: page.title,
      site: siteOf(page.url),
      source: publicSource(source),
      time: new Date().toISOString(),
      viewport: viewportOf(page),
      device: page.device?.id,
      leaves: leafCount(page),
      ...(await this.#writeFiles(snapshot)),
    }
    await this.list([record])
    return record
  }

  /** Takes over a page of another store. It keeps its id even if it loses credentials, so its labels still hold. */
  async copy(from: PageStore, record: PageRecord): Promise<void> {
    const stored = await from.#readStored(record)
    const snapshot = snapshotWithoutCredentials(stored)
    if (snapshot !== stored) return this.list([{ ...record, ...(await this.#writeFiles(snapshot)) }])
    await pLimit(8).map(await from.filesOf(record), async (name) => {
      if (!(await this.files.has(name))) await this.files.put(name, await from.files.read(name))
    })
    await this.list([record])
  }

  async #writeFiles({ page, document, files, thumbnail }: Snapshot): Promise<StoredFiles> {
    const json = Buffer.from(JSON.stringify(page))
    // It could not be read back.
    if (json.length > PAGE_LIMITS.resourceBytes) throw new TooManyBytes()
    await pLimit(8).map(files, ([name, bytes]) => this.files.put(name, bytes))
    return {
      capture: await this.files.add(await promisify(gzip)(json), 'json.gz'),
      document,
      listing: await this.files.add(Buffer.from(JSON.stringify([...files.keys()].sort())), 'json'),
      thumbnail: thumbnail && (await this.files.add(thumbnail, 'jpg')),
    }
  }

  list(records: PageRecord[]): Promise<void> {
    return this.logs.append(this.#installation, records)
  }

  readPage(record: PageRecord): Promise<Page> {
    return readCapture(this.files, record)
  }

  async readSnapshot(record: PageRecord): Promise<Snapshot> {
    return snapshotWithoutCredentials(await this.#readStored(record))
  }

  async #readStored(record: PageRecord): Promise<Snapshot> {
    const files = new Map<string, Uint8Array>()
    for (const name of await this.frozenFiles(record)) files.set(name, await this.files.read(name))
    const thumbnail = record.thumbnail ? await this.files.find(record.thumbnail) : undefined
    return { page: await readStoredPage(this.files, record), document: record.document, files, thumbnail }
  }

  async frozenFiles({ listing }: PageRecord): Promise<string[]> {
    return JSON.parse(new TextDecoder().decode(await this.files.readChecked(listing)))
  }

  /** The names of all that is stored for a page. */
  async filesOf(record: PageRecord): Promise<string[]> {
    const { capture, listing, thumbnail } = record
    return [...(await this.frozenFiles(record)), capture, listing, ...(thumbnail ? [thumbnail] : [])]
  }

  /** False if a file of the page is missing or damaged, as after half a copy. */
  async isWhole(record: PageRecord): Promise<boolean> {
    try {
      await this.files.readChecked(record.capture)
      return (await Promise.all((await this.filesOf(record)).map((name) => this.files.has(name)))).every(Boolean)
    } catch (error) {
      if (error instanceof UserError) return false
      throw error
    }
  }
}

/** Every walk up or down the tree ends if this holds, wherever the workspace came from. */
export function isTree({ nodes }: Page): boolean {
  return nodes.every(({ parent, end }, id) => parent < id && id < end && end <= (nodes[parent]?.end ?? nodes.length))
}

export async function readCapture(files: FileStore, record: PageRecord): Promise<Page> {
  return pageWithoutCredentials(await readStoredPage(files, record))
}

async function readStoredPage(files: FileStore, { capture, leaves }: PageRecord): Promise<Page> {
  const json = await promisify(gunzip)(await files.readChecked(capture), { maxOutputLength: PAGE_LIMITS.resourceBytes })
  const page: Page = JSON.parse(json.toString())
  if (!isTree(page) || leafCount(page) !== leaves)
    throw new UserError(`${capture} does not hold the page that is listed.`)
  return page
}
