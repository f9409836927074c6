// These run in the page, so each refers to nothing outside itself.
import type { BeforeTyping } from './before-typing.ts'
import type { World } from './measure.ts'

/** A fade-in that is still running would be measured as hidden, and a spinner wherever it happens to be. */
export async function finishLayout(live = false): Promise<void> {
  // A page may hide itself whole until its scripts have run, which a saved one's never do.
  for (const element of live ? [] : [document.documentElement, document.body]) {
    const css = element && getComputedStyle(element)
    if (css?.display === 'none') element.style.setProperty('display', 'block', 'important')
    if (css?.visibility === 'hidden') element.style.setProperty('visibility', 'visible', 'important')
  }
  document.documentElement.getBoundingClientRect()
  if (document.fonts.status === 'loading') await document.fonts.ready
  for (const animation of document.getAnimations()) {
    const ends = animation.effect?.getComputedTiming().endTime !== Number.POSITIVE_INFINITY
    if (ends && animation.playbackRate) animation.finish()
    else if (!live) animation.cancel()
  }
}

/** Whether the tree stayed as it was for so long. */
export function staysStill(milliseconds: number): Promise<boolean> {
  return new Promise((resolve) => {
    let still = true
    const observer = new MutationObserver(() => {
      still = false
    })
    observer.observe(document, { childList: true, subtree: true })
    setTimeout(() => {
      observer.disconnect()
      resolve(still)
    }, milliseconds)
  })
}

/** Frameworks copy what is typed into attributes and hidden mirrors. Tells the other scripts how to know such copies. */
export function noteTypedText(): void {
  const world = globalThis as World & { beforeTyping?: BeforeTyping }
  /** Each text, and whether a page may print it as its own, as it does with a search or a name. */
  const typed = new Map<string, boolean>()
  const note = (text: string, printable: boolean): void => {
    if (text.trim().length > 2) typed.set(text.trim(), printable && typed.get(text.trim()) !== false)
  }
  const roots: (Document | ShadowRoot)[] = [document]
  for (const root of roots) {
    for (const element of root.querySelectorAll<HTMLElement>('*')) {
      const shadow = element.shadowRoot ?? world.closedRoots?.get(element)
      if (shadow) roots.push(shadow)
      if (element instanceof HTMLTextAreaElement) note(element.value, false)
      else if (element instanceof HTMLInputElement) {
        if (element.matches(':read-write,[type=password]')) note(element.value, element.type !== 'password')
      } else if (element.isContentEditable && !element.parentElement?.isContentEditable)
        note(element.textContent, false)
    }
  }
  const texts = [...typed.keys()]
  const { own, values = [] } = world.beforeTyping ?? {}
  const wasThere = (name: string, value: string): boolean =>
    own?.has(`${name}=${value}`) === true && !values.some((text) => value.includes(text))
  let rules: string | undefined
  const isStyledBy = (name: string, value: string): boolean => {
    rules ??= roots
      .flatMap((root) => [...root.styleSheets, ...root.adoptedStyleSheets])
      .map((sheet) => {
        try {
          return Array.from(sheet.cssRules, (rule) => rule.cssText).join()
        } catch {
          return '' // It is from another origin, and may not be read.
        }
      })
      .join()
    return rules.includes(`[${name}="${value}"]`)
  }
  world.isTypedAttribute = (name, value) =>
    /^(data-|aria-|value$|title$)/.test(name) &&
    texts.some((text) => value.includes(text)) &&
    !wasThere(name, value) &&
    (name === 'value' || !isStyledBy(name, value))
  world.isTypedText = ({ data, parentElement }) => {
    const printable = typed.get(data.trim())
    if (printable === undefined || wasThere('', data)) return false
    if (!printable) return true
    return parentElement?.checkVisibility({ visibilityProperty: true, opacityProperty: true }) === false
  }
}

/** A file that the page has loaded, in base 64, from the browser's cache if it is still there. */
export async function fetchAgain(url: string): Promise<string> {
  const response = await fetch(url, { cache: 'force-cache', signal: AbortSignal.timeout(5000) })
  const bytes = response.ok ? new Uint8Array(await response.arrayBuffer()) : []
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''))
}
