import type { Rect } from '../../engine/page/rect.ts'
import { EVERYWHERE, intersection, type Point } from './boxes.ts'
import { boxOf, frameAround, layoutParent, viewportOrigin } from './stamps.ts'

/**
 * A part of the page that moves as one: the document, a fixed or sticky bar, or the inside of a scroll area.
 * Boxes are measured once, and a frame of scrolling only asks each layer how far it has moved since.
 */
export interface ScrollLayer {
  element: Element
  kind: 'document' | 'scroller' | 'floating'
  parent?: ScrollLayer
  /** Where it was when measured. */
  origin: Point
  /** The window through which it is seen, which moves with the parent. */
  clip: Rect
  /** 0 in the flow of the page. Floating layers lie above, in the order of their z-index. */
  level: number
  /** The opaque boxes of a floating layer, which hide what scrolls under them. */
  covers: Rect[]
}

/** The layer that a box moves with, and what cuts it off within that layer. */
interface Place {
  layer: ScrollLayer
  clip: Rect
  /** Whether it lies on one of the covers of a floating layer. */
  onCover: boolean
}

interface Places {
  own: Place
  /** Where the boxes are placed of which it is the containing block. */
  inner: Place
  isPositioned?: boolean
  /** Slow to tell, so left until a positioned box asks. */
  holdsFixed?: boolean
}

export function originOf({ element, kind }: Pick<ScrollLayer, 'element' | 'kind'>): Point {
  const isViewport = kind === 'document' || element === element.ownerDocument.scrollingElement
  const [x, y] = isViewport ? viewportOrigin(element) : boxOf(element)
  return kind === 'floating' ? [x, y] : [x - element.scrollLeft, y - element.scrollTop]
}

function isOpaque({ backgroundColor, backgroundImage, opacity }: CSSStyleDeclaration): boolean {
  const alpha = /(?:rgba\(.*,|\/) ([\d.]+)\)$/.exec(backgroundColor)?.[1] ?? 1
  return Number(opacity) * (backgroundImage === 'none' ? Number(alpha) : 1) > 0.85
}

function containsFixed(style: CSSStyleDeclaration): boolean {
  return (
    style.transform !== 'none' ||
    style.translate !== 'none' ||
    style.filter !== 'none' ||
    style.backdropFilter !== 'none' ||
    style.perspective !== 'none' ||
    /transform/.test(style.willChange) ||
    /paint|layout|strict|content/.test(style.contain)
  )
}

/** Sorts the nodes of a displayed document into layers, reading each ancestor's style once. */
export class ScrollLayers {
  /** A parent comes before its children; the first is the document. */
  readonly all: ScrollLayer[] = []
  private readonly known = new Map<Element, Places>()

  constructor(document: Document) {
    const page = this.open(document.scrollingElement ?? document.documentElement, 'document', undefined, 0)
    this.known.set(document.documentElement, { own: page, inner: page, isPositioned: true, holdsFixed: false })
  }

  placeOf(element: Element): Place {
    return this.placesOf(element).own
  }

  placeOfText(text: Text): Place {
    return this.placesOf(layoutParent(text) as Element).inner
  }

  private placesOf(element: Element): Places {
    const unknown: Element[] = []
    let at = element
    for (; !this.known.has(at); at = layoutParent(at) as Element) unknown.push(at)
    let places = this.known.get(at) as Places
    for (const next of unknown.reverse()) {
      places = this.enter(next, places)
      this.known.set(next, places)
    }
    return places
  }

  /** A positioned box escapes the clipping of all below its containing block. Undefined if that is the viewport. */
  private containerOf(element: Element, position: string): Place | undefined {
    for (let at = layoutParent(element); at; at = layoutParent(at)) {
      const places = this.known.get(at) as Places
      if (at === frameAround(element)) return { ...places.own, clip: intersection(places.own.clip, boxOf(at)) }
      if (position === 'absolute' && places.isPositioned) return places.inner
      places.holdsFixed ??= containsFixed(getComputedStyle(at))
      if (places.holdsFixed) return places.inner
    }
    return undefined
  }

  private enter(element: Element, outer: Places): Places {
    const { documentElement, scrollingElement } = element.ownerDocument
    if (element === documentElement) {
      // A frame's document is a scroll area of the page.
      const window = { ...outer.own, clip: intersection(outer.own.clip, boxOf(frameAround(element) as Element)) }
      const place = this.open(scrollingElement ?? element, 'scroller', window, window.layer.level)
      return { own: place, inner: place, isPositioned: true, holdsFixed: false }
    }
    const style = getComputedStyle(element)
    const { display, position } = style
    if (display === 'contents') return { own: outer.inner, inner: outer.inner, holdsFixed: false }
    const container =
      position === 'fixed' || position === 'absolute' ? this.containerOf(element, position) : outer.inner
    let own = container
    if (!own || position === 'sticky') {
      const level = outer.inner.layer.level || 1 + Math.max(0, Number(style.zIndex) || 0)
      own = this.open(element, 'floating', container, level)
    }
    if (own.layer.level > 0 && !own.onCover && isOpaque(style)) {
      own.layer.covers.push(intersection(boxOf(element), own.clip))
      own = { ...own, onCover: true }
    }
    return { own, inner: this.inside(element, style, own), isPositioned: position !== 'static' }
  }

  private inside(element: Element, style: CSSStyleDeclaration, own: Place): Place {
    if (style.overflow === 'visible' || /^(inline|table-row.*)$/.test(style.display)) return own
    // The body's overflow belongs to the viewport, unless the root has its own.
    const { body, documentElement } = element.ownerDocument
    if (element === body && getComputedStyle(documentElement).overflow === 'visible') return own
    const box = boxOf(element)
    const across = style.overflowX === 'visible' ? EVERYWHERE : box
    const down = style.overflowY === 'visible' ? EVERYWHERE : box
    const clipped = { ...own, clip: intersection(own.clip, [across[0], down[1], across[2], down[3]]) }
    const scrolls =
      (/auto|scroll/.test(style.overflowY) && element.scrollHeight > element.clientHeight) ||
      (/auto|scroll/.test(style.overflowX) && element.scrollWidth > element.clientWidth)
    return scrolls ? this.open(element, 'scroller', clipped, own.layer.level) : clipped
  }

  private open(element: Element, kind: ScrollLayer['kind'], within: Place | undefined, level: number): Place {
    const origin = originOf({ element, kind })
    const layer = { element, kind, origin, level, parent: within?.layer, clip: within?.clip ?? EVERYWHERE, covers: [] }
    this.all.push(layer)
    return { layer, clip: EVERYWHERE, onCover: kind === 'scroller' && within?.onCover === true }
  }
}
