import { prefixSums } from '../numbers.ts'
import { type CategoryTable, columnOf } from '../scheme/category-table.ts'
import { ROLES } from '../scheme/paper-scheme.ts'
import { rowCount, type Table } from '../trees/forest.ts'
import type { PageInput } from './input.ts'
import { SCOPES } from './scopes.ts'
import type { Survey } from './survey.ts'

const SHORTEST_COPY = 60
const WINDOWS = [
  [-1, 0],
  [1, 2],
  [-5, 0],
  [1, 6],
  [-20, 0],
  [1, 21],
]

/** What is needed of a page to average scores around each block. */
export interface TextContext {
  /** The block that is the title, which is not part of the text; -1 if there is none. */
  title: number
  /** 0 for pictures and controls. */
  letters: Float32Array
  /** By block: the first with the same long text, which may be itself. */
  originals: Int32Array
}

export function textContextOf({ segmented, facts, title }: Survey): TextContext {
  const firsts = new Map<string, number>()
  const originals = Int32Array.from(segmented.blocks, ({ id, text, kind }) => {
    if (kind === 'text' && text.length >= SHORTEST_COPY && !firsts.has(text)) firsts.set(text, id)
    return firsts.get(text) ?? id
  })
  return {
    title,
    originals,
    letters: Float32Array.from(segmented.blocks, ({ id, kind }) => (kind === 'text' ? facts[id].letters : 0)),
  }
}

/** How many columns `textTable` adds. Model files know them by their places. */
export const TEXT_FEATURE_COUNT: number = ROLES.length + 2 * Object.keys(SCOPES).length + WINDOWS.length + 2

/** The blocks' features, followed by the probabilities of their roles and by how much content lies around them. */
export function textTable({ table, spans }: PageInput, roles: CategoryTable, { letters }: TextContext): Table {
  const rows = rowCount(table)
  const width = table.width + TEXT_FEATURE_COUNT
  const cells = new Float32Array(rows * width)
  const length = prefixSums(rows, (block) => letters[block] + 1)
  const scores = ROLES.map((role) => columnOf(roles, role))
  const isContent = columnOf(roles, 'content')
  const content = prefixSums(rows, (block) => (letters[block] + 1) * isContent[block])
  const total = content(0, rows) || 1
  for (let block = 0; block < rows; block++) {
    cells.set(table.cells.subarray(block * table.width, (block + 1) * table.width), block * width)
    let at = block * width + table.width
    for (const own of scores) cells[at++] = own[block]
    for (const ends of spans) {
      const held = content(ends[2 * block], ends[2 * block + 1])
      cells[at++] = held / length(ends[2 * block], ends[2 * block + 1])
      cells[at++] = held / total
    }
    for (const [from, to] of WINDOWS)
      cells[at++] = content(block + from, block + to) / (length(block + from, block + to) || 1)
    cells[at++] = content(0, block) / total
    cells[at] = Math.round(Math.log2(1 + total))
  }
  return { width, cells }
}

/** The log-odds of content, from which those of main text start. */
export function contentMargins(roles: CategoryTable): Float64Array {
  return columnOf(roles, 'content').map((content) => 0.5 * Math.log((content + 0.001) / (1.001 - content)))
}
