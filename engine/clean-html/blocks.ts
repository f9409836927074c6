import { groupBy } from '../group-by.ts'
import type { Page } from '../page/page.ts'
import { gap } from '../page/rect.ts'
import { isInline } from '../page/tags.ts'
import type { Block, SegmentedPage } from '../segment/blocks.ts'
import { CodeWriter } from './code-writer.ts'
import { type Context, contextFinder } from './context.ts'
import { noteElement, withinNote } from './inline/notes.ts'
import { type Piece, piecesOf } from './inline/pieces.ts'
import type { Note, StandIn } from './inline/stand-in.ts'
import { cleanLeaf, repeatsPicture } from './leaves.ts'
import type { CleanOptions } from './options.ts'
import { tidy } from './tidy.ts'
import type { CleanNode } from './tree.ts'
import { keptLines } from './white-space.ts'
import { CleanWriter, type Gap } from './writer.ts'

const BLANKS = /[ \t\n\r\f]+/g
/** Icon fonts draw these; without the font they are empty boxes. */
const PRIVATE_USE = /[\ue000-\uf8ff]/g

const SCRAP = { characters: 32, height: 40 }

interface Placed {
  leaf: number
  block: Block
  context: Context
  standIn?: StandIn
}

/** The white space, as it was written, of what lies between two leaves. */
function blanksBetween({ nodes }: Page, from: number, to: number): string {
  let blanks = ''
  for (let id = nodes[from].end; id < to; id++) {
    const { tag, text } = nodes[id]
    if (tag === 'br') blanks += '\n'
    else if (!text.trim()) blanks += text
  }
  return blanks
}

/** Scraps that stood side by side, such as a name and a date, stay on one line. So do the pieces of one link. */
function gapBetweenBlocks(before: Placed, after: Placed): Gap {
  const [a, b] = [before.block, after.block]
  if (before.context.lineLanguage !== after.context.lineLanguage) return 'paragraph'
  const areScraps = [a, b].every(
    ({ text, rect }) => text.length <= SCRAP.characters && rect[3] > 0 && rect[3] < SCRAP.height,
  )
  if (areScraps && Math.abs(a.rect[1] - b.rect[1]) < a.rect[3] / 2 && gap(a.rect, b.rect) < SCRAP.height) return 'space'
  return before.context.marks.some((mark) => mark.tag === 'a' && after.context.marks.includes(mark))
    ? 'line'
    : 'paragraph'
}

/** Within a line, only the source's white space parts a stand-in from its neighbours: their boxes tell nothing. */
function gapAtStandIn({ nodes }: Page, before: Placed, after: Placed): Gap | undefined {
  const joins = ({ standIn }: Placed, { leaf }: Placed): boolean => Boolean(standIn?.joins) && standIn?.host === leaf
  if (joins(before, after) || joins(after, before)) return 'none'
  if (before.standIn?.display || after.standIn?.display) return 'paragraph'
  if (before.context.line !== after.context.line) return undefined
  const end = before.standIn?.end ?? nodes[before.leaf].end
  const between = nodes.slice(end, after.leaf)
  if (between.some((node) => node.tag === 'br' || (!isInline(node) && node.tag !== 'script'))) return 'line'
  const isText = ({ standIn }: Placed): boolean => typeof standIn?.content !== 'object'
  const edges = (isText(before) ? nodes[end - 1].text.slice(-1) : '') + nodes[after.leaf].text.slice(0, 1)
  return /\s/.test(edges) || between.some(({ text }) => text) ? 'space' : 'none'
}

