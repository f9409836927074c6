import { area, type Rect } from '../../engine/page/rect.ts'
import { grown, intersection, scaled } from './boxes.ts'
import type { Mark, Painter } from './paint.ts'
import { Room } from './room.ts'
import type { Placed } from './view.ts'

/** What to name, in the pixels of the frame. */
export interface Tag {
  rect: Rect
  mark: Mark
}

const HEIGHT = 13
/** A tag may lie on the page's own matter, or on an overview, only where its outline is so many times as large. */
const DWARFED = 8

/** Around the corners of a box, and then within them. */
function placesAt([x, y, width, height]: Rect, length: number): Rect[] {
  const [right, bottom] = [x + width, y + height]
  return [
    [x, y - HEIGHT],
    [x - length, y],
    [right - length, y - HEIGHT],
    [right, y],
    [right - length, y],
    [x, y],
    [right - length, bottom - HEIGHT],
    [x, bottom],
  ].map(([left, top]) => [Math.round(left), Math.round(top), length, HEIGHT])
}

/** Names outlines where that hides no block and no other tag: in full if there is room, else by their letters. */
export class Tags {
  private readonly blocks: Room
  private readonly tags: Room
  private readonly canvas: Rect

  constructor(
    private readonly painter: Painter,
    blocks: Placed[],
    /** Fixed bars and dialogs, which would cut a tag off. */
    covers: Rect[],
    private readonly isOverview: boolean,
  ) {
    const { clientWidth, clientHeight } = painter.context.canvas
    this.canvas = [0, 0, clientWidth, clientHeight]
    this.blocks = new Room(clientWidth, clientHeight)
    this.tags = new Room(clientWidth, clientHeight)
    for (const { rect } of blocks) this.blocks.take(scaled(rect, painter.scale))
    for (const cover of covers) this.tags.take(scaled(cover, painter.scale))
  }

  paint(tags: Tag[]): void {
    for (const { rect, mark } of tags.toSorted((a, b) => area(b.rect) - area(a.rect))) {
      const found = this.placeFor(intersection(this.painter.boxAround(rect), this.canvas), mark)
      if (!found) continue
      this.tags.take(found.place)
      this.painter.tag(found.place, mark, found.text)
    }
  }

  private placeFor(box: Rect, { name, tag = '' }: Mark): { place: Rect; text: string } | undefined {
    let covering: { place: Rect; text: string } | undefined
    for (const text of name ? [name, tag] : [tag]) {
      const length = Math.max(HEIGHT, Math.ceil(this.painter.context.measureText(text).width) + 6)
      const isDwarfed = area(box) >= DWARFED * length * HEIGHT
      if (this.isOverview && !isDwarfed) continue
      if (text !== tag && (length > box[2] || area(box) < 3 * length * HEIGHT)) continue
      const places = placesAt(box, length).filter(
        (place) => place[1] + HEIGHT <= this.canvas[3] && this.tags.isFree(grown(place, -1)),
      )
      const place = places.find((each) => this.blocks.isFree(grown(each, -1)))
      if (place) return { place, text }
      if (isDwarfed && places.length) covering = { place: places[0], text }
    }
    return covering
  }
}
