import { UserError } from '../../engine/errors.ts'
import { resourceKey, webAddress } from './addresses.ts'
import { type Archive, type ArchivedPage, mayBeShown, type ResourceIndex } from './archive.ts'
import { parseHeaders, splitHeaders } from './headers.ts'
import { decodeHttpBody } from './http-body.ts'
import { type ByteLimit, HTML_LIMIT, RESOURCE_LIMIT, tooLarge } from './limits.ts'
import { isHtmlType } from './text.ts'
import { type Stored, unpack, unpackMembers } from './unpack.ts'
import { type WarcRecord, warcRecords } from './warc-records.ts'

interface Response {
  url: string
  type: string
  /** Where it redirects to. */
  location?: string
  /** It stands for an earlier response with the same content, and has none itself. */
  revisit: boolean
  hasContent: boolean
  /** Why the record holds only a part of the content, if it says so. */
  cut?: UserError
  content(limit: ByteLimit): Promise<Buffer>
}

const HTTP_HEADER_BYTES = 2 ** 16

function cutOf({ headers }: WarcRecord): UserError | undefined {
  const reason = headers.get('warc-truncated')
  if (reason !== undefined) return new UserError(`The crawler cut it short (WARC-Truncated: ${reason}).`)
  return headers.has('warc-segment-number')
    ? new UserError('It is split into segments, which are not read.')
    : undefined
}

async function responseIn(record: WarcRecord): Promise<Response | undefined> {
  const kind = record.headers.get('warc-type') ?? ''
  // wget puts the address in angle brackets.
  const url = webAddress(record.headers.get('warc-target-uri')?.replace(/^<|>$/g, ''))
  if (!url || !['response', 'revisit', 'resource'].includes(kind)) return undefined
  const first = await record.peek(HTTP_HEADER_BYTES)
  const http = kind === 'resource' ? undefined : splitHeaders(first)
  if (kind === 'response' && !http) return undefined
  const headers = http ? parseHeaders(http.head) : record.headers
  const start = http ? first.length - http.body.length : 0
  const status = http ? Number(/^\S+ +(\d{3})/.exec(http.head)?.[1]) : 200
  const looksLikeHtml = /^\s*<(!doctype html|html)/i.test(first.toString('latin1', start, start + 100))
  const cut = cutOf(record)
  return {
    url,
    cut,
    type: headers.get('content-type') ?? (looksLikeHtml ? 'text/html' : ''),
    location: status >= 300 && status < 400 ? headers.get('location') : undefined,
    revisit: kind === 'revisit',
    hasContent: kind !== 'revisit' && (status === 200 || status === 203) && record.length > start,
    async content(limit) {
      if (cut) throw cut
      if (record.length - start > limit.bytes) throw tooLarge(limit)
      return decodeHttpBody((await record.peek(record.length)).subarray(start), headers, limit)
    },
  }
}

async function indexFile(file: Stored, fileNumber: number, index: ResourceIndex): Promise<void> {
  // Where each record is a gzip member of its own, as is usual, it can be read again from the archive itself.
  const members = new Map<number, number>()
  const chunks =
    file.gzipped && file.openAt ? unpackMembers(file, (at, stored) => members.set(at, stored)) : unpack(file)
  for await (const record of warcRecords(chunks)) {
    const offset = file.gzipped ? members.get(record.position) : record.position
    for (const at of members.keys()) {
      if (at > record.position) break
      members.delete(at)
    }
    const response = await responseIn(record)
    if (!response) continue
    const { url, type, location, revisit } = response
    const digest = record.headers.get('warc-payload-digest')
    if (location) index.addRedirect(url, location)
    else if (revisit && digest) index.addDigest(url, digest, false)
    else if (response.cut) index.addDamaged(url, type, response.cut)
    else if (response.hasContent && mayBeShown(type)) {
      const place = file.openAt && offset !== undefined ? [fileNumber, offset] : undefined
      const content =
        place ?? (await response.content(RESOURCE_LIMIT).catch((error) => index.addDamaged(url, type, error)))
      if (content) index.add(url, type, content)
      if (content && digest) index.addDigest(url, digest, true)
    }
  }
}

async function contentAt(file: Stored, offset: number): Promise<Uint8Array> {
  const open = (): AsyncIterable<Buffer> => (file as Required<Stored>).openAt(offset)
  for await (const record of warcRecords(unpack({ ...file, open }))) {
    const response = await responseIn(record)
    if (response) return await response.content(RESOURCE_LIMIT)
    break
  }
  throw new Error('The archive changed while it was read.')
}

/** Each HTML response is a page if `wanted` says so. It hears of redirects too, with where they lead. */
export function warcArchive(
  files: Stored[],
  wanted: (url: string, location?: string) => boolean = () => true,
): Archive {
  return {
    async *pages(): AsyncGenerator<ArchivedPage> {
      let count = 0
      for (const file of files) {
        for await (const record of warcRecords(unpack(file))) {
          count++
          const response = await responseIn(record)
          if (!response) continue
          const { url, type, location } = response
          if (location) wanted(resourceKey(url), resourceKey(location, url))
          if (!response.hasContent || !isHtmlType(type) || !wanted(resourceKey(url))) continue
          const entry = record.headers.get('warc-record-id')?.replace(/^<|>$/g, '') ?? `record ${count}`
          yield { entry, url, type, bytes: () => response.content(HTML_LIMIT) }
        }
      }
    },
    async indexInto(index) {
      for (const [number, file] of files.entries()) await indexFile(file, number, index)
    },
    readAt: ([number, offset]) => contentAt(files[number], offset),
  }
}
