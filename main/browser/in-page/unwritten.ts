import type { World } from './measure.ts'

/** What a live page shows, though neither its markup nor the text of its rules says so. */
export interface Unwritten {
  /** Declarations to add to an element's own. */
  styles: Map<Element, string>
  /** The pseudo-classes that an element matches now, and would not in the copy. */
  states: Map<Element, string[]>
  /** The boxes and radio buttons that show or hide a part of the page. */
  switches: Set<Element>
  /** The rules of the sheets that a script has made or changed. */
  sheets: Map<CSSStyleSheet, string>
}

/** Runs in the page, so it refers to nothing outside itself. `stateNames` are the pseudo-classes to look for. */
export function findUnwritten(stateNames: string[]): Unwritten {
  const TOP_LAYER_BOX = 'display position top right bottom left max-width max-height overflow-x overflow-y visibility'
  const TOP = 2 ** 31 - 1
  const MAX_SWITCHES = 30
  /** A shorthand with a variable has no text once one of its longhands is set: the others read `name: ;`. */
  const LOST = /(?<=^|[\s;{])([a-z][\w-]*|-webkit-[\w-]+): +(?:!important)?;/g

  const { closedRoots } = globalThis as World
  const styles = new Map<Element, string>()
  const states = new Map<Element, string[]>()
  const roots: (Document | ShadowRoot)[] = [document]
  const elements: Element[] = []
  for (const root of roots) {
    for (const element of root.querySelectorAll('*')) {
      elements.push(element)
      const shadow = element.shadowRoot ?? closedRoots?.get(element)
      if (shadow) roots.push(shadow)
    }
  }
  const matching = (selector: string): Element[] => roots.flatMap((root) => [...root.querySelectorAll(selector)])
  const add = (element: Element, css: string): void => void styles.set(element, `${styles.get(element) ?? ''};${css}`)
  /** Computed values keep `auto` and percentages, so they hold at any size of window. */
  const pin = (element: Element, names: string[]): void => {
    const computed = element.computedStyleMap()
    for (const name of names) add(element, `${name}:${computed.getAll(name).join(', ')}`)
  }
  const lostIn = (css: string): string[] => [...css.matchAll(LOST)].map(([, name]) => name)

  /** Only a script can put an element in the top layer, so the copy stacks it highest and draws its backdrop as a shadow. */
  const raise = (element: Element): void => {
    pin(element, TOP_LAYER_BOX.split(' '))
    add(element, `z-index:${TOP}!important`)
    const { boxShadow, backgroundColor } = getComputedStyle(element)
    const backdrop = getComputedStyle(element, '::backdrop')
    const CLEAR = 'rgba(0, 0, 0, 0)'
    if (backdrop.backgroundColor !== CLEAR && backdrop.display !== 'none') {
      const colour = `color-mix(in srgb, ${backdrop.backgroundColor} ${100 * Number(backdrop.opacity)}%, transparent)`
      add(element, `box-shadow:${boxShadow === 'none' ? '' : `${boxShadow},`}0 0 0 200vmax ${colour}!important`)
      if (backgroundColor === CLEAR) add(element, `background-color:${colour}`)
    }
    const parentOf = (child: Element): Element | undefined =>
      child.assignedSlot ?? child.parentElement ?? (child.parentNode as ShadowRoot).host
    for (let outer = parentOf(element); outer; outer = parentOf(outer)) {
      const { zIndex, transform, willChange, position } = getComputedStyle(outer)
      if (zIndex !== 'auto') add(outer, `z-index:${TOP}!important`)
      // A transform that moves nothing would still make this box the one that the element is fixed to.
      if (transform === 'none' ? willChange.includes('transform') : new DOMMatrix(transform).isIdentity)
        add(outer, `transform:none!important;will-change:auto${position === 'static' ? ';position:relative' : ''}`)
    }
  }

  const texts = new Map<CSSStyleSheet, string>()
  const textOf = (sheet: CSSStyleSheet): string => [...sheet.cssRules].map((rule) => rule.cssText).join('\n')

  /** Gives the elements that a rule styles the values that its text has lost. Returns rules for pseudo-elements. */
  const recover = (rules: CSSRuleList, root: Document | ShadowRoot, outer: string): string => {
    let more = ''
    for (const rule of rules) {
      const selector = rule instanceof CSSStyleRule ? rule.selectorText.replaceAll('&', `:is(${outer})`) : outer
      const lost = 'style' in rule ? lostIn((rule as CSSStyleRule).style.cssText) : []
      if (lost.length && selector) {
        const host = root instanceof ShadowRoot ? [root.host, ...root.host.children] : []
        const [pseudo] = /::(before|after)/.exec(selector) ?? []
        const own = selector.replace(/(^|[\s>+~,])?::[\w-]+(\([^)]*\))?/g, (_, gap) =>
          gap === undefined ? '' : `${gap}*`,
        )
        let styled: Element[]
        try {
          styled = [...root.querySelectorAll(own || '*'), ...host]
        } catch {
          continue // A namespace prefix, which a query cannot resolve.
        }
        for (const element of styled) pin(element, lost)
        const css = pseudo && styled[0] && getComputedStyle(styled[0], pseudo)
        if (css) more += `\n${selector}{${lost.map((name) => `${name}:${css.getPropertyValue(name)}`).join(';')}}`
      }
      if ('cssRules' in rule) more += recover(rule.cssRules as CSSRuleList, root, selector)
    }
    return more
  }

  /** The source is exact, so it stands unless a script has changed the rules. */
  const isAsWritten = (sheet: CSSStyleSheet, source: string): boolean => {
    const parsed = new CSSStyleSheet()
    parsed.replaceSync(source)
    const rules = [...sheet.cssRules].filter((rule) => !(rule instanceof CSSImportRule))
    return (
      rules.length === parsed.cssRules.length && rules.every((rule, at) => rule.cssText === parsed.cssRules[at].cssText)
    )
  }

  /** What a person has ticked is theirs, and is kept only if the page would show other text without it. */
  const findSwitches = (): Set<Element> => {
    const inputs = matching('input[type=checkbox i],input[type=radio i]') as HTMLInputElement[]
    const ticks = inputs.map((input) => input.checked)
    const changed = inputs.filter((input) => input.checked !== input.defaultChecked).slice(0, MAX_SWITCHES)
    const switches = new Set<Element>()
    if (!changed.length) return switches
    const worded = elements.filter((each) =>
      [...each.childNodes].some((child) => child instanceof Text && /\S\S/.test(child.data)),
    )
    const look = (): string => {
      for (const animation of roots.flatMap((root) => root.getAnimations()))
        if (animation instanceof CSSTransition) animation.finish()
      const shown = worded.filter((each) => each.checkVisibility({ visibilityProperty: true, opacityProperty: true }))
      return shown
        .map((each) => each.getBoundingClientRect())
        .map(({ x, y }) => [x >> 4, y >> 4])
        .join()
    }
    const asItIs = look()
    for (const input of changed) {
      input.checked = input.defaultChecked
      const group = input.type === 'radio' ? inputs.filter(({ name }) => name === input.name) : [input]
      if (look() !== asItIs) for (const member of group) switches.add(member)
      inputs.forEach((each, at) => {
        if (each.checked !== ticks[at]) each.checked = ticks[at]
      })
    }
    look()
    return switches
  }

  for (const name of stateNames)
    for (const element of matching(`:${name}`)) states.set(element, [...(states.get(element) ?? []), name])
  for (const element of matching(':modal,:popover-open')) raise(element)
  for (const element of matching('[style*=": ;"]')) pin(element, lostIn(element.getAttribute('style') ?? ''))
  for (const root of roots) {
    for (const sheet of [...root.styleSheets, ...root.adoptedStyleSheets]) {
      const owner = sheet.ownerNode
      if (owner && (owner as Element).localName !== 'style') continue
      if (owner && isAsWritten(sheet, owner.textContent ?? '')) continue
      const text = texts.get(sheet) ?? textOf(sheet)
      texts.set(sheet, lostIn(text).length ? text + recover(sheet.cssRules, root, '') : text)
    }
  }
  return { styles, states, switches: findSwitches(), sheets: texts }
}
