export interface UnfoldOptions {
  nodeStamp: string
  textStamp: string
  /** The texts that are no leaves. */
  texts: number[]
  /** Unfolds whatever is hidden nearest to this node. Without it, all that is built as a fold. */
  near?: number
}

/** An element that was opened: by these declarations, and a `details` by its attribute. */
export interface Opened {
  node: number
  css: string
}

/**
 * Runs in the page, so it refers to nothing outside itself. `options` are for a frozen copy, of whose stamped nodes `ids`
 * gives the ids. Without them it opens, in any document, the folds that hold something to read.
 */
export function unfold(options?: UnfoldOptions): { opened: Opened[]; ids: Map<Node, number> } {
  const FOLD_NAME =
    /collaps|accordion|tab[-_]*(pane|content)|(read|show|see|view)[-_]*more|spoiler|expand|truncat|faq|answer|(?<![a-z])tabs?(?![a-z])/i
  const MENU = `nav, dialog, body > header, body > footer, [popover], [aria-modal=true], [role=navigation], [role=menu],
    [role=dialog], [role=alertdialog], [role=alert], [role=status], [role=tooltip]`
  const NOTICE_NAME =
    /cookie|consent|gdpr|modal|dialog|pop-?(up|over)|overlay|menu|navbar|drop-?down|tooltip|newsletter|share|error|success|thank/i
  const BANNER_NAME = /(cookie|consent|gdpr)[-_]*(banner|notice|bar|box|dialog|wall)/i
  const SWITCH = 'button, label, [role=button], [role=tab], [aria-expanded], [onclick], [data-tab], a[href^="#"]'
  const NO_TEXT =
    'head, script, style, noscript, select, datalist, textarea, svg, math, rp, iframe, object, video, audio'

  const ids = new Map<Node, number>()
  const texts = options?.texts ?? []
  const controlled = new Set<string>()
  const roots: Node[] = [document]
  for (const root of roots) {
    const walker = document.createTreeWalker(root)
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      if (node instanceof Element) {
        if (!options) ids.set(node, ids.size)
        else if (node.hasAttribute(options.nodeStamp)) ids.set(node, Number(node.getAttribute(options.nodeStamp)))
        if (node.shadowRoot) roots.push(node.shadowRoot)
        if (node.hasAttribute('aria-controls') && !node.closest(MENU) && node.checkVisibility())
          for (const id of node.getAttribute('aria-controls')?.match(/\S+/g) ?? []) controlled.add(id)
      } else if (!options) {
        if (!(node instanceof Text) || !/\S/.test(node.data) || node.parentElement?.closest(NO_TEXT)) continue
        texts.push(ids.size)
        ids.set(node, ids.size)
      } else if (
        node instanceof Comment &&
        node.data.startsWith(options.textStamp) &&
        node.nextSibling instanceof Text
      ) {
        ids.set(node.nextSibling, Number(node.data.slice(options.textStamp.length)))
      }
    }
  }
  const nodes = new Map([...ids].map(([node, id]) => [id, node]))

  /** Outermost first, below the body. */
  const around = (node: Node | undefined): HTMLElement[] => {
    const elements: HTMLElement[] = []
    for (let at = node; at && at !== document.body; at = at.parentNode ?? (at as ShadowRoot).host)
      if (at instanceof HTMLElement && ids.has(at)) elements.push(at)
    return elements.reverse()
  }
  const isClosed = (element: Element): boolean => element instanceof HTMLDetailsElement && !element.open
  /** A form's field may be named `matches`, which hides the method. */
  const matches = (element: Element, selector: string): boolean => Element.prototype.matches.call(element, selector)
  const isPanel = (element: Element): boolean => element.getAttribute('role') === 'tabpanel'
  const floats = (element: Element): boolean => /absolute|fixed/.test(getComputedStyle(element).position)
  const isCutShort = (element: Element): boolean =>
    /hidden|clip/.test(getComputedStyle(element).overflowY) && element.scrollHeight > element.clientHeight + 2

  const remedyFor = (element: HTMLElement): string => {
    const css = getComputedStyle(element)
    const isInline = /^(span|a|em|strong|b|i)$/.test(element.localName)
    const inheritsHiding = (): boolean => getComputedStyle(element.parentElement ?? element).visibility !== 'visible'
    const remedies = [
      css.display === 'none' && `display:${isInline ? 'inline' : element.hidden ? 'block' : 'revert'}`,
      css.visibility !== 'visible' && !inheritsHiding() && 'visibility:visible',
      css.opacity === '0' && 'opacity:1',
      css.contentVisibility === 'hidden' && 'content-visibility:visible',
      ...(isCutShort(element)
        ? ['height:auto', 'min-height:max-content', 'max-height:none', '-webkit-line-clamp:none']
        : []),
      isPanel(element) && floats(element) && 'position:static',
    ].filter(Boolean)
    return remedies.length ? ['transition:none', ...remedies].map((each) => `;${each}!important`).join('') : ''
  }
  const hiding = new Map<Element, boolean>()
  const hides = (element: HTMLElement): boolean => {
    if (!hiding.has(element)) hiding.set(element, isClosed(element) || remedyFor(element) !== '')
    return hiding.get(element) === true
  }
  const nameOf = (element?: Element | null): string =>
    `${element?.getAttribute('id') ?? ''} ${element?.getAttribute('class') ?? ''}`
  const areAlike = (a: Element, b: Element): boolean =>
    a.localName === b.localName && [...a.classList].some((name) => b.classList.contains(name))
  const leads = new Map<Element, Element | null>()
  /** What stands before an element, or before the row of like panels that it is in. */
  const leadOf = (element: Element): Element | null => {
    let first = element
    while (!leads.has(first) && first.previousElementSibling && areAlike(first, first.previousElementSibling))
      first = first.previousElementSibling
    const lead = leads.get(first) ?? first.previousElementSibling ?? first.parentElement?.previousElementSibling ?? null
    leads.set(element, lead)
    return lead
  }
  const isSwitch = (lead: Element): boolean =>
    matches(lead, SWITCH) ||
    getComputedStyle(lead).cursor === 'pointer' ||
    (!matches(lead, 'p') && lead.textContent.length < 300 && lead.querySelector(SWITCH) !== null)
  const isQuestion = (lead: Element): boolean => matches(lead, 'dt') || /[?？؟]\s*$/.test(lead.textContent)
  const shapeOf = (element: Element): string =>
    [element, element.previousElementSibling].map((each) => `${each?.localName}.${each?.classList[0]}`).join()
  /** How many hidden elements of each shape follow a short line, as the parts of an accordion follow their headings. */
  const shapes = new Map<string, number>()
  const isIntroduced = (element: Element): boolean => {
    const lead = leadOf(element)
    if (!lead || lead.closest(MENU)) return false
    return isSwitch(lead) || isQuestion(lead) || (shapes.get(shapeOf(element)) ?? 0) > 1
  }
  const isFold = (element: HTMLElement): boolean => {
    if (element.closest(MENU)) return false
    if (isClosed(element) || isPanel(element) || element.getAttribute('hidden') === 'until-found') return true
    const isNamed = FOLD_NAME.test(element.className)
    if (NOTICE_NAME.test(isNamed ? element.className : nameOf(element))) return false
    return (
      isCutShort(element) ||
      controlled.has(element.id) ||
      FOLD_NAME.test(nameOf(element) + nameOf(element.parentElement)) ||
      isIntroduced(element)
    )
  }

  const range = document.createRange()
  const isUnseen = (text: Node, chain: HTMLElement[]): boolean => {
    range.selectNodeContents(text)
    const isCutOff = (box: HTMLElement): boolean =>
      range.getBoundingClientRect().top > box.getBoundingClientRect().bottom - 2
    const inSummary = text.parentElement?.closest('summary')?.parentElement
    return chain.some((each) => hides(each) && each !== inSummary && (!isCutShort(each) || isCutOff(each)))
  }
  let shownText: string | undefined
  const squeezed = (text: string): string => text.replace(/\s+/g, '').toLowerCase()
  /** Not a list of links, a form, or a copy for another size of screen. */
  const isWorthReading = (element: HTMLElement): boolean => {
    const text = squeezed(element.textContent)
    const links = Array.from(element.querySelectorAll('a[href]'), (link) => squeezed(link.textContent))
    if (links.length > 2 && links.join('').length > text.length / 2) return false
    if (element.querySelector('textarea, input[type=email], input[type=password]') && text.length < 300) return false
    // biome-ignore lint/performance/useDomNodeTextContent: only what is rendered counts
    shownText ??= squeezed(document.body.innerText)
    return element.checkVisibility() || text.length < 40 || !shownText.includes(text)
  }
  const verdicts = new Map<Element, boolean>()
  const mayOpen = (element: HTMLElement): boolean => {
    if (!verdicts.has(element)) {
      const inBanner = around(element).some((each) => BANNER_NAME.test(nameOf(each)))
      verdicts.set(element, isFold(element) && (options !== undefined || (!inBanner && isWorthReading(element))))
    }
    return verdicts.get(element) === true
  }

  // What floats would cover the page, as a drop-down menu or a dialog does.
  const folded = texts
    .map((text) => around(nodes.get(text)))
    .filter((chain, index) => (options ? chain.some(hides) : isUnseen(nodes.get(texts[index]) as Node, chain)))
    .filter((chain) => !chain.slice(chain.findIndex(hides)).some((each) => floats(each) && !isPanel(each)))
  for (const element of new Set(folded.flatMap((chain) => chain.filter(hides)))) {
    const { length } = element.previousElementSibling?.textContent.trim() ?? ''
    if (
      length > 0 &&
      length < 150 &&
      element.textContent.trim().length > length &&
      !(element instanceof HTMLSpanElement)
    )
      shapes.set(shapeOf(element), (shapes.get(shapeOf(element)) ?? 0) + 1)
  }
  const selected = new Set(around(nodes.get(options?.near ?? -1)))
  const nearness = folded.map((chain) => chain.filter((element) => selected.has(element)).length)
  const nearest = nearness.reduce((a, b) => Math.max(a, b), 0)
  const chosen = folded.filter((chain, index) =>
    options?.near === undefined ? chain.filter(hides).every(mayOpen) : nearness[index] === nearest,
  )

  const opened: Opened[] = []
  const elements = [...new Set(chosen.flat())]
  // Inwards to show them, then outwards, because a box may cut off what has just grown inside it.
  for (const element of [...elements, ...elements.toReversed()]) {
    const css = remedyFor(element)
    if (!css && !isClosed(element)) continue
    if (element instanceof HTMLDetailsElement) {
      // Of those that share a name, only one can be open.
      element.removeAttribute('name')
      element.open = true
    }
    element.style.cssText += css
    opened.push({ node: ids.get(element) as number, css })
  }
  return { opened, ids }
}
