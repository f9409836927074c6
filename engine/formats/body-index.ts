import { type DefaultTreeAdapterMap, defaultTreeAdapter as tree } from 'parse5'
import { NODE_STAMP, type Page, TEXT_STAMP } from '../page/page.ts'
import { parseDocument } from '../page/parse.ts'

type Element = DefaultTreeAdapterMap['element']

/** On the character that stands for a picture or control, the id of that leaf. */
export const HANDLE_STAMP = 'data-pw-for'
/** Label Studio's sanitiser takes these out, as it does comments. */
const REMOVED = /^(script|iframe)$/

/** A node under `body`, with the stretch of the body's text that it spans, in code points. */
export interface BodyNode {
  /** From `body`, with every step indexed: `/div[2]/p[1]/text()[1]`. */
  path: string
  /** Its path after the sanitiser. Texts that only something removed kept apart share one. */
  shownPath: string
  /** Where the node of `shownPath` starts. */
  shownStart: number
  start: number
  end: number
  /** Undefined for an element. */
  text?: string
  /** The id that a frozen copy stamped on it. */
  stamp?: number
}

export function codePoints(text: string): number {
  return text.length - (text.match(/[\ud800-\udbff][\udc00-\udfff]/g)?.length ?? 0)
}

function numberIn({ attrs }: Element, name: string): number | undefined {
  const found = attrs.find((attribute) => attribute.name === name)
  return found && Number(found.value)
}

/** In document order, counted as Label Studio does: all text, blank or hidden, and one for each `br`. */
export function indexBody(html: string): BodyNode[] {
  const nodes: BodyNode[] = []
  let offset = 0
  const visit = (parent: Element, parentPath: string, handleOf?: number): void => {
    const counts = new Map<string, number>()
    let shownTexts = 0
    let textStart: number | undefined
    let textStamp = handleOf
    for (const child of parent.childNodes) {
      if (tree.isCommentNode(child) && child.data.startsWith(TEXT_STAMP)) {
        textStamp = Number(child.data.slice(TEXT_STAMP.length))
      }
      if (!tree.isTextNode(child) && !tree.isElementNode(child)) continue
      const name = tree.isTextNode(child) ? 'text()' : child.tagName.toLowerCase()
      counts.set(name, (counts.get(name) ?? 0) + 1)
      const path = `${parentPath}/${name}[${counts.get(name)}]`
      const node: BodyNode = { path, shownPath: path, shownStart: offset, start: offset, end: offset }
      nodes.push(node)
      if (tree.isTextNode(child)) {
        if (textStart === undefined) shownTexts++
        textStart ??= offset
        const shownPath = `${parentPath}/text()[${shownTexts}]`
        Object.assign(node, { text: child.value, stamp: textStamp, shownPath, shownStart: textStart })
        offset += codePoints(child.value)
      } else if (!REMOVED.test(name)) {
        textStart = undefined
        node.stamp = numberIn(child, NODE_STAMP)
        if (name === 'br') offset++
        visit(child, path, numberIn(child, HANDLE_STAMP))
      }
      node.end = offset
      textStamp = undefined
    }
  }
  const body = parseDocument(html).childNodes.find((node): node is Element => node.nodeName === 'body')
  if (body) visit(body, '')
  return nodes
}

/** A place in the HTML that shows a leaf of the page. */
export type ShownLeaf = BodyNode & { leaf: number }

/** In order. A leaf that has texts within it, such as a button, is shown by each of them. */
export function shownLeaves(
  body: BodyNode[],
  page: Page,
  nodeOf = ({ stamp }: BodyNode): number | undefined => stamp,
): ShownLeaf[] {
  const shown: ShownLeaf[] = []
  let around: ShownLeaf | undefined
  for (const node of body) {
    if (around && node.path.startsWith(`${around.path}/`)) {
      if (!node.text?.trim()) continue
      if (shown.at(-1) === around) shown.pop()
      shown.push({ ...node, leaf: around.leaf })
      continue
    }
    const leaf = nodeOf(node)
    around = leaf !== undefined && page.nodes[leaf]?.leaf ? { ...node, leaf } : undefined
    if (around) shown.push(around)
  }
  return shown
}
