import { type DefaultTreeAdapterMap, defaultTreeAdapter, parse, type TreeAdapter } from 'parse5'
import { UserError } from '../errors.ts'
import { assemblePage, baseUrlOf, type DraftNode } from './assemble.ts'
import { ELIDED, elideBodies } from './elide.ts'
import { type DraftDocument, flatTree } from './flat-tree.ts'
import { isFrameTag, MAX_FRAME_DEPTH, MAX_FRAMES, mayHoldContent } from './frames.ts'
import { guessSeen } from './guess-seen.ts'
import { PAGE_LIMITS, tooDeep, tooManyNodes } from './limits.ts'
import { linkedDataOf } from './linked-data.ts'
import type { Page } from './page.ts'
import { collapseSpace, isTexScript, OPAQUE_TAGS, TEX_ATTRIBUTE } from './tags.ts'

type Element = DefaultTreeAdapterMap['element']
type ChildNode = DefaultTreeAdapterMap['childNode']

export interface FrameSource {
  html: string
  /** Absent if its links resolve as those of the document around it. */
  url?: string
  frames?: FrameSources
}

/** The saved documents of frames, by their `src` as it is written. */
export type FrameSources = Map<string, FrameSource>

/** Refuses during the parse, since the parser's time grows with the square of the depth. */
function limitedAdapter(): TreeAdapter<DefaultTreeAdapterMap> {
  let depth = 0
  let elements = 0
  return {
    ...defaultTreeAdapter,
    createElement(tag, namespace, attrs) {
      if (++elements > PAGE_LIMITS.nodes) throw tooManyNodes()
      return defaultTreeAdapter.createElement(tag, namespace, attrs)
    },
    onItemPush() {
      if (++depth > PAGE_LIMITS.depth) throw tooDeep()
    },
    onItemPop() {
      depth--
    },
  }
}

function shadowTemplateOf(element: Element): DefaultTreeAdapterMap['template'] | undefined {
  return element.childNodes.find(
    (child): child is DefaultTreeAdapterMap['template'] =>
      'content' in child && child.attrs.some(({ name }) => name === 'shadowrootmode' || name === 'shadowmode'),
  )
}

function draftsOf(root: Element): DraftNode[] {
  const drafts: DraftNode[] = []
  const add = (node: ChildNode, parent: number): void => {
    if (defaultTreeAdapter.isTextNode(node)) {
      drafts.push({ tag: '#text', parent, attrs: {}, text: node.value, seen: false })
      return
    }
    if (!defaultTreeAdapter.isElementNode(node)) return
    const tag = node.tagName
    const attrs: Record<string, string> = {}
    for (const { name, value } of node.attrs) attrs[name] = value
    const id = drafts.push({ tag, parent, attrs, text: '', seen: false }) - 1
    if (isTexScript(tag, attrs.type))
      attrs[TEX_ATTRIBUTE] = node.childNodes.map((child) => ('value' in child ? child.value : '')).join('')
    if (OPAQUE_TAGS.has(tag)) return
    const shadow = shadowTemplateOf(node)
    if (shadow) {
      drafts.push({ tag: '#shadow', parent: id, attrs: {}, text: '', seen: false })
      for (const child of shadow.content.childNodes) add(child, id + 1)
    }
    for (const child of node.childNodes) if (child !== shadow) add(child, id)
  }
  add(root, -1)
  return guessSeen(drafts)
}

/** The parser's own tree, from its `html` element. */
export function parseDocument(html: string): Element {
  const parsed = parse(html, { scriptingEnabled: false, treeAdapter: limitedAdapter() })
  return parsed.childNodes.find(defaultTreeAdapter.isElementNode) as Element
}

function elidedBodiesUnder(element: Element): number {
  const { childNodes } = 'content' in element ? (element as DefaultTreeAdapterMap['template']).content : element
  const [first] = childNodes
  const isElided = childNodes.length === 1 && defaultTreeAdapter.isTextNode(first) && first.value === ELIDED
  if (isElided) return Number(/^(script|style|svg)$/.test(element.tagName))
  return childNodes.reduce((sum, child) => sum + ('tagName' in child ? elidedBodiesUnder(child) : 0), 0)
}

/** The same tree as `parseDocument` gives but for what a page does not keep, in about half the time. */
function parseQuickly(html: string, elided = elideBodies(html)): Element {
  const root = parseDocument(elided.html)
  return elidedBodiesUnder(root) === elided.count ? root : parseDocument(html)
}

function baseHrefIn(drafts: DraftNode[]): string | undefined {
  return drafts.find(({ tag, attrs }) => tag === 'base' && attrs.href !== undefined)?.attrs.href
}

/** The documents of those frames among `drafts` that may hold content, from `srcdoc` or from what was saved. */
export function parseFrames(drafts: DraftNode[], sources?: FrameSources): Map<number, DraftDocument> {
  let count = 0
  const framesOf = (
    outer: DraftDocument,
    saved: FrameSources | undefined,
    depth: number,
  ): Map<number, DraftDocument> => {
    const frames = new Map<number, DraftDocument>()
    outer.drafts.forEach(({ tag, attrs }, id) => {
      if (!isFrameTag(tag) || depth > MAX_FRAME_DEPTH || !mayHoldContent(outer.drafts, id)) return
      const source = attrs.srcdoc === undefined ? saved?.get(attrs.src) : { html: attrs.srcdoc }
      if (!source || ++count > MAX_FRAMES) return
      try {
        const inner = draftsOf(parseQuickly(source.html))
        const frame = { drafts: inner, baseUrl: baseUrlOf(source.url ?? outer.baseUrl ?? '', baseHrefIn(inner)) }
        frames.set(id, { ...frame, frames: framesOf(frame, source.frames, depth + 1) })
      } catch (error) {
        // A frame past the limits stays one block.
        if (!(error instanceof UserError)) throw error
      }
    })
    return frames
  }
  return framesOf({ drafts }, sources, 1)
}

/** A page without layout, in the tree that Chromium builds with scripts off. It needs no browser. */
export function parsePage(html: string, url = '', frames?: FrameSources): Page {
  const elided = elideBodies(html)
  const drafts = draftsOf(parseQuickly(html, elided))
  const title = drafts.find(({ tag, parent }) => tag === '#text' && drafts[parent].tag === 'title')?.text ?? ''
  const baseUrl = baseUrlOf(url, baseHrefIn(drafts))
  const flat = flatTree({ drafts, frames: parseFrames(drafts, frames) }).drafts
  if (flat !== drafts) guessSeen(flat)
  const stated = { title: collapseSpace(title), ...linkedDataOf(elided.linkedData) }
  return assemblePage({ url, baseUrl, ...stated, hasLayout: false, width: 0, height: 0 }, flat)
}

/** The page as `parsePage` would have given it, with the same node ids. */
export function withoutLayout({ nodes, ...facts }: Page): Page {
  const drafts = guessSeen(
    nodes.map(({ tag, parent, host, step, attrs, text }) => ({ tag, parent, host, step, attrs, text, seen: false })),
  )
  return assemblePage({ ...facts, hasLayout: false, width: 0, height: 0 }, drafts)
}
