import { z } from 'zod'
import { UserError } from '../../engine/errors.ts'
import { withoutCredentials } from '../../engine/page/credentials.ts'
import { webAddress } from './addresses.ts'
import { type Archive, type ArchivedPage, mayBeShown } from './archive.ts'
import { jsonItems } from './json-items.ts'
import { HTML_LIMIT, RESOURCE_LIMIT } from './limits.ts'
import { isHtmlType } from './text.ts'
import { type Stored, unpack } from './unpack.ts'
import { isZstd, unpackZstd } from './zstd.ts'

const optionalText = z.string().nullish().catch(undefined)
const headerList = z.array(z.object({ name: z.string(), value: z.string() })).catch([])

const entrySchema = z.object({
  pageref: optionalText,
  _frameref: optionalText,
  _resourceType: optionalText,
  request: z.object({ url: z.string(), headers: headerList }),
  response: z.object({
    status: z.number(),
    headers: headerList,
    redirectURL: optionalText,
    content: z.object({ mimeType: optionalText, text: optionalText, encoding: optionalText }).catch({}),
  }),
})

type Entry = z.infer<typeof entrySchema> & { number: number; url: string }

function header(headers: z.infer<typeof headerList>, name: string): string | undefined {
  return headers.find((field) => field.name.toLowerCase() === name)?.value
}

async function* entriesOf(file: Stored): AsyncGenerator<Entry> {
  let number = 0
  for await (const item of jsonItems(unpack(file), ['log', 'entries', '*'])) {
    number++
    const entry = entrySchema.safeParse(item).data
    const url = webAddress(entry?.request.url)
    if (entry && url) yield { ...entry, number, url }
  }
}

/** A 304 counts because browsers record the cached content with it. */
function succeeded({ response: { status } }: Entry): boolean {
  return status === 200 || status === 203 || status === 304
}

function contentOf({ response: { content, headers } }: Entry): { type: string; bytes(): Buffer } {
  const type = header(headers, 'content-type') ?? content.mimeType ?? ''
  const text = content.text ?? ''
  if (content.encoding === 'base64') {
    const bytes = (): Buffer => {
      const body = Buffer.from(text, 'base64')
      // A recorder undoes only the encodings that it knows.
      return header(headers, 'content-encoding') && isZstd(body)
        ? unpackZstd(body, isHtmlType(type) ? HTML_LIMIT : RESOURCE_LIMIT)
        : body
    }
    return { type, bytes }
  }
  // The recorder has decoded the text, so the charset that the server named no longer holds.
  return { type: `${type.split(';')[0]}; charset=utf-8`, bytes: () => Buffer.from(text) }
}

/** Tells what the user went to from frames and fetched fragments, by whichever sign the recorder left. */
function pageTest(): (entry: Entry) => boolean {
  const mainFrames = new Map<string, Entry['_frameref']>()
  return ({ pageref, _frameref: frame, _resourceType: kind, request }) => {
    const destination = header(request.headers, 'sec-fetch-dest')
    if ((destination ?? kind ?? 'document') !== 'document') return false
    if (!pageref) return true
    if (mainFrames.has(pageref)) return Boolean(destination || (frame && frame === mainFrames.get(pageref)))
    mainFrames.set(pageref, frame)
    return true
  }
}

export function harArchive(file: Stored, notify: (message: string) => void): Archive {
  return {
    async *pages(): AsyncGenerator<ArchivedPage> {
      const isPage = pageTest()
      for await (const entry of entriesOf(file)) {
        const { type, bytes } = contentOf(entry)
        if (!succeeded(entry) || !isHtmlType(type) || !isPage(entry)) continue
        const { url, number, response } = entry
        if (response.content.text) yield { entry: `entry ${number}`, url, type, bytes: async () => bytes() }
        else notify(`${withoutCredentials(url)} was recorded without its content.`)
      }
    },
    async indexInto(index) {
      for await (const entry of entriesOf(file)) {
        const { type, bytes } = contentOf(entry)
        const { redirectURL, headers, content } = entry.response
        const location = redirectURL || header(headers, 'location')
        if (succeeded(entry) && content.text && mayBeShown(type)) {
          try {
            index.add(entry.url, type, bytes())
          } catch (error) {
            if (!(error instanceof UserError)) throw error
            index.addDamaged(entry.url, type, error)
          }
        } else if (location) index.addRedirect(entry.url, location)
      }
    },
  }
}
