/** What a document held before anyone typed in it, none of which can be a copy of what they typed. */
export interface BeforeTyping {
  /** Attributes as `name=value`, and texts as `=text`. */
  own: Set<string>
  /** What the fields held then. */
  values: string[]
}

/** Runs in the page ahead of its scripts, so it refers to nothing outside itself, and hears of a key before they do. */
export function rememberBeforeTyping(): void {
  const listening = new AbortController()
  const remember = (): void => {
    listening.abort()
    const beforeTyping: BeforeTyping = { own: new Set(), values: [] }
    const roots: (Document | ShadowRoot)[] = [document]
    for (const root of roots) {
      for (const element of root.querySelectorAll<HTMLElement>('*')) {
        if (element.shadowRoot) roots.push(element.shadowRoot)
        for (const { name, value } of Array.from(element.attributes)) beforeTyping.own.add(`${name}=${value}`)
        for (let child = element.firstChild; child; child = child.nextSibling)
          if (child instanceof Text) beforeTyping.own.add(`=${child.data}`)
        const isField = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement
        if (isField && element.matches(':read-write,[type=password]')) beforeTyping.values.push(element.value.trim())
        else if (element.isContentEditable) beforeTyping.values.push(element.textContent.trim())
      }
    }
    beforeTyping.values = beforeTyping.values.filter((value) => value.length > 2)
    Object.assign(globalThis, { beforeTyping })
  }
  for (const type of ['beforeinput', 'input'])
    addEventListener(type, remember, { capture: true, signal: listening.signal })
}
