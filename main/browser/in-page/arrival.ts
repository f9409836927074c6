/** What a document says of how it came. */
export interface Arrival {
  /** 0 if it is not known. */
  status: number
  type: string
  /** How it starts, if that is with text rather than markup. */
  start: string
  /** False says little: text in shadow trees is not counted. */
  hasText: boolean
}

export function arrival(startLength: number): Arrival {
  const [entry] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[]
  // An application may lead from its "not found" to real pages without loading another document.
  const movedOn = navigation.activation && navigation.activation.entry.key !== navigation.currentEntry?.key
  const first = document.doctype || document.head?.firstChild ? undefined : document.body?.firstChild
  return {
    status: movedOn ? 0 : (entry?.responseStatus ?? 0),
    type: document.contentType,
    start: first instanceof Text ? first.data.trimStart().slice(0, startLength) : '',
    // biome-ignore lint/performance/useDomNodeTextContent: only text that is shown counts
    hasText: /\S/.test(document.body?.innerText ?? ''),
  }
}

/** Waits out a `meta` refresh that soon leads to another address, which ends this call with the document. */
export async function awaitRefresh(maxSeconds: number): Promise<void> {
  const content = document.querySelector('meta[http-equiv="refresh" i]')?.getAttribute('content') ?? ''
  const [, delay, target] = /^\s*(\d+)[\d.]*[\s;,]+(?:url\s*=\s*)?['"]?([^'"]+)/i.exec(content) ?? []
  const url = target && URL.parse(target, document.baseURI)?.href.split('#')[0]
  if (!url || url === location.href.split('#')[0] || Number(delay) > maxSeconds) return
  await new Promise((resolve) => setTimeout(resolve, (Number(delay) + 1) * 1000))
}
