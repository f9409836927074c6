import { Readable } from 'node:stream'
import { CsvError, parse } from 'csv-parse'
import { UserError } from '../../engine/errors.ts'
import { withoutUserInfo } from '../../engine/page/credentials.ts'
import { addressIn, bareAddress, layoutOf } from './list-layout.ts'
import type { PageSource } from './saved-page.ts'
import { slicesOf } from './unpack.ts'

interface Row {
  record: string[]
  info: { lines: number; records: number }
}

export function isAddressList(text: string, isCsv: boolean): boolean {
  return layoutOf(text, isCsv) !== undefined
}

function pageOn(source: string, line: number, cell: string): PageSource {
  const address = addressIn(cell)
  const written = withoutUserInfo(cell)
  if (address && !cell.includes('\ufffd')) return { source: written, address }
  const fault = address ? 'has letters that are not UTF-8. Save the list as UTF-8' : 'is not an http or https address'
  return { source, entry: `line ${line}`, error: `Line ${line}: "${written.slice(0, 100)}" ${fault}.` }
}

/** The addresses of a list with one on each line, or of a table's column. `source` names the list in errors. */
export async function* readAddressList(source: string, text: string, isCsv = false): AsyncGenerator<PageSource> {
  const layout = layoutOf(text, isCsv)
  if (!layout) throw new UserError('The list holds no addresses. Put one on each line, such as https://example.org/.')
  const rows = Readable.from(slicesOf(Buffer.from(text))).pipe(parse({ ...layout.csv, info: true }))
  try {
    for await (const { record, info } of rows as AsyncIterable<Row>) {
      const cell = bareAddress(record[layout.column ?? 0])
      if (info.records > layout.headRows && cell && !cell.startsWith('#')) yield pageOn(source, info.lines, cell)
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error
    throw new UserError(
      `The table cannot be read after row ${error.records}: a quote is left open, or a row is over 1 MB.`,
    )
  }
}
