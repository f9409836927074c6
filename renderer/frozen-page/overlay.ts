import { isEmpty } from './boxes.ts'
import type { ScrollLayer } from './layers.ts'
import type { Piece } from './measure.ts'
import { type Outline, outlinesOf } from './outlines.ts'
import type { Mark, Painter } from './paint.ts'
import { type Tag, Tags } from './tags.ts'
import type { PageView } from './view.ts'

type MarkOf = (block: number) => Mark | undefined

/** Below this scale text cannot be read, and the overlay keeps to the page's large parts. */
const OVERVIEW = 0.45

/** Blocks share an outline if this is the same. A mark without a line is a tint of its own block. */
function outlineKey(mark: Mark | undefined, block: number): string | undefined {
  if (!mark) return undefined
  return mark.line === 'none' ? String(block) : [mark.line, mark.fill, mark.colour, mark.tag].join()
}

/** Outlines, which are found again only when the boxes or the looks have changed. */
class KeptOutlines {
  all: Outline<ScrollLayer>[] = []
  private pieces: Piece[][] = []
  private looks: (string | undefined)[] = []

  update(pieces: Piece[][], looks: (string | undefined)[]): void {
    if (pieces === this.pieces && looks.every((look, block) => look === this.looks[block])) return
    this.pieces = pieces
    this.looks = looks
    this.all = outlinesOf(pieces, looks)
  }
}

/** The marks of a page's blocks, drawn as named outlines. */
export class Overlay {
  private readonly outlines = new KeptOutlines()
  private readonly doubts = new KeptOutlines()
  private pieces: Piece[][] = []
  private markOf: MarkOf | undefined
  private marks: (Mark | undefined)[] = []

  update(pieces: Piece[][], markOf: MarkOf): void {
    if (pieces === this.pieces && markOf === this.markOf) return
    this.pieces = pieces
    this.markOf = markOf
    this.marks = pieces.map((_, block) => markOf(block))
    this.outlines.update(pieces, this.marks.map(outlineKey))
    this.doubts.update(
      pieces,
      this.marks.map((mark) => mark?.doubt?.toString()),
    )
  }

  /** An outline shows its blocks if `isOpen` holds for any of them. */
  paint(painter: Painter, view: PageView, isOpen: (block: number) => boolean): void {
    const isOverview = painter.scale < OVERVIEW
    for (const { level, covers, blocks } of view.levels) {
      const inSight = ({ all }: KeptOutlines): (Outline<ScrollLayer> & { mark: Mark })[] =>
        all
          .filter((outline) => outline.layer.level === level && !isEmpty(view.seen(outline)))
          .map((outline) => ({ ...outline, rect: view.seen(outline), mark: this.marks[outline.blocks[0]] as Mark }))
      for (const cover of covers) painter.clear(cover)
      const outlines = inSight(this.outlines)
      for (const { rect, mark } of outlines) painter.mark(rect, mark)
      const open = new Set(outlines.flatMap(({ blocks }) => (blocks.length > 1 && blocks.some(isOpen) ? blocks : [])))
      for (const { block, rect } of blocks) if (open.has(block)) painter.member(rect, this.marks[block] as Mark)

      const tags: Tag[] = outlines.filter(({ mark }) => mark.tag)
      const asked = new Set<number | undefined>()
      for (const { rect, mark } of isOverview ? [] : inSight(this.doubts)) {
        painter.doubt(rect)
        if (!asked.has(mark.doubt)) tags.push({ rect, mark: { ...mark, line: 'faint', tag: '?', name: undefined } })
        asked.add(mark.doubt)
      }
      const above = view.levels.flatMap((other) => (other.level > level ? other.covers : []))
      if (tags.length) new Tags(painter, blocks, above, isOverview).paint(tags)
    }
  }
}
