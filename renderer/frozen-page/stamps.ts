import { NODE_STAMP, TEXT_STAMP } from '../../engine/page/page.ts'

/** The displayed elements and text leaves of a frozen copy, by node id. */
export type Stamps = Map<number, Element | Text>

// Scroll bars would take room that the page had when it was captured, and the overlay must keep step with scrolling.
const STILL = `:not(textarea) { scrollbar-width: none !important }
* { scroll-behavior: auto !important; scroll-snap-type: none !important;
  overflow-anchor: none !important; transition: none !important }`

/** Finds the stamped nodes, in shadow roots too, and stills the page. */
export function readStamps(document: Document): Stamps {
  const stamps: Stamps = new Map()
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

/** The parent in the tree that is laid out: through slots, and from a shadow root to its host. */
export function layoutParent(node: Element | Text): Element | undefined {
  return node.assignedSlot ?? node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host
}
