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
  return nodes.map(({ tag, parent, text }, id) => {
    stamps[id] = (tag[0] === '#' ? undefined : stampOf(id)) ?? stamps[parent]
    if (tag !== '#text') return tag === '#shadow' ? undefined : stampOf(id)
    const key = `${stamps[id]} ${text}`
    seen.set(key, (seen.get(key) ?? 0) + 1)
    return `${seen.get(key)} ${key}`
  })
}

/** Takes the boxes from `shown`, the frozen copy as it was laid out for the screenshot: other fonts move them. */
export function screenBoxes(page: Page, shown: Page, width: number, height: number): ScreenBoxes {
  const shownKeys = keysOf(shown, (id) => shown.nodes[id].attrs[NODE_STAMP])
  const rects = new Map(shownKeys.map((key, id) => [key, shown.nodes[id].rect]))
  const keys = keysOf(page, String)
  return {
    width,
    height,
    around(nodes) {
      const boxes = nodes.map((node) => keys[node] && rects.get(keys[node])).filter((rect) => Array.isArray(rect))
      if (boxes.length === 0) return undefined
      const [x, y, across, down] = boxes.reduce(union)
      const [left, top] = [Math.max(0, Math.floor(x)), Math.max(0, Math.floor(y))]
      const [right, bottom] = [Math.min(width, Math.ceil(x + across)), Math.min(height, Math.ceil(y + down))]
      const box: Rect = [left, top, Math.max(0, right - left), Math.max(0, bottom - top)]
      return area(box) > 0 ? box : undefined
    },
  }
}
