import type { Page, PageNode } from '../page/page.ts'
import { collapseSpace } from '../page/tags.ts'
import type { Gap } from './writer.ts'

const STATED = /white-space(?:-collapse)?\s*:\s*([\w-]+)/i
const UTILITY_CLASS = /(?:^|\s)whitespace-(pre\S*|break-spaces)/

/** The element's `white-space` if that keeps line breaks. Without layout, only what its own attributes say. */
export function keptWhiteSpace({ style, attrs }: PageNode): string | undefined {
  const value = style?.whiteSpace ?? STATED.exec(attrs.style ?? '')?.[1] ?? UTILITY_CLASS.exec(attrs.class ?? '')?.[1]
  return value && /^(pre|break-spaces)/i.test(value) ? value.toLowerCase() : undefined
}

/** The lines of verse or of a post, each with what parts it from the last. Undefined where markup is only wrapped. */
export function keptLines(
  { nodes }: Page,
  leaf: number,
  before: number | undefined,
  gap: Gap,
): [string, Gap][] | undefined {
  const { tag, text, parent } = nodes[leaf]
  if (tag !== '#text' || !(text + nodes[before ?? leaf].text).includes('\n') || !keptWhiteSpace(nodes[parent]))
    return undefined
  const between = before === undefined || gap === 'paragraph' ? [] : nodes.slice(before, leaf)
  const lead = between.map((node) => node.text.slice(node.text.trimEnd().length)).join('')
  const lines: [string, Gap][] = []
  let breaks = 0
  for (const line of (lead + text).split('\n')) {
    const isFirst = lines.length === 0
    const own = breaks > 1 || (isFirst && gap === 'paragraph') ? 'paragraph' : breaks ? 'line' : gap
    if (line.trim()) lines.push([collapseSpace(line), own])
    breaks = line.trim() ? 1 : breaks + 1
  }
  return lines
}
