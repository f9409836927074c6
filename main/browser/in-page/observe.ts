export type Observation =
  | { kind: 'active' | 'changed' | 'submitted' }
  | { kind: 'clicked'; url: string; occurrence: number }
  | { kind: 'typed' | 'filled'; field: string; value: string }

/** Runs in every frame, in a world of its own, and reports through the binding of this name. */
export function observe(binding: string): void {
  const world = globalThis as unknown as Record<string, ((payload: string) => void) | undefined> & { observing?: true }
  const report = (message: Observation): void => world[binding]?.(JSON.stringify(message))
  const listen = (type: string, listener: (event: Event) => void): void =>
    addEventListener(type, listener, { capture: true, passive: true })

  const fields = new WeakMap<EventTarget, string>()
  const reportTyped = (field: HTMLInputElement, kind: 'typed' | 'filled'): void => {
    if (field.matches('select, [type=checkbox], [type=radio], [type=range]')) return
    if (!fields.has(field)) fields.set(field, String(Math.random()))
    const value = (field.value ?? field.textContent).slice(0, 10_000)
    report({ kind, field: fields.get(field) as string, value })
  }
  // A page that was open before recording began may show what was typed then.
  for (const field of document.querySelectorAll<HTMLInputElement>('input:read-write, textarea')) {
    if (field.value) reportTyped(field, 'filled')
  }
  if (world.observing) return
  world.observing = true

  let lastActive = 0
  for (const type of ['pointermove', 'pointerdown', 'wheel', 'keydown']) {
    listen(type, ({ isTrusted }) => {
      if (!isTrusted || Date.now() - lastActive < 1000) return
      lastActive = Date.now()
      report({ kind: 'active' })
    })
  }

  listen('input', (event) => reportTyped(event.composedPath()[0] as HTMLInputElement, 'typed'))
  listen('submit', () => report({ kind: 'submitted' }))
  if (self !== top) return

  for (const type of ['click', 'auxclick']) {
    listen(type, (event) => {
      const link = event.composedPath().find((node) => node instanceof HTMLAnchorElement && node.href) as
        | HTMLAnchorElement
        | undefined
      if (!link || !event.isTrusted) return
      const occurrence = [...document.links].filter(({ href }) => href === link.href).indexOf(link)
      report({ kind: 'clicked', url: link.href, occurrence })
    })
  }

  let waiting = false
  new MutationObserver(() => {
    if (waiting) return
    waiting = true
    setTimeout(() => {
      waiting = false
      report({ kind: 'changed' })
    }, 200)
  }).observe(document, { childList: true, subtree: true })
}
