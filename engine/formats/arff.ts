import { answersOf } from '../scheme/scheme.ts'
import type { Stamp } from './exported-page.ts'
import type { Cell, Column } from './table.ts'

const ESCAPES: Record<string, string> = { '\n': 'n', '\r': 'r', '\t': 't' }

function quoted(text: string): string {
  return `'${text.replace(/[\\'"%\n\r\t]/g, (character) => `\\${ESCAPES[character] ?? character}`)}'`
}

const nominal = (name: string): string => (/^[a-z]\w*$/i.test(name) ? name : quoted(name))

export function arffHeader(columns: readonly Column[], stamp: Stamp): string {
  const category = `{${answersOf(stamp.scheme).map(nominal).join(',')}}`
  const types: Record<Column['type'], string> = { text: 'string', category, integer: 'numeric', number: 'numeric' }
  const attributes = columns.map(({ name, type }) => `@attribute ${quoted(name)} ${types[type]}\n`)
  return `% Pagewalk ${JSON.stringify(stamp)}\n@relation blocks\n\n${attributes.join('')}\n@data\n`
}

export function arffLines(columns: readonly Column[], rows: readonly Cell[][]): string {
  const value = (cell: Cell, at: number): string => {
    if (cell === null) return '?'
    if (columns[at].type === 'category') return nominal(String(cell))
    return columns[at].type === 'text' ? quoted(String(cell)) : String(cell)
  }
  return rows.map((row) => `${row.map(value).join(',')}\n`).join('')
}
