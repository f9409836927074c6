/** Whether the document only stands in for a page: it shows next to nothing, and means to load itself again soon. */
export async function meansToReload(refreshHeader: string, maxSeconds: number): Promise<boolean> {
  if (document.links.length > 3 || document.getElementsByTagName('*').length > 200) return false
  // biome-ignore lint/performance/useDomNodeTextContent: only text that is shown counts
  if ((document.body?.innerText.length ?? 0) > 600) return false
  const refresh = document.querySelector('meta[http-equiv="refresh" i]')?.getAttribute('content') ?? refreshHeader
  if (Number.parseFloat(refresh) <= maxSeconds) return true
  const codeOf = async ({ src, text }: HTMLScriptElement): Promise<string> =>
    src ? (await fetch(src, { cache: 'only-if-cached', mode: 'same-origin' })).text() : text
  const scripts = await Promise.all(Array.from(document.scripts, (script) => codeOf(script).catch(() => '')))
  // An application's bundle does both somewhere, and is far longer.
  const code = scripts.filter(({ length }) => length < 50_000).join() + (document.body?.getAttribute('onload') ?? '')
  return /\.cookie\s*=/.test(code) && /\breload\b|\blocation(\.href)?\s*=|\blocation\.(replace|assign)\b/.test(code)
}
