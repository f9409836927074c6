import { NODE_STAMP, type Page, TEXT_STAMP } from '../../engine/page/page.ts'
import type { Rect } from '../../engine/page/rect.ts'
import { moved, type Point, rectOf } from './boxes.ts'

/** The displayed elements and text leaves of a frozen copy, by node id. */
export type Stamps = Map<number, Element | Text>

// Scroll bars would take room that the page had when it was captured, and the overlay must keep step with scrolling.
const STILL = `:not(textarea) { scrollbar-width: none !important }
* { scroll-behavior: auto !important; scroll-snap-type: none !important;
  overflow-anchor: none !important; transition: none !important }`

/** Finds the stamped nodes, in shadow roots and the frames that the page has read into too, and stills the page. */
export function readStamps(document: Document, page: Page, stamps: Stamps = new Map()): Stamps {
  const still = new (document.defaultView as Window & typeof globalThis).CSSStyleSheet()
  still.replaceSync(STILL)
  const roots: (Document | ShadowRoot)[] = [document]
  for (const root of roots) {
    root.adoptedStyleSheets = [still]
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_COMMENT)
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      if (isDomElement(node)) {
        const id = node.getAttribute(NODE_STAMP)
        // The parser copies a misnested formatting element, stamp and all.
        if (id !== null && !stamps.has(Number(id))) stamps.set(Number(id), node)
        if (node.shadowRoot) roots.push(node.shadowRoot)
        const inner =
          id !== null && page.nodes[Number(id) + 1]?.tag === '#frame' && (node as HTMLIFrameElement).contentDocument
        if (inner) readStamps(inner, page, stamps)
      } else if (node.nodeValue?.startsWith(TEXT_STAMP) && node.nextSibling?.nodeType === Node.TEXT_NODE) {
        stamps.set(Number(node.nodeValue.slice(TEXT_STAMP.length)), node.nextSibling as Text)
      }
    }
  }
  return stamps
}

/** `instanceof` does not hold across frames. */
export function isDomElement(node: Node): node is Element {
  return node.nodeType === Node.ELEMENT_NODE
}

/** The parent in the tree that is laid out: through slots, from a shadow root to its host, and out of a frame. */
export function layoutParent(node: Element | Text): Element | undefined {
  return node.assignedSlot ?? node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host ?? frameAround(node)
}

/** The frame of the copy that a node is in; undefined in the copy's own document. */
export function frameAround(node: Node): Element | undefined {
  const frame = node.ownerDocument?.defaultView?.frameElement
  return frame?.hasAttribute(NODE_STAMP) ? frame : undefined
}

/** Where the viewport that a node is in starts, in the pixels of the copy's own. */
export function viewportOrigin(node: Node): Point {
  const frame = frameAround(node)
  if (!frame) return [0, 0]
  const [x, y] = boxOf(frame)
  const { paddingLeft, paddingTop } = getComputedStyle(frame)
  return [x + frame.clientLeft + Number.parseFloat(paddingLeft), y + frame.clientTop + Number.parseFloat(paddingTop)]
}

/** The box of a node, or of a `range` in it, in the pixels of the copy's own viewport. */
export function boxOf(node: Element | Text, range?: Range): Rect {
  return moved(rectOf((range ?? (node as Element)).getBoundingClientRect()), viewportOrigin(node))
}
