import { PAGE_LIMITS, tooMuchText } from '../../engine/page/limits.ts'
import { parsePage } from '../../engine/page/parse.ts'

/** Nearly every page has loaded by then, and so is never parsed twice. */
const PATIENCE_MILLISECONDS = 1500

/** Throws if the parser finds the page past a limit. */
function refuseOversized(html: string): void {
  if (parsePage(html, '').nodes.some(({ leaf, text }) => leaf && text.length > PAGE_LIMITS.textLength))
    throw tooMuchText()
}

function looksOversized(html: string): boolean {
  if (html.length < PAGE_LIMITS.nodes) return false
  let [last, tags] = [0, 0]
  for (const { index } of html.matchAll(/<[a-z/]/gi)) {
    if (index - last > PAGE_LIMITS.textLength || ++tags > PAGE_LIMITS.nodes / 2) return true
    last = index
  }
  return html.length - last > PAGE_LIMITS.textLength
}

/** A browser spends minutes and gigabytes on a page past the limits before it can be asked, so the parser is asked. */
export async function loadWithinLimits(html: string, load: () => Promise<void>): Promise<void> {
  if (looksOversized(html)) {
    refuseOversized(html)
    return load()
  }
  let timer: NodeJS.Timeout | undefined
  const slow = new Promise((resolve) => (timer = setTimeout(resolve, PATIENCE_MILLISECONDS)))
  const loading = load().finally(() => clearTimeout(timer))
  await Promise.all([loading, Promise.race([loading, slow.then(() => refuseOversized(html))])])
}
