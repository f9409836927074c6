import { UserError } from '../../engine/errors.ts'
import { decodeText } from '../decoding.ts'
import type { InputFile } from './input-file.ts'
import { listingKind } from './listing-kind.ts'

/** `text` is whatever else is not binary, which may be a list of addresses. */
export type Format = 'html' | 'mhtml' | 'webarchive' | 'warc' | 'wacz' | 'har' | 'listing' | 'text'

const HTML_NAME = /\.[sx]?html?(\.gz)?$/i
export const LIST_NAME = /\.(txt|csv|tsv)(\.gz)?$/i
const HTML_TAG = /<(!doctype\s+html|html|head|body|meta|title|div|p|h[1-6]|table|a|script|article|main|ul)[\s>]/i

export function notAPage(): UserError {
  return new UserError(
    'This is not a web page. Pagewalk reads HTML, MHTML, webarchive, WARC, WACZ, HAR, lists of addresses, sitemaps, feeds and OPML.',
  )
}

/** Goes by the content, since files get renamed. */
export function formatOf({ path, head }: InputFile): Format {
  if (head.length === 0) throw new UserError('The file is empty.')
  const magic = head.toString('latin1', 0, 8)
  if (magic.startsWith('WARC/')) return 'warc'
  if (magic === 'bplist00') return 'webarchive'
  if (magic.startsWith('PK\x03\x04')) return 'wacz'
  const text = decodeText(head).trimStart()
  if (/^\{[\s\S]*"log"\s*:\s*\{/.test(text)) return 'har'
  if (/^[\w-]+:/.test(text) && /^(mime-version|content-type):/im.test(text)) return 'mhtml'
  if (listingKind(text)) return 'listing'
  if (text.startsWith('<') && HTML_TAG.test(text) && !/<(svg|rss|feed)[\s>]/.test(text.split(HTML_TAG)[0]))
    return 'html'
  if (LIST_NAME.test(path) && text !== '') return 'text'
  // A stray control character occurs in real pages, but not at their very start.
  if (text.startsWith('%PDF-') || /[^\P{Cc}\s]/u.test(text.slice(0, 64))) throw notAPage()
  if (HTML_NAME.test(path) || (!/^[{[]/.test(text) && /^\s*<(!doctype html|html)[\s>]/im.test(text.slice(0, 1024))))
    return 'html'
  if (text === '') throw new UserError('The file is empty.')
  return 'text'
}
