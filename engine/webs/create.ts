import { textUnder } from '../clean-html/leaves.ts'
import type { Page, PageNode } from '../page/page.ts'
import { CONTROL_TAGS, collapseSpace, FRAME_TAGS, HEADING_TAGS, isInline, UNSEEN_TAGS } from '../page/tags.ts'
import { absoluteUrl, childrenOf } from '../page/tree.ts'
import { type Hpt, type HptElement, type HptRegion, MAX_DEPTH, type SampleLink, type StaticContent } from './hpt.ts'
import { HTML_ATTRIBUTES } from './hptl/grammar.ts'

/** The paper's temporary HPT: a page as a template, with the nodes that each element stands for. */
export interface PageTemplate {
  page: Page
  hpt: Hpt
  nodes: Map<HptElement | SampleLink, number[]>
}

const LINK_SCHEMES = /^(https?|ftp|mailto|tel|ircs?):/
const LARGEST_CARD = 120
const SHORT_VALUE = /^\p{L}[\p{L} _:>/-]{1,39}$/u

/** Controls hold what the person types, and `noscript` depends on how the page was loaded. */
function isLeftOut({ tag, attrs }: PageNode): boolean {
  if (UNSEEN_TAGS.has(tag) || FRAME_TAGS.has(tag) || tag === 'svg' || tag === 'noscript') return true
  return (CONTROL_TAGS.has(tag) && tag !== 'button') || (attrs.contenteditable ?? 'false') !== 'false'
}

/** Where the node links to, if it is a link that can be followed. */
export function linkTarget(page: Page, id: number): string | undefined {
  const { tag, attrs } = page.nodes[id]
  const url = tag === 'a' ? absoluteUrl(page, attrs.href) : undefined
  return url && LINK_SCHEMES.test(url) ? url.replaceAll(' ', '%20') : undefined
}

function htmlAttributes({ attrs }: PageNode): Record<string, string> {
  const data = Object.entries(attrs)
    .filter(([name, value]) => name.startsWith('data-') && SHORT_VALUE.test(value))
    .map(([name, value]) => `${name.slice(5)}=${value.replaceAll(' ', '-')}`)
  const values: Record<string, string | undefined> = { ...attrs, htmlId: attrs.id, data: data.slice(0, 4).join(' ') }
  const kept = HTML_ATTRIBUTES.map(({ name }) => [name, collapseSpace(values[name] ?? '').slice(0, 300)])
  return Object.fromEntries(kept.filter(([, value]) => value))
}

/** An empty link over a card is labelled with the card's headline, often after words such as “Read article:”. */
function headlineIn(page: Page, label: string, link?: PageNode): string {
  const { nodes } = page
  const card = label && link && nodes[link.parent]
  if (!card || card.end - link.parent > LARGEST_CARD) return label
  const at = nodes.slice(link.parent, card.end).findIndex(({ tag }) => HEADING_TAGS.has(tag)) + link.parent
  const headline = at < link.parent ? '' : textUnder(page, at)
  return label.endsWith(headline) && 2 * headline.length > label.length ? headline : label
}

/** The text and pictures of some nodes. A link is named by its heading, or failing all text by its label. */
function gather(page: Page, ids: number[], link?: PageNode): Pick<StaticContent, 'text' | 'images'> {
  const { nodes } = page
  const images: string[] = []
  let text = ''
  let heading = ''
  let headingEnd = 0
  let label = link?.attrs['aria-label'] || link?.attrs.title
  for (const id of ids) {
    for (let at = id; at < nodes[id].end; at = isLeftOut(nodes[at]) ? nodes[at].end : at + 1) {
      const node = nodes[at]
      if (link && !heading && HEADING_TAGS.has(node.tag)) headingEnd = node.end
      const piece = node.tag === '#text' ? node.text : node.tag === 'br' || !flows(node) || link ? ' ' : ''
      text += piece
      if (at < headingEnd) heading += piece
      if (node.tag !== 'img') continue
      const source = absoluteUrl(page, node.attrs.src)
      if (source?.startsWith('http')) images.push(source)
      if (link) label ||= node.attrs.alt
    }
  }
  const name = collapseSpace(heading) || collapseSpace(text) || headlineIn(page, collapseSpace(label ?? ''), link)
  return { ...(name && { text: name }), ...(images.length > 0 && { images }) }
}

/** By the tag alone, so that a page gives the same template with or without its style sheets. */
function flows(node: PageNode): boolean {
  return isInline({ ...node, style: undefined })
}

/** For each node, how many links it holds and whether it holds a block. */
function frequencies(page: Page): { links: Uint32Array; blocks: Uint8Array } {
  const { nodes } = page
  const links = new Uint32Array(nodes.length)
  const blocks = new Uint8Array(nodes.length)
  for (let id = nodes.length - 1; id > 0; id--) {
    const node = nodes[id]
    if (isLeftOut(node)) continue
    if (node.tag === 'a' && node.attrs.href !== undefined) links[id] = 1
    links[node.parent] += links[id]
    if (blocks[id] || !flows(node)) blocks[node.parent] = 1
  }
  return { links, blocks }
}

/**
 * Divides a page into regions, with all its content static and each link in an element of its own.
 * Hidden parts count too: a folded menu or tab is still there to be followed.
 */
export function templateOfPage(page: Page, id = 0): PageTemplate {
  const { links, blocks } = frequencies(page)
  const sources: PageTemplate['nodes'] = new Map()
  let lastId = 0

  const region = (node: number, depth: number): HptRegion => {
    const { tag } = page.nodes[node]
    const made: HptRegion = { kind: 'region', id: ++lastId, tag, html: htmlAttributes(page.nodes[node]), children: [] }
    sources.set(made, [node])
    let run: number[] = []
    const add = (content: Omit<StaticContent, 'kind' | 'id'>, nodes: number[]): void => {
      if (!content.text && !content.images && !content.links) return
      const element: StaticContent = { kind: 'static', id: ++lastId, ...content }
      made.children.push(element)
      sources.set(element, nodes)
    }
    const endRun = (): void => {
      if (run.length) add(gather(page, run), run)
      run = []
    }
    const visit = (at: number): void => {
      const child = page.nodes[at]
      if (isLeftOut(child)) return
      const url = linkTarget(page, at)
      if (url) {
        endRun()
        const names = htmlAttributes(child).class
        add({ ...gather(page, [at], child), links: [url], ...(names && { class: names }) }, [at])
      } else if (depth < MAX_DEPTH && child.tag !== '#shadow' && (!flows(child) || blocks[at] || links[at] > 1)) {
        endRun()
        const inner = region(at, depth + 1)
        const bare = inner.tag === 'div' && !Object.keys(inner.html).length && inner.children.length === 1
        // The parser puts a tbody into every table, where nobody who writes a template would.
        if (inner.tag === 'tbody' && !Object.keys(inner.html).length)
          made.children = made.children.concat(inner.children)
        else if (inner.children.length)
          made.children.push(bare && inner.children[0].kind === 'region' ? inner.children[0] : inner)
      } else if (links[at] || blocks[at]) childrenOf(page, at).forEach(visit)
      else run.push(at)
    }
    childrenOf(page, node).forEach(visit)
    endRun()
    return made
  }

  const body = childrenOf(page, 0).find((child) => page.nodes[child].tag === 'body') ?? 0
  const hpt: Hpt = {
    id,
    ...(page.url && { url: page.url }),
    ...(page.title && { title: page.title }),
    root: region(body, 1),
  }
  return { page, hpt, nodes: sources }
}
