import { parse } from 'csv-parse/sync'
import { messageOf, UserError } from '../../engine/errors.ts'
import { isPredictionHeader, predictionTable } from '../../engine/formats/prediction-table.ts'
import { type PredictedPage, readPredictedPage } from '../../engine/formats/predictions.ts'
import type { Scheme } from '../../engine/scheme/scheme.ts'
import { decodeText } from '../decoding.ts'
import { type InputFile, peekFile, readWhole } from './input-file.ts'
import { checkJsonStart, JSON_NAME, jsonItems } from './json-items.ts'
import { PREDICTIONS_LIMIT } from './limits.ts'
import { asUtf8 } from './utf8.ts'

const DELIMITERS = [',', ';', '\t', '|']
/** Titles may stand above the column names. */
const HEAD_ROWS = 20

const CSV = {
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_column_count: true,
  relax_quotes: true,
  skip_records_with_empty_values: true,
}

async function readJson(file: InputFile, isArray: boolean, scheme: Scheme): Promise<PredictedPage[]> {
  const pages: PredictedPage[] = []
  let number = 0
  for await (const json of jsonItems(asUtf8(file), isArray ? ['*'] : [], { limit: PREDICTIONS_LIMIT })) {
    number++
    try {
      const page = readPredictedPage(json as object, scheme)
      if (page) pages.push(page)
    } catch (error) {
      throw new UserError(`Entry ${number}: ${messageOf(error).replace(/\.$/, '')}.`)
    }
  }
  return pages
}

async function readTable(file: InputFile, scheme: Scheme): Promise<PredictedPage[]> {
  const head = decodeText(file.head)
  const delimiter = DELIMITERS.find((delimiter) =>
    parse(head, { ...CSV, delimiter, to: HEAD_ROWS, skip_records_with_error: true }).some(isPredictionHeader),
  )
  if (!delimiter)
    throw new UserError(
      'This is not what classify --json prints, Label Studio tasks, or a CSV table with the columns page, path and category.',
    )
  let table: ReturnType<typeof predictionTable> | undefined
  parse(decodeText(await readWhole(file, PREDICTIONS_LIMIT)), {
    ...CSV,
    delimiter,
    comment: '#',
    comment_no_infix: true,
    on_record(row: string[], { lines }) {
      if (table) table.add(row, lines)
      else if (isPredictionHeader(row)) table = predictionTable(row, scheme)
      return null
    },
  })
  return table?.pages() ?? []
}

/** A file with a fault is refused whole, since a part of a model's answers would be scored as the whole. */
export async function readPredictionFile(path: string, scheme: Scheme): Promise<PredictedPage[]> {
  const file = await peekFile(path)
  const start = decodeText(file.head).trimStart()
  if (!start) throw new UserError('The file is empty.')
  if (JSON_NAME.test(path)) checkJsonStart(start)
  const [first] = start
  const pages = await (first === '{' || first === '[' ? readJson(file, first === '[', scheme) : readTable(file, scheme))
  if (!pages.length) throw new UserError('It holds no predictions.')
  return pages
}
