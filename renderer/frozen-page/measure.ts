import type { Page } from '../../engine/page/page.ts'
import { type Rect, union } from '../../engine/page/rect.ts'
import { intersection, isEmpty } from './boxes.ts'
import { type ScrollLayer, ScrollLayers } from './layers.ts'
import { boxOf, isDomElement, type Stamps } from './stamps.ts'

/** A box as it was when measured, and the layer that it has moved with since. */
export interface Piece {
  layer: ScrollLayer
  rect: Rect
}

/** Where the leaves of a page lie in the displayed frame, which has this machine's fonts. */
export interface Layout {
  document: Document
  layers: ScrollLayer[]
  /** By node id. A leaf that cannot be seen here is absent. */
  leaves: Map<number, Piece>
}

export function measure(document: Document, page: Page, stamps: Stamps): Layout {
  const layers = new ScrollLayers(document)
  const leaves = new Map<number, Piece>()
  const range = document.createRange()
  for (const [id, node] of stamps) {
    if (!page.nodes[id]?.leaf) continue
    if (!isDomElement(node)) range.selectNodeContents(node)
    const { layer, clip } = isDomElement(node) ? layers.placeOf(node) : layers.placeOfText(node)
    const rect = intersection(boxOf(node, isDomElement(node) ? undefined : range), clip)
    if (!isEmpty(rect)) leaves.set(id, { layer, rect })
  }
  return { document, layers: layers.all, leaves }
}

/** The boxes around some leaves: one for each layer that holds any. */
export function piecesOf(layout: Layout, leaves: Iterable<number>): Piece[] {
  const boxes = new Map<ScrollLayer, Rect>()
  for (const id of leaves) {
    const leaf = layout.leaves.get(id)
    if (leaf) boxes.set(leaf.layer, union(boxes.get(leaf.layer) ?? leaf.rect, leaf.rect))
  }
  return Array.from(boxes, ([layer, rect]) => ({ layer, rect }))
}
