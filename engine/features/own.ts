import { UserError } from '../errors.ts'
import type { Ties } from '../graph/sparse-graph.ts'
import { groupBy } from '../group-by.ts'
import { clamp } from '../numbers.ts'
import type { OwnNames } from '../page/own-data.ts'
import type { SegmentedPage } from '../segment/blocks.ts'
import { resolveOutside } from '../segment/outside-blocks.ts'
import { rowCount, type Table } from '../trees/forest.ts'

interface OwnTerm {
  ends: Int32Array
  strengths: Float32Array
}

/** A user's own feature columns and edge terms, by name and by block. */
export interface OwnInput {
  columns: Map<string, Float32Array>
  terms: Map<string, OwnTerm>
}

/** A model file holds no greater threshold. */
const GREATEST_VALUE = 1e20

/** A block that was given no value takes 0. Of two files that have one column, the later holds. */
export function ownInputOf(segmented: SegmentedPage): OwnInput | undefined {
  const { own } = segmented.page
  if (!own) return undefined
  const resolved = own.parts.map((part) => resolveOutside(segmented, part))
  const columnOf = (name: string): Float32Array => {
    const column = new Float32Array(segmented.blocks.length)
    for (const { features } of resolved)
      for (const [block, value] of features.get(name)?.entries() ?? [])
        if (!Number.isNaN(value)) column[block] = clamp(value, -GREATEST_VALUE, GREATEST_VALUE)
    return column
  }
  const byTerm = groupBy(
    resolved.flatMap(({ edges }) => edges),
    ({ term }) => term,
  )
  const termOf = (name: string): OwnTerm => {
    const edges = byTerm.get(name) ?? []
    return {
      ends: Int32Array.from(edges.flatMap(({ blocks }) => blocks)),
      strengths: Float32Array.from(edges, ({ weight }) => Math.min(weight, GREATEST_VALUE)),
    }
  }
  return {
    columns: new Map(own.names.columns.map((name) => [name, columnOf(name)])),
    terms: new Map(own.names.terms.map((name) => [name, termOf(name)])),
  }
}

/** Those of `names` that a page lacks. */
export const lacking = (own: OwnInput | undefined, { columns, terms }: OwnNames): OwnNames => ({
  columns: columns.filter((name) => !own?.columns.has(name)),
  terms: terms.filter((name) => !own?.terms.has(name)),
})

/** As in "the column “price” and the edge terms “a”, “b”". Empty if there are none. */
export function describeOwn({ columns, terms }: OwnNames): string {
  const list = (kind: string, names: string[]): string[] =>
    names.length ? [`the ${kind}${names.length > 1 ? 's' : ''} ${names.map((name) => `“${name}”`).join(', ')}`] : []
  return [...list('column', columns), ...list('edge term', terms)].join(' and ')
}

export function requireOwn(own: OwnInput | undefined, names: OwnNames): void {
  const missing = describeOwn(lacking(own, names))
  if (missing)
    throw new UserError(
      `The model needs ${missing}, which this page lacks. Import the file that has them as predictions, or name it with --columns.`,
    )
}

/** The table, followed by these columns. */
export function withOwnColumns(table: Table, own: OwnInput | undefined, names: readonly string[] = []): Table {
  if (!names.length) return table
  const columns = names.map((name) => own?.columns.get(name))
  const [rows, width] = [rowCount(table), table.width + names.length]
  const cells = new Float32Array(rows * width)
  for (let row = 0; row < rows; row++) {
    cells.set(table.cells.subarray(row * table.width, (row + 1) * table.width), row * width)
    for (const [at, column] of columns.entries()) cells[row * width + table.width + at] = column?.[row] ?? 0
  }
  return { width, cells }
}

/** The page's edges, followed by those of these terms. */
export function withOwnTerms({ pairs, own }: Pick<Ties, 'pairs'> & { own?: OwnInput }, names: readonly string[]): Ties {
  const terms = names.map((name) => own?.terms.get(name))
  return {
    pairs: [...pairs, ...terms.map((term) => term?.ends ?? new Int32Array())],
    strengths: [...pairs.map(() => undefined), ...terms.map((term) => term?.strengths)],
  }
}
