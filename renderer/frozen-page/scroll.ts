import { clamp } from '../../engine/numbers.ts'
import { area, type Rect } from '../../engine/page/rect.ts'
import { containsPoint, type Point } from './boxes.ts'
import type { ScrollLayer } from './layers.ts'
import type { Layout, Piece } from './measure.ts'
import type { PageView } from './view.ts'

/** Whether it moved. */
export function scrollBy(element: Element, [left, top]: Point): boolean {
  const { scrollLeft, scrollTop } = element
  element.scrollBy({ left, top, behavior: 'instant' })
  return element.scrollLeft !== scrollLeft || element.scrollTop !== scrollTop
}

/** Scrolls the innermost area under a point that can still move, as the wheel would. The margin counts as the edge. */
export function scrollAt(layout: Layout, view: PageView, [x, y]: Point, by: Point): boolean {
  const point: Point = [clamp(x, 0, view.viewport[2]), clamp(y, 0, view.viewport[3])]
  return layout.layers
    .filter((layer) => layer.kind !== 'floating' && containsPoint(view.windowOf(layer), point))
    .sort((a, b) => a.level - b.level)
    .reverse()
    .some((layer) => scrollBy(layer.element, by))
}

/** The document, or on a page built like an application, its largest scroll area. */
export function mainScroller({ layers }: Layout): ScrollLayer {
  const reach = ({ element }: ScrollLayer): number => element.scrollHeight - element.clientHeight
  if (reach(layers[0]) > 40) return layers[0]
  const areas = layers.filter((layer) => layer.kind === 'scroller' && reach(layer) > 0)
  return areas.sort((a, b) => area(b.clip) - area(a.clip))[0] ?? layers[0]
}

/** How far to scroll so that a box shows in a window: not at all if it does, else to a third of the way down. */
export function distanceTo(box: Rect, window: Rect): Point {
  const along = (axis: 0 | 1): number => {
    const before = box[axis] - window[axis]
    const spare = window[axis + 2] - box[axis + 2]
    const shows = spare >= 0 ? before >= -1 && before <= spare + 1 : before <= 0 && before >= spare
    return shows ? 0 : before - Math.max(0, spare / 3)
  }
  return [along(0), along(1)]
}

/** The part of the viewport that bars at its top and bottom leave free. */
function clearOfBars({ viewport, levels }: PageView, box: Rect): Rect {
  let top = 0
  let bottom = viewport[3]
  for (const [x, y, width, height] of levels.flatMap((level) => level.covers)) {
    if (x >= box[0] + box[2] || x + width <= box[0] || height > viewport[3] / 3) continue
    if (y < viewport[3] / 4) top = Math.max(top, y + height)
    else if (y > viewport[3] / 2) bottom = Math.min(bottom, y)
  }
  return [0, top, viewport[2], bottom - top]
}

/** Scrolls each area around a box, from the inside out. `scrollIntoView` would scroll the workbench too. */
export function reveal(piece: Piece, look: () => PageView): void {
  for (let layer: ScrollLayer | undefined = piece.layer; layer; layer = layer.parent) {
    if (layer.kind === 'floating') continue
    const view = look()
    const box = view.place(piece)
    const own = layer.parent && view.place({ layer: layer.parent, rect: layer.clip })
    scrollBy(layer.element, distanceTo(box, own ?? (piece.layer.level ? view.viewport : clearOfBars(view, box))))
  }
}
