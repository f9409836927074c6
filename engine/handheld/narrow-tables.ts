import { gridOf } from '../clean-html/grid.ts'
import { type CleanElement, type CleanNode, element, isElement, textOf } from '../clean-html/tree.ts'
import { shortened } from '../wording.ts'

/** The narrowest columns that are still read with ease, for figures and for sentences. */
const COLUMN_EMS = 4.5
const WORDY_COLUMN_EMS = 8
const LONGEST_HEADING = 60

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

/** Stacks each table that has more columns than fit in a line this many ems wide. */
export function narrowTables(nodes: CleanNode[], ems: number): CleanNode[] {
  return nodes.map((node) => {
    if (typeof node === 'string') return node
    if (node.tag !== 'table') return { ...node, children: narrowTables(node.children, ems) }
    const grid = gridOf(node.children.filter((child) => isElement(child, 'tr')))
    const isWordy = grid.some((cells) => cells.some((cell) => textOf(cell).length > 3 * ems))
    const columns = Math.max(1, ems / (isWordy ? WORDY_COLUMN_EMS : COLUMN_EMS))
    return grid.some((cells) => cells.length > columns) ? stack(node, grid) : node
  })
}
