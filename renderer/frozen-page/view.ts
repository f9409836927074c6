import { area, type Rect, union } from '../../engine/page/rect.ts'
import { containsPoint, grown, intersection, isEmpty, moved, type Point } from './boxes.ts'
import { originOf, type ScrollLayer } from './layers.ts'
import type { Layout, Piece } from './measure.ts'
import { layoutParent } from './stamps.ts'

export interface Placed {
  block: number
  rect: Rect
}

/** What is seen of the layers of one level: opaque boxes that hide the levels below, then blocks. */
export interface Level {
  level: number
  covers: Rect[]
  blocks: Placed[]
}

/** How far from a block a click still means it, in page pixels. */
const REACH = 4

/** Where everything is at one moment of scrolling, in the pixels of the frame. */
export class PageView {
  /** Lowest first. */
  readonly levels: Level[]
  private readonly windows = new Map<ScrollLayer, { shift: Point; clip: Rect }>()

  constructor(
    private readonly layout: Layout,
    private readonly blocks: Piece[][],
    readonly viewport: Rect,
  ) {
    const levels = new Map<number, Level>()
    for (const layer of layout.layers) {
      const [x, y] = originOf(layer)
      const outer = layer.parent && this.windows.get(layer.parent)
      const clip = outer ? intersection(outer.clip, moved(layer.clip, outer.shift)) : viewport
      this.windows.set(layer, { shift: [x - layer.origin[0], y - layer.origin[1]], clip })
      const level = levels.get(layer.level) ?? { level: layer.level, covers: [], blocks: [] }
      levels.set(layer.level, level)
      for (const cover of layer.covers) {
        const rect = this.seen({ layer, rect: cover })
        if (!isEmpty(rect) && this.floatsOnTop(rect)) level.covers.push(rect)
      }
    }
    blocks.forEach((pieces, block) => {
      for (const piece of pieces) {
        const rect = this.seen(piece)
        if (!isEmpty(rect)) levels.get(piece.layer.level)?.blocks.push({ block, rect })
      }
    })
    this.levels = [...levels].sort(([a], [b]) => a - b).map(([, level]) => level)
  }

  /** Where a measured box is now, in sight or not. */
  place({ layer, rect }: Piece): Rect {
    return moved(rect, this.windows.get(layer)?.shift ?? [0, 0])
  }

  /** The part of it that is in sight. */
  seen(piece: Piece): Rect {
    return intersection(this.place(piece), this.windowOf(piece.layer))
  }

  windowOf(layer: ScrollLayer): Rect {
    return this.windows.get(layer)?.clip ?? this.viewport
  }

  /** Where a block is now, in sight or not; undefined if it is not displayed. */
  boxOf(block: number): Rect | undefined {
    const pieces = this.blocks[block]
    return pieces?.length ? pieces.map((piece) => this.place(piece)).reduce(union) : undefined
  }

  /** The smallest block on top at a point. */
  blockAt(point: Point): number | undefined {
    for (const { blocks, covers } of this.levels.toReversed()) {
      for (const reach of [0, REACH]) {
        const hits = blocks.filter(({ rect }) => containsPoint(grown(rect, reach), point))
        if (hits.length) return hits.reduce((a, b) => (area(b.rect) < area(a.rect) ? b : a)).block
      }
      if (covers.some((cover) => containsPoint(cover, point))) break
    }
    return undefined
  }

  /** The blocks that lie at least half within a box, but for those that a bar hides. */
  blocksIn(box: Rect): number[] {
    const mostlyIn = (rect: Rect, outer: Rect): boolean => 2 * area(intersection(rect, outer)) >= area(rect)
    const found: number[] = []
    this.blocks.forEach((pieces, block) => {
      const taken = pieces.some((piece) => {
        // The document may have scrolled during the drag, so its blocks count when out of sight too.
        const rect = piece.layer.kind === 'document' ? this.place(piece) : this.seen(piece)
        return !isEmpty(rect) && mostlyIn(rect, box)
      })
      if (taken) found.push(block)
    })
    const hidden = new Set<number>()
    this.levels.forEach(({ blocks }, index) => {
      const covers = this.levels.slice(index + 1).flatMap((level) => level.covers)
      for (const { block, rect } of blocks) if (covers.some((cover) => mostlyIn(rect, cover))) hidden.add(block)
    })
    return found.filter((block) => !hidden.has(block))
  }

  /** A fixed box may also be a backdrop that the page scrolls over. */
  private floatsOnTop([x, y, width, height]: Rect): boolean {
    const centre = [x + width / 2, y + height / 2] as const
    let top = this.layout.document.elementFromPoint(...centre) ?? undefined
    for (let inner = top; inner; ) {
      top = inner
      inner = top.shadowRoot?.elementsFromPoint(...centre).find((each) => each.getRootNode() === top?.shadowRoot)
    }
    for (; top; top = layoutParent(top)) if (/fixed|sticky/.test(getComputedStyle(top).position)) return true
    return false
  }
}
