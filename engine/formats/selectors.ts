import { type Options, selectAll } from 'css-select'
import { z } from 'zod'
import type { Page, PageNode } from '../page/page.ts'
import { pathFinder } from '../page/paths.ts'
import { childrenOf, leavesOf } from '../page/tree.ts'

const text = z.string().optional().catch(undefined)
const plainSelector = z.object({ type: text, value: text, exact: text, prefix: text, suffix: text })

export const selectorSchema = plainSelector.extend({ refinedBy: plainSelector.optional().catch(undefined) })

type Selector = z.infer<typeof selectorSchema>

/** Tools disagree on white space and on how accents are encoded, so neither counts. */
function squeezed(text = ''): string {
  return text.replace(/\s+/g, '').normalize()
}

function cssAdapter(page: Page): NonNullable<Options<PageNode, PageNode>['adapter']> {
  const { nodes } = page
  const children = new Map(nodes.map((node, id) => [node, childrenOf(page, id).map((child) => nodes[child])]))
  const getChildren = (node: PageNode): PageNode[] => children.get(node) ?? []
  const getText = (node: PageNode): string => node.text + getChildren(node).map(getText).join('')
  return {
    isTag: (node): node is PageNode => node.tag[0] !== '#',
    getAttributeValue: ({ attrs }, name) => (Object.hasOwn(attrs, name) ? attrs[name] : undefined),
    hasAttrib: ({ attrs }, name) => Object.hasOwn(attrs, name),
    getName: ({ tag }) => tag,
    getParent: ({ parent }) => nodes[parent] ?? null,
    getSiblings: (node) => (node.parent < 0 ? [node] : getChildren(nodes[node.parent])),
    getChildren,
    getText,
    removeSubsets: (roots) => roots,
  }
}

/** Follows the selectors of the Web Annotation model into a page. */
export class SelectorFinder {
  readonly #byPath: (path: string) => number | undefined
  readonly #text: string
  /** Where each node's text starts in `#text`, and at the end its length. */
  readonly #starts = [0]
  #css?: { adapter: ReturnType<typeof cssAdapter>; ids: Map<PageNode, number> }

  constructor(private readonly page: Page) {
    this.#byPath = pathFinder(page)
    const texts = page.nodes.map(({ text }) => squeezed(text))
    for (const { length } of texts) this.#starts.push(this.#starts[this.#starts.length - 1] + length)
    this.#text = texts.join('')
  }

  /** The leaves that the alternatives select, or why there are none. A node counts only if the quote agrees. */
  find(alternatives: Selector[]): number[] | string {
    const quote = alternatives.find(({ exact }) => squeezed(exact))
    let why = 'it has no XPath, CSS, fragment or quote selector'
    for (const selector of alternatives) {
      if (selector.value === undefined) continue
      const node = this.#nodeOf(selector)
      why = 'the page has no single node that the selector names'
      if (node === undefined) continue
      const [from, to] = [this.#starts[node], this.#starts[this.page.nodes[node].end]]
      const { refinedBy } = selector
      const narrower = refinedBy?.exact ? refinedBy : quote
      if (refinedBy && !narrower) return `its ${refinedBy.type ?? 'refinement'} cannot be followed without a quote`
      const isWhole = !narrower || squeezed(narrower.exact) === this.#text.slice(from, to)
      const leaves = isWhole ? leavesOf(this.page, node) : this.#quoted(narrower, from, to)
      if (typeof leaves !== 'string' && leaves.length) return leaves
      why = 'it selects nothing visible'
    }
    return quote ? this.#quoted(quote, 0, this.#text.length) : why
  }

  #nodeOf({ type, value = '' }: Selector): number | undefined {
    if (type === 'XPathSelector') return this.#byPath(value) ?? this.#byPath(`/html/body${value}`)
    if (type !== 'CssSelector' && type !== 'FragmentSelector') return undefined
    const { nodes } = this.page
    this.#css ??= { adapter: cssAdapter(this.page), ids: new Map(nodes.map((node, id) => [node, id])) }
    try {
      const query = type === 'CssSelector' ? value : `[id=${JSON.stringify(value)}]`
      const found = selectAll(query, [nodes[0]], { adapter: this.#css.adapter })
      return found.length === 1 ? this.#css.ids.get(found[0]) : undefined
    } catch {
      return undefined
    }
  }

  #quoted({ exact, prefix, suffix }: Selector, from: number, to: number): number[] | string {
    const within = this.#text.slice(from, to)
    const [wanted, before, after] = [exact, prefix, suffix].map(squeezed)
    const only = (text: string): number => {
      const first = within.indexOf(text)
      return first >= 0 && within.includes(text, first + 1) ? -1 : first
    }
    const inContext = only(before + wanted + after)
    const place = inContext >= 0 ? inContext + before.length : only(wanted)
    if (place < 0)
      return within.includes(wanted) ? 'the page has its quote more than once' : 'the page does not have its quote'
    const [start, end] = [from + place, from + place + wanted.length]
    const leaves = leavesOf(this.page, 0).filter((leaf) => {
      const [first, last] = [this.#starts[leaf], this.#starts[this.page.nodes[leaf].end]]
      return first === last
        ? start < first && last < end
        : Math.min(end, last) - Math.max(start, first) > (last - first) / 2
    })
    return leaves.length ? leaves : 'its quote covers no more than half of any visible text'
  }
}
