import type { Page } from '../page/page.ts'
import { collapseSpace } from '../page/tags.ts'
import { absoluteUrl, closest } from '../page/tree.ts'

export interface Addresses {
  links: string[]
  /** Of pictures, films and frames. */
  pictures: string[]
}

/** Where some leaves lead and what they show, each address once. */
export function addressesOf(page: Page, leaves: readonly number[]): Addresses {
  const distinct = (references: (string | undefined)[]): string[] => [
    ...new Set(references.flatMap((reference) => (reference ? (absoluteUrl(page, reference) ?? reference) : []))),
  ]
  const shownBy = (leaf: number): string | undefined => {
    const { src, poster, data, 'data-src': lazy } = page.nodes[leaf].attrs
    return (src?.startsWith('data:') ? lazy || src.split(/[;,]/, 1)[0] : src) || lazy || poster || data
  }
  return {
    links: distinct(leaves.map((leaf) => page.nodes[closest(page, leaf, 'a')]?.attrs.href)),
    pictures: distinct(leaves.map(shownBy)),
  }
}

const VOID_TAG = /^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/
const LONGEST_VALUE = 200

const escaped = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')
const cut = (text: string, length: number): string => (text.length > length ? `${text.slice(0, length)}…` : text)

/** The captured markup of some nodes, indented for reading, and cut off after so many characters. */
export function markupOf({ nodes }: Page, roots: readonly number[], limit: number): string {
  let markup = ''
  const write = (id: number, indent: string): void => {
    const { tag, attrs, text, end } = nodes[id]
    if (tag === '#text') {
      if (/\S/.test(text)) markup += `${indent}${escaped(collapseSpace(text).trim())}\n`
      return
    }
    const attributes = Object.entries(attrs).map(
      ([name, value]) => ` ${name}="${cut(value, LONGEST_VALUE).replaceAll('"', '&quot;')}"`,
    )
    markup += `${indent}<${tag}${attributes.join('')}>\n`
    for (let child = id + 1; child < end && markup.length <= limit; child = nodes[child].end) write(child, `${indent} `)
    if (!VOID_TAG.test(tag)) markup += `${indent}</${tag}>\n`
  }
  for (const root of roots) if (markup.length <= limit) write(root, '')
  return cut(markup.trimEnd(), limit)
}
