import { Readable } from 'node:stream'
import { createInflateRaw } from 'node:zlib'
import { fromBufferPromise, openPromise } from 'yauzl'
import { messageOf, UserError } from '../../engine/errors.ts'
import { withoutCredentials } from '../../engine/page/credentials.ts'
import { resourceKey } from './addresses.ts'
import type { Archive } from './archive.ts'
import { DiskMap } from './disk-map.ts'
import { type InputFile, readWhole } from './input-file.ts'
import { jsonItems } from './json-items.ts'
import { GZIPPED_WACZ_LIMIT, MAX_PARTS, tooManyParts } from './limits.ts'
import { inflate, type Stored, slicesOf } from './unpack.ts'
import { warcArchive } from './warc.ts'

const WARC_NAME = /\.warc(\.gz)?$/i
const PAGE_LIST_NAME = /(^|\/)pages\/[^/]+\.jsonl$/i

/** The entries that matter, read where they lie. Their names only choose them: nothing is extracted. */
async function entriesOf(file: InputFile): Promise<[name: string, Stored][]> {
  const whole = file.gzipped ? await readWhole(file, GZIPPED_WACZ_LIMIT) : undefined
  const options = { autoClose: false, decodeStrings: false }
  const zip = await (whole ? fromBufferPromise(whole, options) : openPromise(file.path, options))
  try {
    if (zip.entryCount > MAX_PARTS) throw tooManyParts()
    const entries: [string, Stored][] = []
    for await (const entry of zip.eachEntry()) {
      const name = entry.fileNameRaw.toString()
      if (name.startsWith('__MACOSX/') || !(WARC_NAME.test(name) || PAGE_LIST_NAME.test(name))) continue
      if (entry.isEncrypted()) throw new UserError('This archive is encrypted.')
      const { fileDataStart: start } = await zip.readLocalFileHeaderPromise(entry, { minimal: true })
      const size = entry.compressedSize
      if (size === 0) continue
      const raw = (offset = 0): AsyncIterable<Buffer> =>
        whole
          ? Readable.from(slicesOf(whole.subarray(start + offset, start + size)))
          : file.range(start + offset, start + size)
      const access =
        entry.compressionMethod === 0
          ? { open: raw, openAt: raw }
          : { open: () => inflate(raw(), size, createInflateRaw) }
      entries.push([name, { size, gzipped: /\.gz$/i.test(name), ...access }])
    }
    return entries
  } finally {
    zip.close()
  }
}

async function* listedUrls(lists: Stored[]): AsyncGenerator<string> {
  for (const list of lists) {
    for await (const line of jsonItems(list.open(), [])) {
      const { url } = line as { url?: unknown }
      if (typeof url === 'string') yield resourceKey(url)
    }
  }
}

/** A ZIP file of WARC files, with a list of which responses are pages rather than frames. */
export async function waczArchive(file: InputFile, notify: (message: string) => void): Promise<Archive> {
  const entries = await entriesOf(file).catch((error) => {
    throw error instanceof UserError
      ? error
      : new UserError(`This ZIP file is damaged or cut short (${messageOf(error)}).`)
  })
  const named = (pattern: RegExp): Stored[] => entries.filter(([name]) => pattern.test(name)).map(([, entry]) => entry)
  const [files, lists] = [named(WARC_NAME), named(PAGE_LIST_NAME)]
  if (files.length === 0) throw new UserError('This ZIP file is not a WACZ archive. Unpack it and give the folder.')

  let known: DiskMap | undefined
  for await (const url of listedUrls(lists)) {
    known ??= new DiskMap()
    known.add(`listed ${url}`)
  }
  if (!known) return warcArchive(files)
  const marks = known
  const archive = warcArchive(files, (url, location) => {
    if (!marks.has(`listed ${url}`)) return false
    marks.add(`found ${url}`)
    if (location) marks.add(`listed ${location}`)
    return true
  })
  return {
    ...archive,
    async *pages() {
      yield* archive.pages()
      for await (const url of listedUrls(lists)) {
        if (marks.add(`found ${url}`)) notify(`${withoutCredentials(url)} is listed, but no HTML was recorded for it.`)
      }
    },
  }
}
