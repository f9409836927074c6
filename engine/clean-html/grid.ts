import { type CleanElement, isElement } from './tree.ts'

/** Beyond this column, spans are ignored, which keeps the grid in proportion to the cells. */
const LAST_SPANNED = 40

function cellsIn(row: CleanElement): CleanElement[] {
  return row.children.filter((cell) => isElement(cell))
}

/** The cell in each column of each row, where a cell that spans rows or columns stands in all of them. */
export function gridOf(rows: CleanElement[]): CleanElement[][] {
  const grid: CleanElement[][] = rows.map(() => [])
  rows.forEach((row, top) => {
    let column = 0
    for (const cell of cellsIn(row)) {
      while (grid[top][column]) column++
      const [down, wide] = [cell.attrs.rowspan, cell.attrs.colspan].map((span) =>
        column < LAST_SPANNED ? Number(span ?? 1) : 1,
      )
      for (const covered of grid.slice(top, top + down)) {
        for (let across = 0; across < wide; across++) covered[column + across] = cell
      }
      column += wide
    }
  })
  return grid
}
