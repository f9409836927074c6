import { FEATURES } from '../features/features.ts'
import { summer } from '../features/scopes.ts'
import type { Survey } from '../features/survey.ts'
import { CATEGORIES } from '../scheme/categories.ts'
import { chancesOf, type Forest, forestMargins, rowCount, type Table } from '../trees/forest.ts'

const SCOPES = ['item', 'group', 'list', 'zone'] as const
const SHORTEST_COPY = 60
const CERTAIN_COPY = 0.85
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
  /** For each scope, the first block and the end of each block's span. */
  spans: Int32Array[]
}

export function textContextOf({ segmented, facts, outline, title }: Survey): TextContext {
  const spans = SCOPES.map((scope) =>
    Int32Array.from(
      { length: 2 * facts.length },
      (_, at) => outline[scope][at >> 1][at & 1 ? 'endBlock' : 'firstBlock'],
    ),
  )
  const firsts = new Map<string, number>()
  const originals = Int32Array.from(segmented.blocks, ({ id, text, kind }) => {
    if (kind === 'text' && text.length >= SHORTEST_COPY && !firsts.has(text)) firsts.set(text, id)
    return firsts.get(text) ?? id
  })
  return {
    title,
    originals,
    letters: Float32Array.from(segmented.blocks, ({ id, kind }) => (kind === 'text' ? facts[id].letters : 0)),
    spans,
  }
}

/** The columns of `textTable`. */
export const TEXT_FEATURES: string[] = [
  ...FEATURES.map(({ name }) => name),
  ...CATEGORIES.map((category) => `score.${category}`),
  ...SCOPES.flatMap((scope) => [`${scope}.content`, `${scope}.contentShare`]),
  ...WINDOWS.map(([from, to]) => `content.${from}.${to}`),
  'contentBefore',
  'contentLetters',
]

/** The blocks' features, followed by their ranking's scores and by how much content lies around them. */
export function textTable(table: Table, scores: Float64Array, { letters, spans }: TextContext): Table {
  const rows = rowCount(table)
  const width = TEXT_FEATURES.length
  const cells = new Float32Array(rows * width)
  const length = summer(rows, (block) => letters[block] + 1)
  const content = summer(rows, (block) => (letters[block] + 1) * scores[block * CATEGORIES.length])
  const total = content(0, rows) || 1
  for (let block = 0; block < rows; block++) {
    cells.set(table.cells.subarray(block * table.width, (block + 1) * table.width), block * width)
    let at = block * width + table.width
    for (let index = 0; index < CATEGORIES.length; index++) cells[at++] = scores[block * CATEGORIES.length + index]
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
export function contentMargins(scores: Float64Array): Float64Array {
  return Float64Array.from({ length: scores.length / CATEGORIES.length }, (_, block) => {
    const content = scores[block * CATEGORIES.length]
    return 0.5 * Math.log((content + 0.001) / (1.001 - content))
  })
}

/** The likeliest blocks, and as many of them as makes the expected F1 of their text greatest. */
function chooseMainText(chances: Float64Array, letters: Float32Array): boolean[] {
  const expected = chances.reduce((sum, chance, block) => sum + chance * letters[block], 0)
  let [right, taken, best, least] = [0, 0, 0, 1]
  for (const block of [...chances.keys()].sort((a, b) => chances[b] - chances[a])) {
    right += chances[block] * letters[block]
    taken += letters[block]
    if (right / (taken + expected) > best) [best, least] = [right / (taken + expected), chances[block]]
  }
  return Array.from(chances, (chance, block) => chance >= least && letters[block] > 0)
}

/** Each block's chance of being main text, which is content without its bylines, buttons and readers' comments. */
function mainTextChances(
  forest: Forest | undefined,
  table: Table,
  scores: Float64Array,
  context: TextContext,
): Float64Array {
  const margins = contentMargins(scores)
  const added = forest && forestMargins(forest, textTable(table, scores, context), 1)
  return chancesOf(
    margins.map((margin, block) => margin + (added?.[block] ?? margin)),
    1,
  )
}

/** A page often holds the same text twice, for wide and narrow screens. The likeliest copy takes the chance of all. */
function poolCopies(chances: Float64Array, originals: Int32Array): void {
  const pools = new Map<number, number[]>()
  for (const [block, original] of originals.entries())
    if (original !== block && !pools.get(original)?.push(block)) pools.set(original, [original, block])
  for (const copies of pools.values()) {
    const best = copies.reduce((a, b) => (chances[b] > chances[a] + 0.1 ? b : a))
    const any = 1 - copies.reduce((none, copy) => none * (1 - chances[copy]), 1)
    // Where every copy is all but certain, the author meant to repeat it.
    for (const copy of copies) if (chances[copy] < CERTAIN_COPY) chances[copy] = 0
    chances[best] = any
  }
}

/** The blocks of the main text, in document order. */
export function mainBlocks(
  forest: Forest | undefined,
  table: Table,
  scores: Float64Array,
  context: TextContext,
): number[] {
  const chances = mainTextChances(forest, table, scores, context)
  poolCopies(chances, context.originals)
  const chosen = chooseMainText(chances, context.letters)
  return chosen.flatMap((isChosen, block) => (isChosen && block !== context.title ? block : []))
}
