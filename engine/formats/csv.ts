import type { Cell } from './table.ts'

/** Without it, Excel reads UTF-8 as the local code page. */
export const BYTE_ORDER_MARK = '\ufeff'

/** A spreadsheet takes a cell that starts so for a formula, in ASCII or full width, also after blanks. */
const FORMULA = /^[\t\r\n]|^\s*[=+\-@＝＋－＠]/
/** Where the list separator is a semicolon or a tab, a spreadsheet may start a new cell after one, quotes or not. */
const FORMULA_WITHIN = /([;\t\r\n][" ]*)(?=[=+\-@＝＋－＠])/g

// Ours, since csv-stringify's `escape_formulas` misses a formula after a blank, a semicolon or a tab.
function field(cell: Cell): string {
  if (typeof cell !== 'string') return String(cell ?? '')
  const text = (FORMULA.test(cell) ? `'${cell}` : cell).replace(FORMULA_WITHIN, "$1'")
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text
}

/** Rows by RFC 4180, in which no text can become a formula: an apostrophe goes before what would start one. */
export function csvLines(rows: readonly (readonly Cell[])[]): string {
  return rows.map((row) => `${row.map(field).join(',')}\r\n`).join('')
}
