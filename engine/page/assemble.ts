import { isPlainField } from './credentials.ts'
import { PAGE_LIMITS, tooDeep, tooManyNodes } from './limits.ts'
import type { Page, PageNode } from './page.ts'
import { CONTROL_TAGS, FRAME_TAGS, PICTURE_TAGS } from './tags.ts'

/** A node as the parser or the browser first reports it, in document order. */
export interface DraftNode extends Pick<PageNode, 'tag' | 'parent' | 'attrs' | 'text' | 'rect' | 'style' | 'host'> {
  /** Given where it does not follow from the order of the drafts. */
  step?: number
  seen: boolean
  /** Its style sheet draws something in it, such as an icon. */
  painted?: boolean
}

/** These show their children when they have nothing else to show. */
const FALLBACK_TAGS = new Set(['object', 'canvas'])
const UNTYPED_INPUTS = /^(submit|button|reset|checkbox|radio)$/i

function isAtomic(tag: string): boolean {
  return !FALLBACK_TAGS.has(tag) && (PICTURE_TAGS.has(tag) || FRAME_TAGS.has(tag) || CONTROL_TAGS.has(tag))
}

function toNode({ tag, parent, attrs, text, rect, style, host }: DraftNode, id: number): PageNode {
  const node: PageNode = { tag, parent, end: id + 1, step: 1, attrs, text }
  if (tag === 'input') {
    const { type = '', name, value } = attrs
    if (/^hidden$/i.test(type) && name && value && isPlainField(name, value)) node.hiddenValue = value
    // A field's value may have been typed; that of a button or a choice is the author's.
    if (!UNTYPED_INPUTS.test(type)) delete attrs.value
  }
  if (rect) node.rect = rect
  if (style) node.style = style
  if (host !== undefined) node.host = host
  return node
}

function numberSteps(nodes: PageNode[], drafts: DraftNode[]): void {
  const open: { id: number; counts: Map<string, number> }[] = []
  nodes.forEach((node, id) => {
    while (open.length && open[open.length - 1].id !== node.parent) open.pop()
    if (open.length > PAGE_LIMITS.depth) throw tooDeep()
    const counts = open[open.length - 1]?.counts
    if (counts) {
      node.step = drafts[id].step ?? (counts.get(node.tag) ?? 0) + 1
      counts.set(node.tag, node.step)
    }
    if (node.end > id + 1) open.push({ id, counts: new Map() })
  })
}

function markLeaves(nodes: PageNode[], drafts: DraftNode[]): void {
  const holdsLeaf = new Uint8Array(nodes.length)
  for (let id = nodes.length - 1; id > 0; id--) {
    const { seen, painted, tag, parent } = drafts[id]
    const showsItself = !holdsLeaf[id] && (tag === '#text' || painted || FALLBACK_TAGS.has(tag))
    const isOpenFrame = holdsLeaf[id] && drafts[id + 1].tag === '#frame'
    if (seen && (showsItself || (isAtomic(tag) && !isOpenFrame))) nodes[id].leaf = true
    if (nodes[id].leaf || holdsLeaf[id]) holdsLeaf[parent] = 1
  }
  for (let id = 0, covered = 0; id < nodes.length; id++) {
    if (!nodes[id].leaf) continue
    if (id < covered) delete nodes[id].leaf
    else covered = nodes[id].end
  }
}

/** Completes the nodes, so that a page means the same whether the parser or the browser read it. */
export function assemblePage(facts: Omit<Page, 'nodes'>, drafts: DraftNode[]): Page {
  if (drafts.length > PAGE_LIMITS.nodes) throw tooManyNodes()
  const nodes = drafts.map(toNode)
  for (let id = nodes.length - 1; id > 0; id--) {
    const parent = nodes[nodes[id].parent]
    parent.end = Math.max(parent.end, nodes[id].end)
  }
  numberSteps(nodes, drafts)
  markLeaves(nodes, drafts)
  return { ...facts, nodes }
}

/** What the page's links resolve against, given its address and the `href` of its `base` element. */
export function baseUrlOf(url: string, baseHref: string | undefined): string {
  return baseHref && URL.canParse(baseHref, url || undefined) ? new URL(baseHref, url || undefined).href : url
}
