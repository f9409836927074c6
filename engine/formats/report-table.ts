import { BYTE_ORDER_MARK, csvLines } from './csv.ts'
import type { Cell } from './table.ts'

/** A small table of results, for a paper or a spreadsheet. */
export interface ReportTable {
  /** What a reader must know of the figures. CSV has no place for it. */
  caption: string
  columns: string[]
  rows: Cell[][]
}

const DECIMALS = 3

const isNumeric = ({ rows }: ReportTable, column: number): boolean =>
  rows.every((row) => typeof row[column] !== 'string')

/** The heading and the rows as text. A column's numbers all have the same decimals. */
function written({ columns, rows }: ReportTable, escaped: (text: string) => string): string[][] {
  const isWhole = columns.map((_, at) => rows.every((row) => typeof row[at] !== 'number' || Number.isInteger(row[at])))
  return [columns, ...rows].map((row) =>
    row.map((cell, at) => (typeof cell === 'number' ? cell.toFixed(isWhole[at] ? 0 : DECIMALS) : escaped(cell ?? ''))),
  )
}

const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, ' ').trim()

const markdownText = (text: string): string => oneLine(text).replace(/[\\`*_[\]<>|&~$#]/g, '\\$&')

function asMarkdown(table: ReportTable): string {
  const [head, ...rows] = written(table, markdownText)
  const rule = head.map((_, at) => (isNumeric(table, at) ? '---:' : '---'))
  return `${[head, rule, ...rows].map((row) => `| ${row.join(' | ')} |\n`).join('')}\n${markdownText(table.caption)}\n`
}

const LATEX_COMMANDS: Record<string, string> = {
  '\\': 'textbackslash',
  '~': 'textasciitilde',
  '^': 'textasciicircum',
  '<': 'textless',
  '>': 'textgreater',
  '|': 'textbar',
}

/** Braces keep a row's first `[` or `*` from the `\\` before it, and hyphens from joining into a dash. */
const latexText = (text: string): string =>
  oneLine(text).replace(/[\\~^<>|&%$#_{}[\]*`]|-(?=-)/g, (sign) => {
    if (sign in LATEX_COMMANDS) return `\\${LATEX_COMMANDS[sign]}{}`
    return '[]*`-'.includes(sign) ? `{${sign}}` : `\\${sign}`
  })

function asLatex(table: ReportTable): string {
  const [head, ...rows] = written(table, latexText).map((row) => `${row.join(' & ')} \\\\`)
  return [
    '\\begin{table}',
    '\\centering',
    `\\caption{${latexText(table.caption)}}`,
    `\\begin{tabular}{${table.columns.map((_, at) => (isNumeric(table, at) ? 'r' : 'l')).join('')}}`,
    ...['\\hline', head, '\\hline', ...rows, '\\hline'],
    '\\end{tabular}',
    '\\end{table}\n',
  ].join('\n')
}

/** By file extension. */
export const TABLE_FORMATS = {
  csv: { title: 'CSV', write: ({ columns, rows }: ReportTable) => BYTE_ORDER_MARK + csvLines([columns, ...rows]) },
  md: { title: 'Markdown', write: asMarkdown },
  tex: { title: 'LaTeX', write: asLatex },
}
