import { UserError } from '../../engine/errors.ts'
import { type HeaderFields, parseHeaders, splitHeaders } from './headers.ts'
import { MAX_PARTS, tooManyParts } from './limits.ts'

// Ours, since postal-mime, being made for mail, drops each part's Content-Location and decodes all parts at once.

export interface MimePart {
  headers: HeaderFields
  /** Still in its transfer encoding. */
  body: Buffer
}

const MAX_NESTING = 8
const [LF, CR, DASH, EQUALS] = Buffer.from('\n\r-=')
const HEX = Int8Array.from({ length: 256 }, (_, byte) =>
  '0123456789abcdef'.indexOf(String.fromCharCode(byte).toLowerCase()),
)

export function parameterOf(field: string | undefined, name: string): string | undefined {
  const match = new RegExp(`;\\s*${name}\\s*=\\s*(?:"([^"]*)"|([^\\s;]+))`, 'i').exec(field ?? '')
  return match?.[1] ?? match?.[2]
}

export function parsePart(bytes: Buffer): MimePart | undefined {
  const split = splitHeaders(bytes)
  return split && { headers: parseHeaders(split.head), body: split.body }
}

/** The parts that hold content, in order, however the multiparts around them nest. Nothing is decoded or copied. */
export function contentParts(message: MimePart): MimePart[] {
  const parts: MimePart[] = []
  let seen = 0
  const visit = (part: MimePart, depth: number): void => {
    const type = part.headers.get('content-type') ?? ''
    const boundary = /^multipart\//i.test(type) && parameterOf(type, 'boundary')
    if (!boundary) return void parts.push(part)
    if (depth === MAX_NESTING) throw new UserError(`Its parts nest deeper than the limit of ${MAX_NESTING} levels.`)
    const { body } = part
    const delimiter = Buffer.from(`--${boundary}`)
    for (let at = nextDelimiter(body, delimiter, 0); at >= 0 && body[at + delimiter.length] !== DASH; ) {
      if (++seen > MAX_PARTS) throw tooManyParts()
      const start = body.indexOf(LF, at) + 1 || body.length
      at = nextDelimiter(body, delimiter, start)
      // The line break before a delimiter belongs to the delimiter.
      const end = at < 0 ? body.length : at - (body[at - 2] === CR ? 2 : 1)
      const child = parsePart(body.subarray(start, end))
      if (child) visit(child, depth + 1)
      if (at < 0) throw new UserError('This MHTML file is cut short: it ends before its closing boundary.')
    }
  }
  visit(message, 0)
  return parts
}

function nextDelimiter(body: Buffer, delimiter: Buffer, from: number): number {
  for (let at = body.indexOf(delimiter, from); at >= 0; at = body.indexOf(delimiter, at + delimiter.length)) {
    const after = at + delimiter.length
    const ends = !(body[after] > 32) || (body[after] === DASH && body[after + 1] === DASH)
    if (ends && (at === 0 || body[at - 1] === LF)) return at
  }
  return -1
}

export function decodeBody({ headers, body }: MimePart): Buffer {
  const encoding = headers.get('content-transfer-encoding')?.toLowerCase()
  if (encoding === 'base64') return Buffer.from(body.toString('latin1'), 'base64')
  return encoding === 'quoted-printable' ? decodeQuotedPrintable(body) : body
}

function decodeQuotedPrintable(input: Buffer): Buffer {
  const output = Buffer.allocUnsafe(input.length)
  const { length } = input
  let size = 0
  for (let at = 0; at < length; at++) {
    const byte = input[at]
    if (byte !== EQUALS) output[size++] = byte
    else if (at + 1 === length || input[at + 1] === LF) at += 1
    else if (input[at + 1] === CR && input[at + 2] === LF) at += 2
    else if (at + 2 < length && (HEX[input[at + 1]] | HEX[input[at + 2]]) >= 0) {
      output[size++] = HEX[input[at + 1]] * 16 + HEX[input[at + 2]]
      at += 2
    } else output[size++] = byte
  }
  return output.subarray(0, size)
}

/** Undoes the `=?charset?Q?…?=` words in which a header holds what is not ASCII. */
export function decodeWords(field: string): string {
  return field.replace(/=\?[\w-]+\?([bq])\?([^?\s]*)\?=\s*/gi, (_, encoding: string, text: string) => {
    const isBase64 = encoding.toLowerCase() === 'b'
    const bytes = isBase64 ? Buffer.from(text, 'base64') : decodeQuotedPrintable(Buffer.from(text.replaceAll('_', ' ')))
    // Percent-escapes keep a character whole that is split over two words, and these fields hold addresses.
    return bytes
      .toString('latin1')
      .replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`)
  })
}
