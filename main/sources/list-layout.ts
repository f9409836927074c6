import type { Options } from 'csv-parse'
import { parse } from 'csv-parse/sync'
import { parse as parseHost } from 'tldts'
import { typedAddress } from './addresses.ts'

/** How a list of addresses is laid out. */
interface ListLayout {
  csv: Options
  /** Undefined for a list that is no table, where a comma is part of the address. */
  column: number | undefined
  /** How many rows are titles and column names. */
  headRows: number
}

type Candidate = ListLayout & { score: number }

const SAMPLE = { characters: 2 ** 15, rows: 50, columns: 1000 }
const COLUMN_NAME = /^\s*(page[ _]?)?(urls?|uri|address(es)?|links?|href|web ?sites?)\s*$/i
const SCHEME = /^https?:\/\//i

/** Without what editors, mail and chat programs put around an address. */
export function bareAddress(cell = ''): string {
  return cell
    .replace(/[\u200b\u200e\u200f\u2060\ufeff]/g, '')
    .trim()
    .replace(/^(?:[-*•]|\d+[.)])\s+/, '')
    .replace(/\s#\s.*$/, '')
    .trim()
    .replace(/^["'“‘<](.*)["'”’>],?$/, '$1')
}

export function addressIn(cell: string | undefined): string | undefined {
  const text = bareAddress(cell)
  const address = /\s/.test(text) && !isSpacedPath(text) ? undefined : typedAddress(text)
  if (!address || SCHEME.test(text) || address.startsWith('http:')) return address
  // Without a scheme, only the suffix tells a host from a file name or an abbreviation.
  return parseHost(address).isIcann ? address : undefined
}

/** A blank may be part of a file's name. Elsewhere it more likely parts the address from a remark or a second one. */
function isSpacedPath(text: string): boolean {
  return /\.\w{2,5}$/.test(text) && !/\shttps?:|\t/i.test(text)
}

function read(sample: string, delimiter: string, options: Options): { csv: Options; rows: string[][] } {
  const csv: Options = {
    delimiter,
    record_delimiter: ['\r\n', '\n', '\r'],
    comment: '#',
    comment_no_infix: true,
    relax_column_count: true,
    relax_quotes: true,
    skip_records_with_empty_values: true,
    max_record_size: 2 ** 20,
    ...options,
  }
  return { csv, rows: parse(sample, { ...csv, skip_records_with_error: true, to: SAMPLE.rows }) as string[][] }
}

function asTable(sample: string, delimiter: string, options: Options, isCsv: boolean): Candidate | undefined {
  const { csv, rows } = read(sample, delimiter, options)
  const first = rows.findIndex((row) => row.some(addressIn))
  if (first < 0) return undefined
  const head = rows.slice(0, first).findLastIndex((row) => row.some((cell) => COLUMN_NAME.test(cell)))
  const headRows = head >= 0 ? head + 1 : rows.slice(0, first).findLastIndex((row) => row.length > 1) + 1
  const [names, body] = [rows[headRows - 1] ?? [], rows.slice(headRows)]
  const scores = rows[first].slice(0, SAMPLE.columns).map((_, column) => {
    const found = body.filter((row) => addressIn(row[column]))
    const score = found.length + 2 * found.filter((row) => SCHEME.test(bareAddress(row[column]))).length
    return found.length * 3 < body.length ? 0 : COLUMN_NAME.test(names[column] ?? '') ? 10 * score : score
  })
  const score = Math.max(...scores)
  const column = scores.indexOf(score)
  // Addresses hold commas and semicolons too, so it takes column names or rows of one width to make a table.
  const isRegular =
    body.every((row) => row.length > 1) && (isCsv || !body.every((row) => addressIn(row.join(delimiter))))
  return score && (names.length > 1 || isRegular)
    ? { csv, column, headRows, score: names.length > 1 ? 2 * score : score }
    : undefined
}

function asLines(sample: string, isCsv: boolean): ListLayout | undefined {
  const { csv, rows } = read(sample, '\0', { quote: null })
  const isAddress = ([line]: string[]): boolean => addressIn(line) !== undefined
  const first = rows.findIndex(isAddress)
  if (first < 0 || rows.filter(isAddress).length * 3 < rows.length - 1) return undefined
  const named = rows.slice(0, first).findLastIndex(([line]) => COLUMN_NAME.test(bareAddress(line))) + 1
  return { csv, column: undefined, headRows: named || (isCsv ? Math.min(first, 1) : 0) }
}

/** Works the layout out from the start of a text; undefined if it is no list of addresses. */
export function layoutOf(text: string, isCsv: boolean): ListLayout | undefined {
  const sample = text.slice(0, SAMPLE.characters)
  const declared = /^"?sep=(.)"?[\r\n]/.exec(sample)?.[1]
  const tables = (declared ? [declared] : ['\t', ';', ',', '|']).flatMap(
    (delimiter) => asTable(sample, delimiter, { from_line: declared ? 2 : 1 }, isCsv) ?? [],
  )
  return tables.sort((a, b) => b.score - a.score)[0] ?? asLines(sample, isCsv)
}
