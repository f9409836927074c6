import { UserError } from '../../engine/errors.ts'
import { type BundledFile, bundledPage } from './bundle.ts'
import { contentParts, decodeBody, decodeWords, type MimePart, parameterOf, parsePart } from './mime.ts'
import type { SavedPage, Stated } from './saved-page.ts'
import { isHtmlType } from './text.ts'

function withoutBrackets(contentId: string | undefined): string | undefined {
  return contentId?.replace(/^<|>$/g, '')
}

function fileOf(part: MimePart): BundledFile {
  const location = decodeWords(part.headers.get('content-location') ?? '')
  return {
    location,
    contentId: withoutBrackets(part.headers.get('content-id')),
    type: part.headers.get('content-type') ?? '',
    bytes: () => decodeBody(part),
  }
}

/** Reads MHTML (RFC 2557). Only the document is decoded now; a resource is when it is asked for. */
export function readMhtml(bytes: Buffer, stated: Stated): SavedPage {
  const message = parsePart(bytes.subarray(bytes.findIndex((byte) => byte > 32 && byte < 127)))
  if (!message) throw new UserError('This MHTML file ends within its headers.')
  const files = contentParts(message).map(fileOf)
  const start = withoutBrackets(parameterOf(message.headers.get('content-type'), 'start'))
  const pages = files.filter(({ type }) => isHtmlType(type))
  const document = pages.find(({ contentId }) => start && contentId === start) ?? pages[0]
  if (!document) throw new UserError('This MHTML file holds no HTML page.')
  document.location ||= message.headers.get('snapshot-content-location') ?? fileOf(message).location
  return bundledPage(document, files, stated)
}
