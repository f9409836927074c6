import type { NodeStyle } from '../../../engine/page/page.ts'
import type { Rect } from '../../../engine/page/rect.ts'

/** What the scripts that run in a page share, in a world that the page's own scripts cannot see. */
export interface World {
  closedRoots?: Map<Element, ShadowRoot>
  frameElements?: Element[]
  /** Whether an attribute or a text repeats what is in a field. */
  isTypedAttribute?(name: string, value: string): boolean
  isTypedText?(node: Text): boolean
}

export interface MeasureOptions {
  opaqueTags: string[]
  maxNodes: number
  maxDepth: number
  linkedData: { scripts: number; characters: number }
  /** The page's scripts ran, and a person may have typed into it. */
  live: boolean
}

/** Rows rather than objects, because the protocol's cost is by the byte. `content` is text or attributes. */
export type Row = [
  tag: string,
  parent: number,
  content: string | Record<string, string>,
  style?: number,
  rect?: Rect,
  painted?: 1,
]

export interface Measurement {
  rows: Row[]
  styles: NodeStyle[]
  title: string
  /** The bodies of JSON-LD scripts. */
  linkedData?: string[]
  width: number
  height: number
  exceeded?: 'nodes' | 'depth'
}

/** Runs in the page, so it refers to nothing outside itself. `nodes` are the DOM nodes of the rows. */
export function measure(options: MeasureOptions): { measurement: Measurement; nodes: Node[] } {
  type Edges = [left: number, top: number, right: number, bottom: number]
  /** What cuts off content in the flow, absolutely placed content and fixed content. */
  type Clips = { flow: Edges; absolute: Edges; fixed: Edges }

  const { closedRoots, isTypedAttribute, isTypedText } = globalThis as World
  const opaque = new Set(options.opaqueTags)
  const root = document.documentElement
  const rows: Row[] = []
  const nodes: Node[] = []
  const styles: NodeStyle[] = []
  const styleIds = new Map<string, number>()
  /** A slotted node is cut off and hidden as its slot is. */
  const slots = new Map<Node, { clips: Clips | undefined; shown: boolean }>()
  const range = document.createRange()
  const { scrollX, scrollY } = window
  const { scrollWidth, scrollHeight, clientWidth } = document.scrollingElement ?? root
  let exceeded: Measurement['exceeded']

  const intersect = (a: Edges, b: Edges): Edges => [
    Math.max(a[0], b[0]),
    Math.max(a[1], b[1]),
    Math.min(a[2], b[2]),
    Math.min(a[3], b[3]),
  ]
  const edgesOf = (box: DOMRect): Edges => [
    box.left + scrollX,
    box.top + scrollY,
    box.right + scrollX,
    box.bottom + scrollY,
  ]
  const visiblePart = (edges: Edges, clip: Edges): Rect | undefined => {
    const [left, top, right, bottom] = intersect(edges, clip)
    // Text for screen readers is cut down to one pixel, and so are tracking pictures.
    if (right - left < 1.5 || bottom - top < 1.5) return undefined
    return [Math.round(left), Math.round(top), Math.round(right - left), Math.round(bottom - top)]
  }

  const styleId = (css: CSSStyleDeclaration, display: string, position: string): number => {
    const { fontSize, fontWeight, color, backgroundColor, backgroundImage, borderWidth, direction } = css
    const hasPicture = backgroundImage.includes('url(')
    const whiteSpace = css.whiteSpace.startsWith('pre') || css.whiteSpace === 'break-spaces' ? css.whiteSpace : ''
    const monospace = /mono|courier|consol|menlo/i.test(css.fontFamily)
    const key = `${whiteSpace}${monospace}${display}${position}${fontSize}${fontWeight}${color}${backgroundColor}${hasPicture}${borderWidth}${direction}`
    let id = styleIds.get(key)
    if (id === undefined) {
      id = styles.length
      styleIds.set(key, id)
      styles.push({
        display,
        position,
        fontSize: Number.parseFloat(fontSize),
        fontWeight: Number(fontWeight),
        color,
        background: backgroundColor === 'rgba(0, 0, 0, 0)' ? '' : backgroundColor,
        backgroundImage: hasPicture,
        border: borderWidth !== '0px',
        rtl: direction === 'rtl',
        ...(whiteSpace && { whiteSpace }),
        ...(monospace && { monospace }),
      })
    }
    return id
  }

  const isCutAway = (css: CSSStyleDeclaration): boolean => {
    const [top, right, bottom, left] = css.clip.match(/-?[\d.]+|auto/g)?.map(Number) ?? []
    return right - left < 1.5 || bottom - top < 1.5 || /^inset\((50|100)%\)/.test(css.clipPath)
  }

  const clipsUnder = (css: CSSStyleDeclaration, position: string, edges: Edges, clip: Edges, outer: Clips): Clips => {
    let flow = clip
    if (css.overflow !== 'visible') {
      const cut = intersect(clip, edges)
      const axis = (overflow: string, start: number, end: number): number[] => {
        if (overflow === 'visible') return [clip[start], clip[end]]
        const scrolls = (overflow === 'auto' || overflow === 'scroll') && cut[end] - cut[start] >= 1.5
        return scrolls ? [Math.min(cut[start], world[start]), Number.POSITIVE_INFINITY] : [cut[start], cut[end]]
      }
      const [left, right] = axis(css.overflowX, 0, 2)
      const [top, bottom] = axis(css.overflowY, 1, 3)
      flow = [left, top, right, bottom]
    }
    if (flow === outer.absolute && flow === outer.fixed) return { flow, absolute: flow, fixed: flow }
    const holdsFixed = css.transform !== 'none'
    const absolute = holdsFixed || position !== 'static' ? flow : outer.absolute
    return { flow, absolute, fixed: holdsFixed ? flow : outer.fixed }
  }

  const isPainted = (element: Element, css: CSSStyleDeclaration, [, , width, height]: Rect): boolean => {
    if (width < 8 || height < 8 || element === document.body) return false
    if (css.backgroundImage.includes('url(') || css.maskImage !== 'none') return true
    return ['::before', '::after'].some((part) => {
      const { content, backgroundImage } = getComputedStyle(element, part)
      return content !== 'none' && (/^"\s*[^\s".]|^url/.test(content) || backgroundImage.includes('url('))
    })
  }

  const attributesOf = (element: Element): Record<string, string> => {
    const attrs: Record<string, string> = {}
    for (const name of element.getAttributeNames()) {
      const value = element.getAttribute(name) ?? ''
      if (!isTypedAttribute?.(name, value)) attrs[name] = value
    }
    if (element instanceof HTMLImageElement && element.currentSrc && options.live) {
      // A relative address inherits any name and password from the page's own.
      attrs.src = element.currentSrc.replace(/^(https?:\/\/)[^/?#]*@/, '$1')
    }
    // As `TEX_ATTRIBUTE` has it.
    if (element instanceof HTMLScriptElement && element.type.startsWith('math/tex'))
      attrs['data-tex'] = element.textContent ?? ''
    return attrs
  }

  /** Each of these returns whether it found anything visible. */
  const addText = (node: Text, parent: number, clip: Edges | undefined): boolean => {
    const row: Row = ['#text', parent, isTypedText?.(node) ? '' : node.data]
    rows.push(row)
    nodes.push(node)
    if (!clip || !/\S/.test(row[2] as string)) return false
    range.selectNodeContents(node)
    const rect = visiblePart(edgesOf(range.getBoundingClientRect()), clip)
    if (rect) row.push(-1, rect)
    return rect !== undefined
  }

  const addChildren = (
    node: Node,
    id: number,
    depth: number,
    clips: Clips | undefined,
    showsText: boolean,
  ): boolean => {
    let found = false
    for (let child = node.firstChild; child && !exceeded; child = child.nextSibling) {
      const slot = slots.get(child)
      const within = slot ? slot.clips : clips
      if (rows.length > options.maxNodes) exceeded = 'nodes'
      else if (child instanceof Text)
        found = addText(child, id, (slot?.shown ?? showsText) ? within?.flow : undefined) || found
      else if (child instanceof Element) found = addElement(child, id, depth + 1, within) || found
    }
    return found
  }

  const addElement = (element: Element, parent: number, depth: number, outer: Clips | undefined): boolean => {
    if (depth > options.maxDepth) exceeded = 'depth'
    const tag = element.localName
    if (tag === 'base' && element.hasAttribute('data-loader')) return false
    const row: Row = [tag, parent, attributesOf(element)]
    const id = rows.push(row) - 1
    nodes.push(element)
    const css = getComputedStyle(element)
    const display = outer ? css.display : 'none'
    // A page often hides itself whole until its scripts have run, and the window's own overflow cuts nothing off.
    const isPage = element === root || element === document.body
    let clips: Clips | undefined
    let rect: Rect | undefined
    let shown = false
    if (outer && (display === 'contents' || (display !== 'none' && element.checkVisibility()))) {
      const { position } = css
      const placed = position === 'absolute' || position === 'fixed'
      if (isPage || !(css.opacity === '0' || (placed && isCutAway(css)))) {
        const clip = placed ? outer[position] : outer.flow
        const edges = edgesOf(element.getBoundingClientRect())
        const cannotClip = isPage || display === 'inline' || display === 'contents'
        const plain = { ...outer, flow: clip, absolute: position === 'static' ? outer.absolute : clip }
        clips = cannotClip ? plain : clipsUnder(css, position, edges, clip, outer)
        shown = css.visibility === 'visible'
        rect = shown ? visiblePart(edges, clip) : undefined
        row.push(styleId(css, display, position))
        if (rect) row.push(rect)
      }
    }
    if (element instanceof HTMLSlotElement)
      for (const node of element.assignedNodes()) slots.set(node, { clips, shown })
    if (opaque.has(tag)) return rect !== undefined
    const isEditor = options.live && element instanceof HTMLElement && element.isContentEditable
    let found = false
    if (!isEditor) {
      const shadow = element.shadowRoot ?? closedRoots?.get(element)
      if (shadow) {
        rows.push(['#shadow', id, ''])
        nodes.push(shadow)
        found = addChildren(shadow, id + 1, depth + 1, clips, shown)
      }
      const isFolded = element instanceof HTMLDetailsElement && !element.open
      found = addChildren(element, id, depth, clips, shown && !isFolded) || found
    }
    if (found || !rect) return found
    if (/^(img|video|input|select|button)$/.test(tag)) return true
    if (isEditor || isPainted(element, css, rect)) row.push(1)
    return row[5] === 1
  }

  // Only a right-to-left page scrolls to the left of its origin.
  const leftmost = getComputedStyle(document.body ?? root).direction === 'rtl' ? clientWidth - scrollWidth : 0
  const world: Edges = [leftmost, 0, leftmost + Math.max(scrollWidth, innerWidth), Number.POSITIVE_INFINITY]
  const screen: Edges = [scrollX, scrollY, scrollX + innerWidth, scrollY + innerHeight]
  addElement(root, -1, 0, { flow: world, absolute: world, fixed: screen })
  const size = { width: Math.max(scrollWidth, innerWidth), height: Math.max(scrollHeight, innerHeight) }
  const linkedData = [...document.querySelectorAll('script[type*="ld+json" i]')]
    .slice(0, options.linkedData.scripts)
    .map(({ textContent }) => textContent ?? '')
    .filter(({ length }) => length <= options.linkedData.characters)
  return { measurement: { rows, styles, title: document.title, linkedData, ...size, exceeded }, nodes }
}
