import type { World } from './measure.ts'

/**
 * Runs in the page, so it refers to nothing outside itself. Passes over the page and its inner scroll areas as a reader
 * would, for what loads only when it comes into view. An endless feed is cut short: the page gets so many `screens`,
 * and the areas as many between them. Returns whether there was anything to do.
 */
export async function scrollThrough(screens: number): Promise<boolean> {
  const pause = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, 80))
  const page = document.scrollingElement ?? document.documentElement
  const room = (area: Element): [across: number, down: number] => {
    const [across, down] = [area.scrollWidth - area.clientWidth, area.scrollHeight - area.clientHeight]
    if (area === page || (across < 2 && down < 2) || !area.clientHeight || !area.clientWidth) return [0, 0]
    const { overflowX, overflowY } = getComputedStyle(area)
    return [/auto|scroll/.test(overflowX) ? across : 0, /auto|scroll/.test(overflowY) ? down : 0]
  }

  let found = false
  const waiting = new Set<Element>()
  const roots: (Document | ShadowRoot)[] = [document]
  for (const root of roots) {
    for (const element of root.querySelectorAll('*')) {
      const shadow = element.shadowRoot ?? (globalThis as World).closedRoots?.get(element)
      if (shadow) roots.push(shadow)
      if ((element instanceof HTMLImageElement || element instanceof HTMLIFrameElement) && element.loading === 'lazy') {
        element.loading = 'eager'
        found = true
      }
      if (room(element).some(Boolean)) waiting.add(element)
    }
  }
  found ||= waiting.size > 0

  let steps = screens
  const passOverAreasInView = async (first: Element): Promise<void> => {
    const isInView = ({ top, bottom }: DOMRect): boolean => top >= 0 && bottom <= innerHeight
    const areas = [...waiting].filter((area) => area === first || isInView(area.getBoundingClientRect()))
    const places = areas.map((area) => ({ left: area.scrollLeft, top: area.scrollTop }))
    const advance = (area: Element): boolean => {
      const [across, down] = room(area)
      const { scrollLeft, scrollTop } = area
      const forwards = getComputedStyle(area).direction === 'rtl' ? -1 : 1
      // Half of a tall area may be below the screen.
      const top = down && Math.min(area.clientHeight, innerHeight / 2)
      area.scrollBy({ left: across && forwards * area.clientWidth, top, behavior: 'instant' })
      return area.scrollLeft !== scrollLeft || area.scrollTop !== scrollTop
    }
    for (; steps > 0 && areas.filter(advance).length; steps--) await pause()
    areas.forEach((area, index) => {
      area.scrollTo({ ...places[index], behavior: 'instant' })
      waiting.delete(area)
    })
  }

  for (let screen = 0; screen <= screens && screen * innerHeight < page.scrollHeight; screen++) {
    scrollTo({ top: screen * innerHeight, behavior: 'instant' })
    if (screen) await pause()
    // An area is passed over while it is on the screen, or nothing in it would come into view.
    for (const area of waiting) {
      const { top } = area.getBoundingClientRect()
      if (!steps || top >= innerHeight) continue
      if (top < 0 || top >= innerHeight / 2) scrollBy({ top, behavior: 'instant' })
      await passOverAreasInView(area)
      scrollTo({ top: screen * innerHeight, behavior: 'instant' })
    }
  }
  scrollTo({ top: 0, left: 0, behavior: 'instant' })
  return found || page.scrollHeight > innerHeight
}
