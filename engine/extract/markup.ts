import type { ElementContent, ElementData } from 'hast'
import { type Handle, toMdast } from 'hast-util-to-mdast'
import { gfmToMarkdown } from 'mdast-util-gfm'
import { toMarkdown } from 'mdast-util-to-markdown'
import { toHtml } from '../clean-html/serialise.ts'
import { type CleanNode, element } from '../clean-html/tree.ts'
import { escapeXml } from '../xml.ts'
import { withFlatCells } from './cells.ts'
import type { MainContent } from './extract.ts'
import { INLINE_HANDLERS, TEX_TO_MARKDOWN } from './inline-markdown.ts'

const withTitle = ({ title, nodes }: MainContent): CleanNode[] => (title ? [element('h1', [title]), ...nodes] : nodes)

function toHast(node: CleanNode): ElementContent {
  if (typeof node === 'string') return { type: 'text', value: node }
  const { colspan, rowspan, start, class: name, ...attrs } = node.attrs
  const properties = {
    ...attrs,
    className: name ? [name] : undefined,
    colSpan: Number(colspan) || undefined,
    rowSpan: Number(rowspan) || undefined,
    start,
  }
  return {
    type: 'element',
    tagName: node.tag,
    properties,
    data: { source: node } as ElementData,
    children: node.children.map(toHast),
  }
}

/** A row ends with its line, so a cell's breaks are written as HTML. */
const lineBreak: Handle = ({ inTable }) => (inTable ? { type: 'html', value: '<br>' } : { type: 'break' })

/** GitHub's flavour, for its tables. The title is the first heading. */
export function contentMarkdown(content: MainContent): string {
  const tree = toMdast(
    { type: 'root', children: withFlatCells(withTitle(content)).map(toHast) },
    { handlers: { ...INLINE_HANDLERS, br: lineBreak } },
  )
  return toMarkdown(tree, {
    bullet: '-',
    extensions: [gfmToMarkdown({ tablePipeAlign: false }), TEX_TO_MARKDOWN],
  }).trimEnd()
}

/** A whole document, with no script or style. */
export function contentHtml(content: MainContent): string {
  const language = Object.entries(content.language).map(([name, value]) =>
    value ? ` ${name}="${escapeXml(value)}"` : '',
  )
  const head = `<meta charset="utf-8"><title>${escapeXml(content.title)}</title>`
  return `<!doctype html>\n<html${language.join('')}><head>${head}</head><body>\n${toHtml(withTitle(content))}\n</body></html>`
}
