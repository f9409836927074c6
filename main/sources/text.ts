import { isUtf8 } from 'node:buffer'
import { ResultType, Sniffer } from 'encoding-sniffer/sniffer'
import { computedMIMEType } from 'whatwg-mimetype'
import { UserError } from '../../engine/errors.ts'
import { charsetOf, DECLARATION_BYTES, decodeText } from '../decoding.ts'
import { HTML_LIMIT, tooLarge } from './limits.ts'
import { NotAPage } from './not-a-page.ts'

/** A stray control character occurs in real pages, but not at their very start. */
export const SIGNATURE_BYTES = 64

/** Empty in XHTML, but to an HTML parser each of these would swallow the rest of the page. */
const SELF_CLOSED = /<(script|style|title|textarea|iframe)((?:\s[^<>]*)?)\/>/g

export function isHtmlType(contentType: string): boolean {
  return /^\s*(text\/html|application\/xhtml\+xml)\s*(;|$)/i.test(contentType)
}

/** Servers send downloads as `text/html` too. Throws if content that starts so is binary by the MIME Sniffing standard. */
export function refuseBinary(start: string): void {
  const { essence } = computedMIMEType(Buffer.from(start.trimStart().slice(0, SIGNATURE_BYTES)))
  if (!essence.startsWith('text/')) throw new NotAPage(`This is not a web page: its content is ${essence}.`, essence)
}

/** The standard's name for what the user typed, such as `windows-1252` for `latin1`. */
export function encodingNamed(label: string): string {
  const { encoding, resultType } = new Sniffer({ userEncoding: label.trim() })
  if (resultType === ResultType.PASSED && encoding !== 'replacement') return encoding
  throw new UserError(`"${label}" is not a known encoding. Give one such as windows-1252, shift_jis or gbk.`)
}

/** What a document declares, else UTF-8 if it is that, else `stated`. Nothing is guessed. */
export function encodingOf(bytes: Uint8Array, contentType: string, stated?: string): string | undefined {
  const sniffer = new Sniffer({ transportLayerEncodingLabel: charsetOf(contentType), maxBytes: DECLARATION_BYTES })
  sniffer.write(bytes)
  if (sniffer.resultType !== ResultType.DEFAULT) return sniffer.encoding
  return isUtf8(bytes) ? 'UTF-8' : stated
}

/** `stated` is the encoding to take if the document declares none and is not UTF-8. */
export function decodeHtml(bytes: Uint8Array, contentType = '', stated?: string): string {
  if (bytes.length > HTML_LIMIT.bytes) throw tooLarge(HTML_LIMIT)
  const encoding = encodingOf(bytes, contentType, stated)
  const html = decodeText(bytes, contentType, encoding)
  refuseBinary(html)
  if (!encoding) {
    throw new UserError(
      'It declares no encoding and is not UTF-8. State one, such as windows-1252, shift_jis or gbk, with --encoding or in the Import dialog.',
    )
  }
  const isXhtml = contentType.includes('xhtml') || html.startsWith('<?xml')
  return isXhtml ? html.replace(SELF_CLOSED, '<$1$2></$1>') : html
}

/** A page's HTML, and the encoding that its frames and style sheets fall back on. */
export function decodePage(
  bytes: Uint8Array,
  contentType: string,
  stated?: string,
): { html: string; encoding?: string } {
  const own = encodingOf(bytes, contentType, stated)
  return { html: decodeHtml(bytes, contentType, stated), encoding: own?.startsWith('UTF-') ? stated : own }
}
