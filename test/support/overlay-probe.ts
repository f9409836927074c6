import type { Page } from '../../engine/page/page.ts'
import type { Rect } from '../../engine/page/rect.ts'
import { LoadedCopy } from '../../renderer/frozen-page/loaded-copy.ts'
import { measure } from '../../renderer/frozen-page/measure.ts'
import { readStamps } from '../../renderer/frozen-page/stamps.ts'

const apart = (a: Rect, b: Rect | undefined) => !b || a.some((value, index) => Math.abs(value - b[index]) > 1.5)

/** Runs in the window. The leaves whose boxes are not the captured ones, and those that scrolling leaves behind. */
export function probe(page: Page) {
  const frame = document.querySelector('iframe[data-shown]') as HTMLIFrameElement
  const loadedCopy = new LoadedCopy(frame, page)
  const { leaves, layers } = loadedCopy.layout
  // In a frame that was made taller, a fixed bar is meant to keep to the bottom.
  const floats = (id: number) => frame.clientHeight !== 800 && Boolean(leaves.get(id)?.layer.level)
  const displaced = page.nodes.flatMap(({ leaf, rect }, id) =>
    leaf && rect && !floats(id) && apart(rect, leaves.get(id)?.rect) ? [id] : [],
  )
  for (const { element, kind } of layers) if (kind !== 'floating') element.scrollBy(37, 611)
  const view = loadedCopy.look()
  const fresh = measure(loadedCopy.document, page, readStamps(loadedCopy.document, page)).leaves
  const adrift = [...leaves].filter(([id, piece]) => apart(view.place(piece), fresh.get(id)?.rect)).map(([id]) => id)
  const boxes = Object.fromEntries(
    displaced.slice(0, 1).map((id) => [id, [page.nodes[id].rect, leaves.get(id)?.rect.map(Math.round)]]),
  )
  return {
    leaves: page.nodes.filter(({ leaf }) => leaf).length,
    displaced: displaced.length,
    adrift: adrift.length,
    boxes,
  }
}
