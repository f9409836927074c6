import { gridOf } from '../clean-html/grid.ts'
import { type CleanElement, type CleanNode, element, isElement, textOf } from '../clean-html/tree.ts'
import { sum } from '../numbers.ts'
import { shortened } from '../wording.ts'

/** The narrowest columns that are still read with ease, for figures and for sentences. */
const COLUMN_EMS = 4.5
const WORDY_COLUMN_EMS = 8
const LONGEST_HEADING = 60
/** As the style sheet of a reduced page has them. */
const LEAST_CELL_EMS = 3
const CELL_EDGES_EMS = 0.4
const INDENT_EMS = 2
const BOLD_WIDENS = 1.14

/** Where a line may end: at a space, after a hyphen within a word, and anywhere in scripts that have no spaces. */
const BREAK =
  /[ \t\n\u200b\u00ad]|(?<=\p{L}-)(?=\p{L})|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u
const WITHIN_LINE = /^(a|b|i|u|s|em|strong|span|code|sub|sup|small|mark|abbr|q|cite|kbd|var|del|ins|time|bdi)$/

/** As in the widest common sans-serif types, since the device's own is not known. */
function letterEms(letter: string): number {
  if (/[ijlI.,:;'’/]/.test(letter)) return 0.33
  if (/[frt()-]/.test(letter)) return 0.42
  if (/[mwMW%@—жмшщюыфЖМШЩЮЫФ]/.test(letter)) return 1
  return /[\p{Ll}\p{Nd}]/u.test(letter) ? 0.64 : 0.8
}

function spacedText(node: CleanNode): string {
  if (typeof node === 'string') return node
  const text = node.children.map(spacedText).join('')
  return WITHIN_LINE.test(node.tag) ? text : ` ${text} `
}

function holds(node: CleanNode, tags: RegExp): boolean {
  return typeof node !== 'string' && (tags.test(node.tag) || node.children.some((child) => holds(child, tags)))
}

/** The width that a cell needs to break none of its words. */
function cellEms(cell: CleanElement): number {
  const words = spacedText(cell).split(BREAK)
  const widest = words.reduce((most, word) => Math.max(most, sum(Array.from(word, letterEms))), 0)
  const indent = holds(cell, /^(ul|ol|dd|blockquote)$/) ? INDENT_EMS : 0
  return widest * (holds(cell, /^(th|b|strong|h\d)$/) ? BOLD_WIDENS : 1) + indent + CELL_EDGES_EMS
}

function tableEms(grid: CleanElement[][]): number {
  const columns: number[] = []
  const shares = new Map<CleanElement, number>()
  for (const cells of grid) {
    cells.forEach((cell, column) => {
      const share = shares.get(cell) ?? cellEms(cell) / Number(cell.attrs.colspan ?? 1)
      shares.set(cell, share)
      columns[column] = Math.max(columns[column] ?? LEAST_CELL_EMS, share)
    })
  }
  return sum(columns.flat())
}

/** One column, in which each row lists its cells after their columns' headings. */
function stack(table: CleanElement, grid: CleanElement[][]): CleanElement {
  const headed = grid.length > 1 && grid[0].every((cell) => cell.tag === 'th' || !textOf(cell))
  const headings = headed ? grid[0].map((cell) => shortened(textOf(cell), LONGEST_HEADING)) : []
  const rows = grid.slice(headed ? 1 : 0).map((cells) => {
    const lines = cells.flatMap((cell, column) => {
      if (cell === cells[column - 1] || cell.children.length === 0) return []
      const heading = headings[column] ? [element('b', [`${headings[column]}:`]), ' '] : []
      return [element('div', [...heading, ...cell.children])]
    })
    return element('tr', [element('td', lines)])
  })
  return { ...table, children: [...table.children.filter((child) => isElement(child, 'caption')), ...rows] }
}

/** Stacks each table whose columns, or their longest words, do not fit in a line this many ems wide. */
export function narrowTables(nodes: CleanNode[], ems: number): CleanNode[] {
  return nodes.map((node) => {
    if (typeof node === 'string') return node
    if (node.tag !== 'table') return { ...node, children: narrowTables(node.children, ems) }
    const grid = gridOf(node.children.filter((child) => isElement(child, 'tr')))
    const isWordy = grid.some((cells) => cells.some((cell) => textOf(cell).length > 3 * ems))
    const columns = Math.max(1, ems / (isWordy ? WORDY_COLUMN_EMS : COLUMN_EMS))
    const most = grid.reduce((most, cells) => Math.max(most, cells.length), 0)
    return most > columns || (most > 1 && tableEms(grid) > ems) ? stack(node, grid) : node
  })
}
