import type { CleanNode } from '../clean-html/tree.ts'
import { withTabbedRows } from './cells.ts'
import { plainScript } from './scripts.ts'

const PARAGRAPHS = 'p h1 h2 h3 h4 h5 h6 pre blockquote ul ol dl table figure div details hr'.split(' ')
const LINES = 'li dt dd tr caption figcaption summary br'.split(' ')
/** From weakest to strongest. */
const BREAKS = ['', '\n', '\n\n']
const STRENGTHS = new Map([LINES, PARAGRAPHS].flatMap((tags, index) => tags.map((tag) => [tag, index + 1])))

/** Paragraphs are parted by a blank line, list items and rows by a line break, and cells by a tab. */
export function plainText(nodes: readonly CleanNode[]): string {
  let text = ''
  let pending = 0
  const write = (node: CleanNode, strongest: number): void => {
    if (typeof node === 'string') {
      if (pending && !node.trim() && node !== '\t') return
      text += (text && BREAKS[pending]) + node
      pending = 0
      return
    }
    // A reading would cut its sentence up.
    if (node.tag === 'rt' || node.tag === 'rp') return
    if (node.tag === 'sup' || node.tag === 'sub') {
      write(plainScript(node), strongest)
      return
    }
    // A paragraph within an item does not break up its list.
    const strength = Math.min(strongest, STRENGTHS.get(node.tag) ?? 0)
    pending = Math.max(pending, strength)
    for (const child of node.children) write(child, strength || strongest)
    pending = Math.max(pending, strength)
  }
  for (const node of withTabbedRows(nodes)) write(node, BREAKS.length - 1)
  return text.trimEnd()
}
