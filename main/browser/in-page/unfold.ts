export interface UnfoldOptions {
  nodeStamp: string
  textStamp: string
  /** The texts that are no leaves. */
  texts: number[]
  /** Unfolds whatever is hidden nearest to this node. Without it, all that the markup declares to be a fold. */
  near?: number
}

/** An element that was opened: by these declarations, and a `details` by its attribute. */
export interface Opened {
  node: number
  css: string
}

/** Runs in a frozen copy, so it refers to nothing outside itself. `ids` gives each stamped node's id. */
export function unfold(options: UnfoldOptions): { opened: Opened[]; ids: Map<Node, number> } {
  const FOLD_NAME = /collaps|accordion|tab[-_]*(pane|content)|(read|show|see|view)[-_]*more|spoiler|expand|truncat/i
  const MENU = 'nav, dialog, [role=navigation], [role=menu], [role=dialog]'

  const ids = new Map<Node, number>()
  const controlled = new Set<string>()
  const roots: Node[] = [document]
  for (const root of roots) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_COMMENT)
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      if (node instanceof Element) {
        if (node.hasAttribute(options.nodeStamp)) ids.set(node, Number(node.getAttribute(options.nodeStamp)))
        if (node.shadowRoot) roots.push(node.shadowRoot)
        if (node.hasAttribute('aria-controls') && !node.closest(MENU) && node.checkVisibility())
          for (const id of node.getAttribute('aria-controls')?.match(/\S+/g) ?? []) controlled.add(id)
      } else if (node.nodeValue?.startsWith(options.textStamp) && node.nextSibling instanceof Text) {
        ids.set(node.nextSibling, Number(node.nodeValue.slice(options.textStamp.length)))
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
  const isPanel = (element: Element): boolean => element.getAttribute('role') === 'tabpanel'
  const floats = (element: Element): boolean => /absolute|fixed/.test(getComputedStyle(element).position)
  const isCutShort = (element: Element): boolean =>
    /hidden|clip/.test(getComputedStyle(element).overflowY) && element.scrollHeight > element.clientHeight + 2

  const remedyFor = (element: HTMLElement): string => {
    const css = getComputedStyle(element)
    const isInline = /^(span|a|em|strong|b|i)$/.test(element.localName)
    return [
      css.display === 'none' && `display:${isInline ? 'inline' : element.hidden ? 'block' : 'revert'}`,
      css.visibility !== 'visible' && 'visibility:visible',
      css.opacity === '0' && 'opacity:1',
      css.contentVisibility === 'hidden' && 'content-visibility:visible',
      ...(isCutShort(element) ? ['height:auto', 'max-height:none', '-webkit-line-clamp:none'] : []),
      isPanel(element) && floats(element) && 'position:static',
    ]
      .flatMap((declaration) => (declaration ? `;${declaration}!important` : []))
      .join('')
  }
  const hiding = new Map<Element, boolean>()
  const hides = (element: HTMLElement): boolean => {
    if (!hiding.has(element)) hiding.set(element, isClosed(element) || remedyFor(element) !== '')
    return hiding.get(element) === true
  }
  const isDeclared = (element: HTMLElement): boolean =>
    !element.closest(MENU) &&
    (isClosed(element) ||
      isPanel(element) ||
      isCutShort(element) ||
      controlled.has(element.id) ||
      element.getAttribute('hidden') === 'until-found' ||
      FOLD_NAME.test(`${element.id} ${element.className}`))

  // What floats would cover the page, as a drop-down menu or a dialog does.
  const folded = options.texts
    .map((text) => around(nodes.get(text)))
    .filter((chain) => chain.some(hides))
    .filter((chain) => !chain.slice(chain.findIndex(hides)).some((each) => floats(each) && !isPanel(each)))
  const selected = new Set(around(nodes.get(options.near ?? -1)))
  const nearness = folded.map((chain) => chain.filter((element) => selected.has(element)).length)
  const nearest = nearness.reduce((a, b) => Math.max(a, b), 0)
  const chosen = folded.filter((chain, index) =>
    options.near === undefined ? chain.filter(hides).every(isDeclared) : nearness[index] === nearest,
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
