import { escapeAttribute, escapeText } from 'entities/escape'
import { escapeXml } from '../xml.ts'
import type { CleanNode } from './tree.ts'

const VOID_TAGS = new Set(['br', 'hr', 'img', 'input'])

function serialise(nodes: readonly CleanNode[], xml: boolean): string {
  let written = ''
  for (const node of nodes) {
    if (typeof node === 'string') {
      written += xml ? escapeXml(node) : escapeText(node)
      continue
    }
    written += `<${node.tag}`
    for (const [name, value] of Object.entries(node.attrs)) {
      written += ` ${name}="${xml ? escapeXml(value) : escapeAttribute(value)}"`
    }
    if (VOID_TAGS.has(node.tag)) written += xml ? '/>' : '>'
    else written += `>${serialise(node.children, xml)}</${node.tag}>`
  }
  return written
}

export function toHtml(nodes: readonly CleanNode[]): string {
  return serialise(nodes, false)
}

export function toXhtml(nodes: readonly CleanNode[]): string {
  return serialise(nodes, true)
}
