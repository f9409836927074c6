import { PAGE_LIMITS, tooMuchText } from '../../engine/page/limits.ts'
import { parsePage } from '../../engine/page/parse.ts'

/** Left open, each of these is made again in every paragraph that follows. */
const FORMATTING = new Set('a b big code em font i nobr s small strike strong tt u'.split(' '))

/** These need no end tag, so they nest no deeper than the elements between them do. */
const SELF_ENDING = new Set(
  `area br col embed hr img input link meta param source track wbr dd dt li option p td th tr
  circle ellipse line path polygon polyline rect stop use`.split(/\s+/),
)

/** By its tags alone, which takes a small part of the time of parsing it. It errs toward yes. */
export function looksOversized(html: string): boolean {
  const open = new Map<string, number>()
  let [last, nodes, depth, formatting] = [0, 0, 0, 0]
  for (const { index, 1: isEnd, 2: written } of html.matchAll(/<(\/?)([a-z][\w:-]*)/gi)) {
    nodes += 2 + formatting
    if (index - last > PAGE_LIMITS.textLength || nodes > PAGE_LIMITS.nodes || depth > PAGE_LIMITS.depth) return true
    last = index
    const tag = written.toLowerCase()
    const step = isEnd ? -1 : 1
    const count = (open.get(tag) ?? 0) + step
    if (count < 0 || SELF_ENDING.has(tag)) continue
    open.set(tag, count)
    depth += step
    if (FORMATTING.has(tag)) formatting += step
  }
  return html.length - last > PAGE_LIMITS.textLength
}

/** A browser spends minutes and gigabytes on a page past the limits before it can be asked, so the parser is asked. */
export function refuseOversized(html: string): void {
  if (!looksOversized(html)) return
  if (parsePage(html, '').nodes.some(({ leaf, text }) => leaf && text.length > PAGE_LIMITS.textLength))
    throw tooMuchText()
}
