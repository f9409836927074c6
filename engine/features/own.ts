import { UserError } from '../errors.ts'
import type { Ties } from '../graph/sparse-graph.ts'
import type { OwnColumn, OwnTerm } from '../page/own-data.ts'
import type { SegmentedPage } from '../segment/blocks.ts'
import { rowCount, type Table } from '../trees/forest.ts'

/** A user's own feature columns and edge terms, by name and by block. */
export interface OwnInput {
  columns: Map<string, Float32Array>
  terms: Map<string, { ends: Int32Array; strengths: Float32Array }>
}

export interface OwnNames {
  columns: string[]
  terms: string[]
}

/** A model file holds no greater threshold. */
const GREATEST_VALUE = 1e20

/** By node: the blocks that it lies in or over, as the first and one past the last. Empty for what is not seen. */
function blockRanges({ page: { nodes }, blocks }: SegmentedPage): { firsts: Int32Array; ends: Int32Array } {
  const firsts = new Int32Array(nodes.length).fill(blocks.length)
  const ends = new Int32Array(nodes.length)
  for (const { id, nodes: own } of blocks)
    for (const node of own) {
      firsts.fill(id, node, nodes[node].end)
      ends.fill(id + 1, node, nodes[node].end)
    }
  for (let node = nodes.length - 1; node > 0; node--) {
    const { parent } = nodes[node]
    firsts[parent] = Math.min(firsts[parent], firsts[node])
    ends[parent] = Math.max(ends[parent], ends[node])
  }
  return { firsts, ends }
}

export function ownInputOf(segmented: SegmentedPage): OwnInput | undefined {
  const { own } = segmented.page
  if (!own) return undefined
  const { length: size } = segmented.blocks
  const { firsts, ends } = blockRanges(segmented)
  /** A block that was given several values takes their mean, and one that was given none takes 0. */
  const columnOf = ({ nodes, values }: OwnColumn): Float32Array => {
    const [sums, counts] = [new Float64Array(size), new Int32Array(size)]
    for (const [at, node] of nodes.entries())
      for (let block = firsts[node]; block < ends[node]; block++) {
        sums[block] += Math.max(-GREATEST_VALUE, Math.min(GREATEST_VALUE, values[at]))
        counts[block]++
      }
    return Float32Array.from(sums, (sum, block) => sum / (counts[block] || 1))
  }
  const termOf = ({ edges }: OwnTerm): { ends: Int32Array; strengths: Float32Array } => {
    const joining = edges.filter(([a, b, weight]) => ends[a] && ends[b] && firsts[a] !== firsts[b] && weight > 0)
    return {
      ends: Int32Array.from(joining.flatMap(([a, b]) => [firsts[a], firsts[b]])),
      strengths: Float32Array.from(joining, ([, , weight]) => weight),
    }
  }
  return {
    columns: new Map(own.columns.map((column) => [column.name, columnOf(column)])),
    terms: new Map(own.terms.map((term) => [term.name, termOf(term)])),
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

export function requireOwn(own: OwnInput | undefined, names: OwnNames, page = 'this page'): void {
  const missing = describeOwn(lacking(own, names))
  if (missing)
    throw new UserError(
      `The model needs ${missing}, which ${page} lacks. Give a file that has them with --columns, or import it into the workspace as predictions.`,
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