function gapBetween(page: Page, before: Placed, after: Placed): Gap {
  const { nodes } = page
  const atStandIn = (before.standIn || after.standIn) && gapAtStandIn(page, before, after)
  if (atStandIn) return atStandIn
  const [from, to] = [nodes[before.leaf], nodes[after.leaf]]
  const between = nodes.slice(from.end, after.leaf)
  // A price's sign is often in a box of its own.
  const isSign = /^\p{Sc}$/u.test(from.text) && /^\d/.test(to.text) && before.block === after.block
  if (isSign && between.every(({ tag }) => tag !== '#text' && tag !== 'br')) return 'none'
  const breaks = between.filter((node) => node.tag === 'br' || !isInline(node))
  const flowsOn =
    before.context.line === after.context.line && !breaks.length && from.tag === '#text' && to.tag === '#text'
  if (before.block !== after.block && !flowsOn) return gapBetweenBlocks(before, after)
  if (before.block !== after.block) return /[([]$/.test(from.text) || /^[)\],.;:]/.test(to.text) ? 'none' : 'space'
  if (breaks.some(({ tag }) => tag === 'br')) return 'line'
  const [a, b] = [from.rect, to.rect]
  if (before.context.line !== after.context.line) return a && b && b[1] < a[1] + a[3] - 2 ? 'space' : 'line'
  if (/\s$/.test(from.text) || /^\s/.test(to.text) || blanksBetween(page, before.leaf, after.leaf)) return 'space'
  if (from.tag !== '#text' || to.tag !== '#text' || breaks.length > 0 || between.some(({ leaf }) => leaf))
    return 'space'
  // Margins part words that nothing parts in the source.
  return a && b && b[0] - a[0] - a[2] > 2 ? 'space' : 'none'
}

/**
 * The blocks, in document order, as a script-free tree built from the allow-list. Headings, lists, data tables, code,
 * captions, emphasis, and language and direction where they differ from the page's, all survive.
 */
export function cleanBlocks(
  { page, blocks }: SegmentedPage,
  blockIds: Iterable<number>,
  options: CleanOptions = {},
): CleanNode[] {
  const contextOf = contextFinder(page, options)
  const blockOf = new Map<number, Block>()
  for (const id of blockIds) for (const leaf of blocks[id].leaves) blockOf.set(leaf, blocks[id])
  const pieces = piecesOf(page, blockOf.keys())
  const notes = groupBy(pieces, ({ note }) => note)

  const place = ({ leaf, cause, standIn, note }: Piece): Placed => {
    const own = contextOf(!standIn ? leaf : standIn.joins ? (standIn.host ?? leaf) : page.nodes[leaf].parent)
    const context = note ? withinNote(own, note) : own
    // A mark is raised already, and no link can hold it.
    const isMark = standIn?.note !== undefined
    const marks = isMark ? context.marks.filter(({ tag }) => tag !== 'sup' && tag !== 'a') : context.marks
    return { leaf, standIn, block: blockOf.get(cause) as Block, context: isMark ? { ...context, marks } : context }
  }

  function written(run: Piece[], within?: Note): CleanNode[] {
    const writer = new CleanWriter(page)
    const waiting = new Set<Note>()
    const writeNote = (note: Note): void => writer.writeBlock(noteElement(note, written(notes.get(note) ?? [], note)))
    const code = new CodeWriter(page, writer, contextOf, options)
    let before: Placed | undefined
    for (const piece of run) {
      if (piece.note && piece.note !== within) {
        if (piece.note.inLine) waiting.add(piece.note)
        else if (notes.get(piece.note)?.[0] === piece) writeNote(piece.note)
        continue
      }
      if (code.isTrimming(piece.leaf) || (before && repeatsPicture(page, before.leaf, piece.leaf, options))) continue
      const placed = place(piece)
      const { leaf, context, standIn } = placed
      const { tag, text } = page.nodes[leaf]
      if (standIn) {
        writer.write(standIn.content, context, before ? gapBetween(page, before, placed) : 'paragraph')
        before = placed
        continue
      }
      if (code.write(leaf, context)) {
        before = placed
        continue
      }
      const node =
        tag === '#text'
          ? text.replace(PRIVATE_USE, '').replace(BLANKS, ' ').trim()
          : cleanLeaf(page, leaf, options, {
              form: context.containers.some((container) => container.tag === 'form'),
              link: context.marks.some((mark) => mark.tag === 'a'),
            })
      if (!node) continue
      const gap = before ? gapBetween(page, before, placed) : 'paragraph'
      for (const [line, lineGap] of keptLines(page, leaf, before?.leaf, gap) ?? [[node, gap]])
        writer.write(line, context, lineGap)
      before = placed
    }
    waiting.forEach(writeNote)
    tidy(writer.root)
    return writer.root.children
  }
  return written(pieces)
}
