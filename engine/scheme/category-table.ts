import { type ByCategory, type Category, NONE } from './categories.ts'
import { answersOf, counterpart, namesOf, type Scheme } from './scheme.ts'

/** A number for each block and category: a row for each block, and a column for each of `categories`. */
export interface CategoryTable {
  categories: readonly Category[]
  cells: Float64Array
}

export function emptyTable(categories: readonly Category[], blocks: number): CategoryTable {
  return { categories, cells: new Float64Array(blocks * categories.length) }
}

export const blockCount = ({ categories, cells }: CategoryTable): number => cells.length / categories.length

/** A view, so that writing to it changes the table. */
export function rowOf({ categories: { length }, cells }: CategoryTable, block: number): Float64Array {
  return cells.subarray(block * length, (block + 1) * length)
}

/** By block. All zeros for a category that the table lacks. */
export function columnOf(table: CategoryTable, category: Category): Float64Array {
  const { categories, cells } = table
  const values = new Float64Array(blockCount(table))
  const column = categories.indexOf(category)
  if (column >= 0)
    for (let block = 0; block < values.length; block++) values[block] = cells[block * categories.length + column]
  return values
}

export function fromColumns(
  categories: readonly Category[],
  columnFor: (category: Category) => ArrayLike<number>,
): CategoryTable {
  const columns = categories.map(columnFor)
  const table = emptyTable(categories, columns[0].length)
  for (const [column, values] of columns.entries())
    for (let block = 0; block < values.length; block++) table.cells[block * categories.length + column] = values[block]
  return table
}

/** By block: the category with the greatest number, or the first of them. */
export function topsOf(table: CategoryTable): Category[] {
  const { categories, cells } = table
  return Array.from({ length: blockCount(table) }, (_, block) => {
    const start = block * categories.length
    let top = 0
    for (let column = 1; column < categories.length; column++)
      if (cells[start + column] > cells[start + top]) top = column
    return categories[top]
  })
}

export function byBlock(table: CategoryTable): ByCategory<number>[] {
  const { categories, cells } = table
  return Array.from({ length: blockCount(table) }, (_, block) => {
    const row: ByCategory<number> = {}
    for (let column = 0; column < categories.length; column++)
      row[categories[column]] = cells[block * categories.length + column]
    return row
  })
}

/** What can be said in `to` by something that answers in `from`: `NONE` too, if `to` lacks one of its answers. */
export function answersFrom(from: Scheme, to: Scheme): Category[] {
  const isLossy = from.sparse || from.categories.some((category) => counterpart(to, category) === undefined)
  return isLossy ? [...namesOf(to), NONE] : answersOf(to)
}

/**
 * Probabilities of one scheme's categories as those of another's. Merged categories add up. The share of a category
 * without a counterpart goes to `NONE` if `categories` has it, and else to those that `from` lacks.
 */
export function translated(
  probabilities: CategoryTable,
  from: Scheme,
  to: Scheme,
  categories: readonly Category[] = answersFrom(from, to),
): CategoryTable {
  const known = new Map(from.categories.map((category) => [category.name, counterpart(to, category)]))
  const fresh = categories.filter((category) => ![...known.values()].includes(category))
  const rest = categories.includes(NONE) ? [NONE] : fresh.length ? fresh : categories
  const result = emptyTable(categories, blockCount(probabilities))
  for (const category of probabilities.categories) {
    const heir = known.get(category)
    const heirs = heir === undefined ? rest : [heir]
    const values = columnOf(probabilities, category)
    for (const column of heirs.map((each) => categories.indexOf(each)))
      for (let block = 0; block < values.length; block++)
        result.cells[block * categories.length + column] += values[block] / heirs.length
  }
  return result
}
