import type { ElementContent, ElementData } from 'hast'
import { toMdast } from 'hast-util-to-mdast'
import { gfmToMarkdown } from 'mdast-util-gfm'
import { toMarkdown } from 'mdast-util-to-markdown'
import { toHtml } from '../clean-html/serialise.ts'
import { type CleanNode, element } from '../clean-html/tree.ts'
import { escapeXml } from '../xml.ts'
import type { MainContent } from './extract.ts'
import { INLINE_HANDLERS, TEX_TO_MARKDOWN } from './inline-markdown.ts'

const withTitle = ({ title, nodes }: MainContent): CleanNode[] => (title ? [element('h1', [title]), ...nodes] : nodes)

function toHast(node: CleanNode): ElementContent {
  if (typeof node === 'string') return { type: 'text', value: node }
  const { colspan, rowspan, start, ...attrs } = node.attrs
  const properties = { ...attrs, colSpan: Number(colspan) || undefined, rowSpan: Number(rowspan) || undefined, start }
  return {
    type: 'element',
    tagName: node.tag,
    properties,
    data: { source: node } as ElementData,
    children: node.children.map(toHast),
  }
}

/** GitHub's flavour, for its tables. The title is the first heading. */
export function contentMarkdown(content: MainContent): string {
  const tree = toMdast({ type: 'root', children: withTitle(content).map(toHast) }, { handlers: INLINE_HANDLERS })
  return toMarkdown(tree, {
    bullet: '-',
    extensions: [gfmToMarkdown({ tablePipeAlign: false }), TEX_TO_MARKDOWN],
  }).trimEnd()
}

/** A whole document, with no script, style or class. */
export function contentHtml(content: MainContent): string {
  const language = Object.entries(content.language).map(([name, value]) =>
    value ? ` ${name}="${escapeXml(value)}"` : '',
  )
  const head = `<meta charset="utf-8"><title>${escapeXml(content.title)}</title>`
  return `<!doctype html>\n<html${language.join('')}><head>${head}</head><body>\n${toHtml(withTitle(content))}\n</body></html>`
}
