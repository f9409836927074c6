/** Stands where a body was cut out. */
export const ELIDED = '\u{10fffd}'

const OPENING = /<!--|<(script|style|svg)(?=[\s>])[^<>]*>/gi
const CLOSING: Record<string, RegExp> = {
  '': /-->/g,
  script: /<\/script[\s/>]/gi,
  style: /<\/style[\s/>]/gi,
  svg: /<\/svg>/gi,
}
/** What could move the end of each element, or put HTML inside it. */
const UNSAFE: Record<string, RegExp> = {
  script: /<!--/,
  style: /<[a-z!/]/i,
  svg: /<(?!\/?(?:path|g|use|rect|circle|ellipse|line|polyline|polygon|defs|symbol|mask|clipPath|stop|\w+Gradient)[\s/>])/,
}
const WORTH_ELIDING = 64

/**
 * Cuts out the bodies of scripts, style sheets and drawings: over half of a typical page, which the parser would read
 * a character at a time and a page does not keep. A tag may only seem to be one, as in an attribute, so the caller
 * must check that the parser finds `count` such bodies. `linkedData` has the bodies of JSON-LD scripts.
 */
export function elideBodies(html: string): { html: string; count: number; linkedData: string[] } {
  const linkedData: string[] = []
  const kept: string[] = []
  let done = 0
  OPENING.lastIndex = 0
  for (let match = OPENING.exec(html); match; match = OPENING.exec(html)) {
    const tag = match[1]?.toLowerCase() ?? ''
    const start = OPENING.lastIndex
    CLOSING[tag].lastIndex = start
    const end = CLOSING[tag].exec(html)?.index
    if (end === undefined) break
    OPENING.lastIndex = end
    if (tag === 'script' && /ld\+json/i.test(match[0])) linkedData.push(html.slice(start, end))
    if (/math\/tex/.test(match[0])) continue
    if (!tag || end - start < WORTH_ELIDING || UNSAFE[tag].test(html.slice(start, end))) continue
    kept.push(html.slice(done, start))
    done = end
  }
  return { html: [...kept, html.slice(done)].join(ELIDED), count: kept.length, linkedData }
}
