import type { Page } from '../page/page.ts'
import { childrenOf } from '../page/tree.ts'

const LONGEST_UNHEADED_CELL = 300

export function cellsOf(page: Page, row: number): number[] {
  return childrenOf(page, row).filter((id) => page.nodes[id].tag === 'td' || page.nodes[id].tag === 'th')
}

/** A table that only lays the page out holds other tables, a single row or column, ragged rows or long text. */
export function isDataTable(page: Page, table: number): boolean {
  const { nodes } = page
  if (/presentation|none/.test(nodes[table].attrs.role ?? '')) return false
  let headed = false
  const rowLengths: number[] = []
  let longest = 0
  let cellText = 0
  for (let id = table + 1; id < nodes[table].end; id++) {
    const { tag, leaf, text } = nodes[id]
    if (tag === 'table') return false
    if (tag === 'th' || tag === 'caption') headed = true
    if (tag === 'th' || tag === 'td') cellText = 0
    if (tag === 'tr') rowLengths.push(cellsOf(page, id).length)
    if (leaf) cellText += text.trim().length
    longest = Math.max(longest, cellText)
  }
  const fullRows = rowLengths.filter((length) => length > 1)
  const isRagged = rowLengths.filter((length) => length === fullRows.at(-1)).length <= rowLengths.length / 2
  return headed ? fullRows.length > 0 : fullRows.length > 1 && !isRagged && longest <= LONGEST_UNHEADED_CELL
}
