import { type TextContext, textContextOf } from '../features/main-text-features.ts'
import type { Survey } from '../features/survey.ts'
import type { SegmentedPage } from '../segment/blocks.ts'
import { type Comments, findComments } from './comments.ts'

/** By block: a number that it shares with the others of its group; -1 if it is in none. */
export type Grouping = Int32Array

/** How a page's blocks hang together. Plain data, in a small part of the page's own memory. */
export interface Outline extends TextContext {
  /** Blocks that are built alike, anywhere on the page. */
  looks: Grouping
  /** The same part of each item in a run of teasers, products or posts. */
  series: Grouping
  /** The cells of a table, or the items of a list. */
  wholes: Grouping
  /** Paragraphs, headings, code, tables and lists that follow each other in one element. */
  flows: Grouping
  headings: boolean[]
  comments: Comments
}

const WHOLES = new Set(['table', 'ul', 'ol', 'dl'])
const CELLS = new Set(['td', 'th', 'li', 'dd'])
/** With more blocks than this in a cell or item, a table or list only lays the page out. */
const LARGEST_CELL = 4
const FLOWING = /^(?:p|h[2-6]|pre|blockquote)$/
const FEWEST_ITEMS = 3

/** By node: itself or its nearest ancestor that has one of the tags; -1 if there is none. */
function nearest({ page: { nodes } }: SegmentedPage, tags: Set<string>): Int32Array {
  const found = new Int32Array(nodes.length)
  for (let id = 0; id < nodes.length; id++) found[id] = tags.has(nodes[id].tag) ? id : id ? found[nodes[id].parent] : -1
  return found
}

function wholesOf(segmented: SegmentedPage): Grouping {
  const [wholes, cells] = [nearest(segmented, WHOLES), nearest(segmented, CELLS)]
  const sizes = new Int32Array(cells.length)
  const layouts = new Set<number>()
  for (const { element, kind } of segmented.blocks)
    if (kind === 'text' && cells[element] >= 0 && ++sizes[cells[element]] > LARGEST_CELL)
      layouts.add(wholes[cells[element]])
  return Int32Array.from(segmented.blocks, ({ element }) => (layouts.has(wholes[element]) ? -1 : wholes[element]))
}

function seriesOf({ scopes, looks }: Survey): Grouping {
  const numbers = new Map<number, number>()
  return looks.map((look, block) => {
    if (scopes.repeats[block] < FEWEST_ITEMS || scopes.item[block] === scopes.block[block]) return -1
    const key = look * looks.length + scopes.list[block].firstBlock
    return numbers.get(key) ?? numbers.set(key, numbers.size).size - 1
  })
}

function flowsOf({ segmented: { page, blocks }, facts, looks }: Survey, wholes: Grouping): Grouping {
  const counts = new Map<number, number>()
  for (const look of looks) counts.set(look, (counts.get(look) ?? 0) + 1)
  return Int32Array.from(blocks, ({ id, element, nodes }) => {
    if (facts[id].linked > 0.5) return -1
    if (wholes[id] >= 0) return page.nodes[wholes[id]].parent
    const holder = page.nodes[element].tag === 'code' ? page.nodes[element].parent : element
    const { tag, attrs } = page.nodes[holder]
    // A paragraph with a class of its own is a byline or a notice.
    const standsApart = tag === 'p' && attrs.class && counts.get(looks[id]) === 1
    if (!FLOWING.test(tag) || standsApart) return -1
    // What only wraps the block, as a highlighter does, is no part of the outline.
    return page.nodes[Math.min(holder, nodes[0])].parent
  })
}

export function outlineOf(survey: Survey): Outline {
  const wholes = wholesOf(survey.segmented)
  return {
    ...textContextOf(survey),
    looks: survey.looks,
    series: seriesOf(survey),
    wholes,
    flows: flowsOf(survey, wholes),
    headings: survey.facts.map(({ heading }) => Boolean(heading)),
    comments: findComments(survey),
  }
}
