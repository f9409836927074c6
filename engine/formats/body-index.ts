import { type DefaultTreeAdapterMap, defaultTreeAdapter as tree } from 'parse5'
import { NODE_STAMP, TEXT_STAMP } from '../page/page.ts'
import { parseDocument } from '../page/parse.ts'

type Element = DefaultTreeAdapterMap['element']

/** A node under `body`, with the stretch of the body's text that it spans, in code points. */
export interface BodyNode {
  /** From `body`, with every step indexed: `/div[2]/p[1]/text()[1]`. */
  path: string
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

/** In document order, counted as Label Studio does: all text, blank or hidden, and one for each `br`. */
export function indexBody(html: string): BodyNode[] {
  const nodes: BodyNode[] = []
  let offset = 0
  const visit = (parent: Element, parentPath: string): void => {
    const counts = new Map<string, number>()
    let textStamp: number | undefined
    for (const child of parent.childNodes) {
      if (tree.isCommentNode(child) && child.data.startsWith(TEXT_STAMP)) {
        textStamp = Number(child.data.slice(TEXT_STAMP.length))
      }
      if (!tree.isTextNode(child) && !tree.isElementNode(child)) continue
      const name = tree.isTextNode(child) ? 'text()' : child.tagName.toLowerCase()
      counts.set(name, (counts.get(name) ?? 0) + 1)
      const node: BodyNode = { path: `${parentPath}/${name}[${counts.get(name)}]`, start: offset, end: offset }
      nodes.push(node)
      if (tree.isTextNode(child)) {
        Object.assign(node, { text: child.value, stamp: textStamp })
        offset += codePoints(child.value)
      } else {
        const stamp = child.attrs.find((attribute) => attribute.name === NODE_STAMP)
        node.stamp = stamp && Number(stamp.value)
        if (name === 'br') offset++
        visit(child, node.path)
      }
      node.end = offset
      textStamp = undefined
    }
  }
  const body = parseDocument(html).childNodes.find((node): node is Element => node.nodeName === 'body')
  if (body) visit(body, '')
  return nodes
}
