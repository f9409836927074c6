/** A link as a tap finds it. A frozen copy keeps no addresses, only each element's node id. */
export interface FoundLink {
  href: string | null
  node: string | null
}

export interface Geometry {
  /** In the page's CSS pixels. */
  width: number
  height: number
  /** As `height`, but without the blank that fills the screen under a short page. */
  filled: number
  top: number
  screenHeight: number
  /** Below 1 when a wide page is shrunk to fit. */
  scale: number
}

// Each of these runs in the page, so it refers to nothing outside itself.

export function geometry(): Geometry {
  const { scrollWidth, scrollHeight } = document.scrollingElement ?? document.documentElement
  const { pageTop, height, scale } = visualViewport as VisualViewport
  const filled = scrollHeight > innerHeight + 1 ? scrollHeight : document.body?.scrollHeight || scrollHeight
  return { width: scrollWidth, height: scrollHeight, filled, top: pageTop, screenHeight: height, scale }
}

/** How far down the page this text first stands; null if it is not shown. */
export function topOfText(text: string): number | null {
  const walker = document.createTreeWalker(document.documentElement, NodeFilter.SHOW_TEXT)
  const range = document.createRange()
  while (walker.nextNode()) {
    if (!walker.currentNode.nodeValue?.replace(/\s+/g, ' ').includes(text)) continue
    // A headline may say what the story opens with.
    if (walker.currentNode.parentElement?.closest('h1, h2, h3, h4, h5, h6')) continue
    range.selectNode(walker.currentNode)
    const { top, height } = range.getBoundingClientRect()
    if (height > 0) return top + scrollY
  }
  return null
}

/** Goes to an anchor of one of our own pages. */
export function scrollToAnchor(name: string): void {
  document.getElementsByName(name)[0]?.scrollIntoView({ behavior: 'instant' })
}

/** By the screen's pixels. Some pages scroll a part of themselves and not the window. */
export function scrollScreen(across: number, down: number): void {
  const { scale, width, height } = visualViewport as VisualViewport
  const by: ScrollToOptions = { left: across / scale, top: down / scale, behavior: 'instant' }
  for (let at = document.elementFromPoint(width / 2, height / 2); at; at = at.parentElement) {
    const before = at.scrollTop
    if (/auto|scroll/.test(getComputedStyle(at).overflowY)) at.scrollBy(by)
    if (at.scrollTop !== before) return
  }
  scrollBy(by)
}

/** The link at a point of the screen, or without one the link that `stepLink` chose. */
export function linkAt(stamp: string, point: [number, number] | null): FoundLink | null {
  const { scale, offsetLeft, offsetTop } = visualViewport as VisualViewport
  const hit = point
    ? document.elementFromPoint(offsetLeft + point[0] / scale, offsetTop + point[1] / scale)
    : document.querySelector('[data-chosen]')
  const link = hit?.closest('a')
  return link ? { href: link.hasAttribute('href') ? String(link.href) : null, node: link.getAttribute(stamp) } : null
}

/** Outlines the next or the previous link, as a phone's keypad does. */
export function stepLink(step: number): void {
  const links = [...document.querySelectorAll<HTMLElement>('a[href], a:not([name])')].filter(
    (link) => link.getClientRects().length > 0,
  )
  const old = links.find((link) => link.hasAttribute('data-chosen'))
  const isAhead = (link: Element): boolean => link.getBoundingClientRect().bottom > 0
  const inView = old && isAhead(old) && old.getBoundingClientRect().top < innerHeight
  const chosen = inView ? links.at((links.indexOf(old) + step) % links.length) : (links.find(isAhead) ?? links.at(-1))
  old?.removeAttribute('data-chosen')
  old?.style.removeProperty('outline')
  chosen?.setAttribute('data-chosen', '')
  chosen?.style.setProperty('outline', `${2 / (visualViewport as VisualViewport).scale}px solid #000`)
  chosen?.scrollIntoView({ block: 'nearest', behavior: 'instant' })
}
