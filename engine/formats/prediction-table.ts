import { UserError } from '../errors.ts'
import type { OutsideBlock } from '../page/outside.ts'
import { NONE } from '../scheme/categories.ts'
import type { Scheme } from '../scheme/scheme.ts'
import { shortened } from '../wording.ts'
import type { PageName, PredictedPage } from './predictions.ts'
import { blockColumns } from './table.ts'

/** What a column may be called. The earlier name wins. */
const HEADINGS = {
  page: ['page', 'source', 'file', 'page_id'],
  url: ['url'],
  paths: ['paths', 'path', 'xpath', 'xpaths'],
  category: ['category', 'prediction', 'predicted', 'pred', 'predicted_category', 'predicted_label', 'label'],
  confidence: ['confidence', 'probability', 'score'],
}

const MISSING = /^(|na|n\/a|#n\/a|nan|null)$/i

/** Without the apostrophe that keeps a spreadsheet from reading a formula. */
const cleaned = (cell = ''): string => cell.trim().replace(/^'(?=[=+\-@/])/, '')
const folded = (heading: string): string => cleaned(heading).toLowerCase().replace(/\s+/g, '_')

function columnsOf(row: readonly string[]): Record<keyof typeof HEADINGS, number> {
  // In our own table that column holds people's labels.
  const names = row.map(folded).map((name, _, all) => (name === 'label' && all.includes('label_origin') ? '' : name))
  const at = (wanted: string[]): number => wanted.map((name) => names.indexOf(name)).find((index) => index >= 0) ?? -1
  const { page, url, paths, category, confidence } = HEADINGS
  return { page: at(page), url: at(url), paths: at(paths), category: at(category), confidence: at(confidence) }
}

export function isPredictionHeader(row: readonly string[]): boolean {
  const { page, url, paths } = columnsOf(row)
  return paths >= 0 && Math.max(page, url) >= 0
}

/** Undefined for a missing value, and NaN for text. A comma is a decimal mark, unless it may part thousands. */
function numberIn(cell: string): number | undefined {
  if (MISSING.test(cell)) return undefined
  if (/^(true|false)$/i.test(cell)) return +/^t/i.test(cell)
  if (/^[-−]?[1-9]\d{0,2},\d{3}$/.test(cell)) return Number.NaN
  const value = Number(cell.replace('−', '-').replace(',', '.').replace(/\s*%$/, 'e-2'))
  return Number.isFinite(value) ? value : Number.NaN
}

/** A spreadsheet may save in a local code page, which does no harm in the cells that are not read. */
function refuseGarbled(cells: readonly string[], place: string): void {
  if (cells.some((cell) => cell.includes('\ufffd')))
    throw new UserError(`${place} has letters that are not UTF-8. Save the table as UTF-8.`)
}

/** Gathers a table's rows by page. A column of numbers that our own table lacks is a feature. */
export function predictionTable(
  header: readonly string[],
  scheme: Scheme,
): { add(row: readonly string[], line: number): void; pages(): PredictedPage[] } {
  const at = columnsOf(header)
  refuseGarbled(header, 'The row of column names')
  const names = header.map(folded)
  const twice = Object.values(at).find((column) => column >= 0 && names.lastIndexOf(names[column]) !== column)
  if (twice !== undefined) throw new UserError(`The table has two columns called “${names[twice]}”.`)
  const ours = new Set(blockColumns(scheme).map(({ name }) => folded(name)))
  // Beside our own predictions, the scores are ours too.
  const hasOwnScores = names[at.category] === 'prediction' || !names.includes('prediction')
  const columns = [...names.keys()].filter((column) => !Object.values(at).includes(column))
  const scored = columns.filter((column) => hasOwnScores && names[column].startsWith('score_'))
  const extra = columns.filter((column) => !ours.has(names[column]) && !/^(score_|unnamed:|$)/.test(names[column]))
  const numeric = new Set<number>()
  const faults = new Map<number, UserError>()
  let hasDecimalComma = false
  /** For the first number whose point may part thousands. */
  let pointFault: UserError | undefined
  const pages = new Map<string, PageName & { blocks: OutsideBlock[] }>()

  function add(row: readonly string[], line: number): void {
    const cell = (column: number): string => cleaned(row[column])
    const fault = (column: number, what: string): UserError =>
      new UserError(
        `Line ${line}: “${shortened(cell(column), 40)}” in the column ${cleaned(header[column])} is not ${what}.`,
      )
    const valuesOf = (own: number[], prefix: RegExp): Record<string, number> | undefined => {
      const entries = own.flatMap((column) => {
        const value = numberIn(cell(column))
        if (value === undefined) return []
        hasDecimalComma ||= !Number.isNaN(value) && cell(column).includes(',')
        if (/^-?[1-9]\d{0,2}\.\d{3}$/.test(cell(column)))
          pointFault ??= fault(column, 'clear in a table with decimal commas')
        if (!Number.isNaN(value)) numeric.add(column)
        else if (!faults.has(column)) faults.set(column, fault(column, 'a plain number, such as 1234.5'))
        return Number.isNaN(value) ? [] : [[cleaned(header[column]).replace(prefix, ''), value]]
      })
      return entries.length ? Object.fromEntries(entries) : undefined
    }
    if (isPredictionHeader(row)) return
    const [source, url] = [cell(at.page), cell(at.url)]
    refuseGarbled([source, url, cell(at.category)], `Line ${line}`)
    if (!cell(at.paths).startsWith('/')) throw fault(at.paths, 'an XPath such as /html[1]/body[1]/p[2]')
    if (!source && !url) throw new UserError(`Line ${line} names no page.`)
    if (row.slice(header.length).some((own) => own.trim()))
      throw new UserError(`Line ${line} has more cells than the table has columns.`)
    const confidence = numberIn(cell(at.confidence))
    if (confidence !== undefined && !(confidence >= 0 && confidence <= 1)) throw fault(at.confidence, 'from 0 to 1')
    hasDecimalComma ||= cell(at.confidence).includes(',')
    const key = JSON.stringify([source, url])
    const page = pages.get(key) ?? { id: source, source, url, blocks: [] }
    pages.set(key, page)
    page.blocks.push({
      paths: cell(at.paths).split(/\s*\|\s*/),
      category: at.category < 0 ? undefined : cell(at.category) || NONE,
      scores: valuesOf(scored, /^score./i),
      confidence,
      features: valuesOf(extra, /^feature_/i),
    })
  }

  return {
    add,
    pages() {
      for (const [column, fault] of faults) if (numeric.has(column) || scored.includes(column)) throw fault
      if (hasDecimalComma && pointFault) throw pointFault
      if (pages.size && at.category < 0 && (!numeric.size || at.confidence >= 0))
        throw new UserError('The table has no column “category”.')
      return [...pages.values()].map(({ blocks, ...name }) => ({ ...name, on: () => ({ blocks, edges: [] }) }))
    },
  }
}
