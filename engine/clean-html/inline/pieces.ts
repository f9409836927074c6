import type { Page } from '../../page/page.ts'
import { attached } from '../../remembered.ts'
import { codeOf } from '../code.ts'
import { findNoteMarks } from './footnotes.ts'
import { formulaAt } from './formulas.ts'
import { headingLinks } from './heading-links.ts'
import { dropCapAt, rubyAt } from './letters.ts'
import { centsAt, fractionAt, spokenPriceAt } from './numbers.ts'
import type { Note, StandIn } from './stand-in.ts'

/** A leaf, or what stands for several. */
export interface Piece {
  /** The leaf, or the stand-in's first node. */
  leaf: number
  /** The chosen leaf that brought it. */
  cause: number
  standIn?: StandIn
  /** The note that it is a part of. */
  note?: Note
}

interface StandIns {
  covering: Map<number, StandIn>
  hosted: Map<number, StandIn[]>
}

const FINDERS = [formulaAt, rubyAt, fractionAt, spokenPriceAt, centsAt, dropCapAt]

const standInsOf = attached((page: Page): StandIns => {
  const { nodes } = page
  const covering: StandIns['covering'] = new Map()
  const hosted: StandIns['hosted'] = new Map()
  const add = (found: StandIn): void => {
    for (let id = found.start; id < found.end; id++) covering.set(id, found)
    const { host } = found
    if (host !== undefined && !hosted.get(host)?.push(found)) hosted.set(host, [found])
  }
  for (let id = 1; id < nodes.length; id++) {
    // Code is kept as it was written.
    if (codeOf(page).boxes.has(id)) id = nodes[id].end - 1
    if (nodes[id].tag[0] === '#' || covering.has(id)) continue
    headingLinks(page, id).forEach(add)
    for (const find of FINDERS) {
      const found = find(page, id)
      if (!found) continue
      add(found)
      break
    }
  }
  findNoteMarks(page).forEach(add)
  return { covering, hosted }
})

/** What to write for these leaves, in document order, with the notes that their marks lead to. */
export function piecesOf(page: Page, leaves: Iterable<number>): Piece[] {
  const { covering, hosted } = standInsOf(page)
  const pieces = new Map<number, Piece>()
  const notes = new Map<Note, number>()
  const take = (leaf: number, cause: number, note?: Note): void => {
    const own = covering.get(leaf)
    // A side note lies under its own mark.
    const standIn = note && own?.note === note ? undefined : own
    if (!standIn) pieces.set(leaf, { leaf, cause, note })
    else if (standIn.content) pieces.set(standIn.start, { leaf: standIn.start, cause, standIn, note })
    if (standIn?.note && !notes.has(standIn.note)) notes.set(standIn.note, cause)
    for (const guest of hosted.get(leaf) ?? [])
      if (!note || guest.start < note.end) pieces.set(guest.start, { leaf: guest.start, cause, standIn: guest, note })
  }
  for (const leaf of leaves) take(leaf, leaf)
  for (const [note, cause] of notes) {
    for (let id = note.start; id < note.end; id++) pieces.delete(id)
    for (const leaf of note.leaves) take(leaf, cause, note)
  }
  return [...pieces.values()].sort((a, b) => a.leaf - b.leaf)
}
