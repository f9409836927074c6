import type { Page } from '../page/page.ts'
import { pathFinder, pathOf } from '../page/paths.ts'
import type { Rect } from '../page/rect.ts'
import { collapseSpace } from '../page/tags.ts'
import { attached } from '../remembered.ts'
import type { Anchor } from './events.ts'

const QUOTE_CODE_POINTS = 60

/** For each node id, and for one past the last, how many leaves come before it. */
export const leavesBefore = attached(({ nodes }: Page): Uint32Array => {
  const before = new Uint32Array(nodes.length + 1)
  for (const [id, node] of nodes.entries()) before[id + 1] = before[id] + (node.leaf ? 1 : 0)
  return before
})

export function leafCount(page: Page): number {
  return leavesBefore(page)[page.nodes.length]
}

/** The start of the node's visible text, with white space collapsed. */
function quoteOf({ nodes }: Page, id: number): string {
  let text = ''
  for (let at = id; at < nodes[id].end && text.length < 2 * QUOTE_CODE_POINTS; at++) {
    // A quote is the same whether or not a capture has read into a frame.
    if (at > id && nodes[at].tag === '#frame') at = nodes[at].end - 1
    else if (nodes[at].leaf) text = collapseSpace(`${text} ${nodes[at].text}`)
  }
  return Array.from(text.slice(0, 2 * QUOTE_CODE_POINTS))
    .slice(0, QUOTE_CODE_POINTS)
    .join('')
}

export function anchorOf(page: Page, node: number): Anchor {
  const before = leavesBefore(page)
  const { end, rect } = page.nodes[node]
  const anchor: Anchor = {
    node,
    leaves: [before[node], before[end]],
    path: pathOf(page, node),
    quote: quoteOf(page, node),
  }
  return rect ? { ...anchor, rect: rect.map(Math.round) as Rect } : anchor
}

/**
 * Finds an anchor's node in another capture of its page: at its path if the quote agrees, else at the one node of the
 * same name that has the quote. It never guesses between two.
 */
export function anchorFinder(page: Page): (anchor: { path: string; quote?: string }) => number | undefined {
  const byPath = pathFinder(page)
  const before = leavesBefore(page)
  const byQuote = new Map<string, number[]>()
  const key = (tag: string, quote: string): string => `${tag} ${quote}`
  return ({ path, quote }) => {
    const node = byPath(path)
    if (node !== undefined && (quote === undefined || quoteOf(page, node) === quote)) return node
    if (!quote) return undefined
    if (!byQuote.size) {
      for (const [id, { tag, end }] of page.nodes.entries()) {
        if (before[id] === before[end]) continue
        const found = key(tag, quoteOf(page, id))
        byQuote.set(found, [...(byQuote.get(found) ?? []).slice(0, 1), id])
      }
    }
    const tag = path.slice(path.lastIndexOf('/') + 1).replace(/\[\d+\]$/, '')
    const matches = byQuote.get(key(tag === 'text()' ? '#text' : tag, quote))
    return matches?.length === 1 ? matches[0] : undefined
  }
}

/** The fewest nodes that cover these leaves and no others, each as deep as it can be. */
export function coverOf(page: Page, leaves: Iterable<number>): number[] {
  const { nodes } = page
  const before = leavesBefore(page)
  const sorted = [...new Set(leaves)].sort((a, b) => a - b)
  const cover: number[] = []
  for (let first = 0; first < sorted.length; ) {
    const from = before[sorted[first]]
    let node = sorted[first]
    let size = 1
    for (let at = nodes[node].parent; at >= 0 && before[at] === from; at = nodes[at].parent) {
      const held = before[nodes[at].end] - from
      if (before[sorted[first + held - 1]] !== from + held - 1) break
      if (held > size) [node, size] = [at, held]
    }
    cover.push(node)
    first += size
  }
  return cover
}
