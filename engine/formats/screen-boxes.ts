import { NODE_STAMP, type Page } from '../page/page.ts'
import { area, type Rect, union } from '../page/rect.ts'

/** Where nodes lie on a screenshot of their page. */
export interface ScreenBoxes {
  width: number
  height: number
  /** The box around these nodes in whole pixels, cut to the screenshot; undefined if none of them is on it. */
  around(nodes: readonly number[]): Rect | undefined
}

/** The stamp of an element, or for a text its nearest stamp and its characters. */
function keysOf({ nodes }: Page, stampOf: (id: number) => string | undefined): (string | undefined)[] {
  const stamps: (string | undefined)[] = []
  const seen = new Map<string, number>()
  return nodes.map(({ tag, parent, host, text }, id) => {
    stamps[id] = (tag[0] === '#' ? undefined : stampOf(id)) ?? stamps[host ?? parent]
    if (tag !== '#text') return tag[0] === '#' ? undefined : stampOf(id)
    const key = `${stamps[id]} ${text}`
    seen.set(key, (seen.get(key) ?? 0) + 1)
    return `${seen.get(key)} ${key}`
  })
}

/** In whole pixels; undefined if nothing is left. */
function cut([x, y, across, down]: Rect, [fromX, fromY, width, height]: Rect): Rect | undefined {
  const [left, top] = [Math.max(fromX, Math.floor(x)), Math.max(fromY, Math.floor(y))]
  const [right, bottom] = [
    Math.min(fromX + width, Math.ceil(x + across)),
    Math.min(fromY + height, Math.ceil(y + down)),
  ]
  const box: Rect = [left, top, Math.max(0, right - left), Math.max(0, bottom - top)]
  return area(box) > 0 ? box : undefined
}

/** Takes the boxes from `shown`, the frozen copy as it was laid out for the screenshot: other fonts move them. */
export function screenBoxes(page: Page, shown: Page, width: number, height: number): ScreenBoxes {
  const shownKeys = keysOf(shown, (id) => shown.nodes[id].attrs[NODE_STAMP])
  const rects = new Map(shownKeys.map((key, id) => [key, shown.nodes[id].rect]))
  const keys = keysOf(page, String)
  const boxes = keys.map((key) => (key ? rects.get(key) : undefined))
  // What is in a frame moves with it, and shows only within it.
  for (let id = 0; id < page.nodes.length; id++) {
    const { tag, parent, end } = page.nodes[id]
    if (tag !== '#frame') continue
    const [was, now] = [page.nodes[parent].rect, boxes[parent]]
    for (let at = id; at < end; at++) {
      const { rect } = page.nodes[at]
      boxes[at] =
        was && now && rect && cut([rect[0] + now[0] - was[0], rect[1] + now[1] - was[1], rect[2], rect[3]], now)
    }
    id = end - 1
  }
  return {
    width,
    height,
    around(nodes) {
      const found = nodes.map((node) => boxes[node]).filter((rect) => rect !== undefined)
      return found.length ? cut(found.reduce(union), [0, 0, width, height]) : undefined
    },
  }
}
