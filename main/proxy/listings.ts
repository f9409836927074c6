import { cleanBlocks } from '../../engine/clean-html/blocks.ts'
import { type Language, pageLanguage } from '../../engine/clean-html/language.ts'
import type { CleanNode } from '../../engine/clean-html/tree.ts'
import { messageOf } from '../../engine/errors.ts'
import { contextOfLink } from '../../engine/handheld/link-names.ts'
import { type SearchForm, searchForms } from '../../engine/handheld/search-forms.ts'
import { leavesOf } from '../../engine/page/tree.ts'
import { type Address, addressOf, destinationsOf, type Hpt, type HptElement, holdingOf } from '../../engine/webs/hpt.ts'
import { judge } from '../../engine/webs/judged.ts'
import { type Retrieved, retrieve } from '../../engine/webs/retrieve.ts'
import { type EntryPoint, nextTemplate, type PersonalWeb } from '../../engine/webs/web.ts'
import type { Copy } from './library.ts'

/** An address on a site, and the destination that gave it. */
export interface Target {
  url: string
  from: Address
  /** A blank search form's address, or that of what a search finds. */
  kind?: 'form' | 'results'
}

/** A link that the proxy hands out. */
export interface WebLink extends Target {
  text: string
  /** The parent region's text, for "full story" and its like. */
  context?: string
}

/** What one destination gives today, or all the static links of one page. */
export interface Listing {
  name: string
  template: number
  /** Its destination, if it stands for one. */
  element?: number
  /** The static link that leads to its page. */
  via?: WebLink
  /** Its links change from day to day, and lead to pure content. */
  dynamic: boolean
  links: WebLink[]
  /** For a destination that holds text: its page, and the text without its links. */
  text?: { url: string; body: CleanNode[] }
  /** The search forms in its region. */
  forms?: SearchForm[]
  /** Its page, if its region has only forms that the proxy does not send. */
  formAt?: string
  /** What a reader should know: that it is missing, or that its site is down. Any links are then a guess. */
  problem?: string
  staleSince?: Date
  language?: Language
}

export type ReadPage = (url: string) => Promise<Copy>

/** It stands for a whole page, which could not be read. */
export function isUnread({ problem, element }: Listing): boolean {
  return problem !== undefined && element === undefined
}

export function interestIn({ frequency = 0, recency = 0, timeSpent = 0, pinned }: HptElement): number {
  return (pinned ? 1 : frequency * recency) * (1 + Math.log1p(timeSpent))
}

function isStaticLink(element: HptElement): boolean {
  return element.kind === 'static' && holdingOf(element) === 'links'
}

/** The template of the page that a static link leads to, unless that page is just a story. */
export function listPageBehind(web: PersonalWeb, element: HptElement): Hpt | undefined {
  const next = isStaticLink(element) ? nextTemplate(web, element) : undefined
  return next && !next.shared && destinationsOf(next).some((inner) => holdingOf(inner) !== 'article') ? next : undefined
}

/** How many links lie between an entry page and one of its templates. */
export function depthOf(web: PersonalWeb, { templates }: EntryPoint, template: number): number {
  const depths = new Map([[templates[0], 0]])
  for (const [hpt, depth] of depths) {
    if (hpt.id === template) return depth
    for (const next of destinationsOf(hpt).map((destination) => nextTemplate(web, destination))) {
      if (next && !depths.has(next)) depths.set(next, depth + 1)
    }
  }
  return 0
}

export function blocksUnder({ segmented: { page, blocks } }: Copy, nodes: number[]): Set<number> {
  const leaves = new Set(nodes.flatMap((node) => leavesOf(page, node)))
  return new Set(blocks.filter((block) => block.leaves.some((leaf) => leaves.has(leaf))).map(({ id }) => id))
}

function textUnder(copy: Copy, nodes: number[]): Listing['text'] {
  const none = (): undefined => undefined
  const body = cleanBlocks(copy.segmented, blocksUnder(copy, nodes), { link: none, picture: none })
  return { url: copy.segmented.page.url, body }
}

function formsUnder({ segmented: { page } }: Copy, nodes: number[]): Pick<Listing, 'forms' | 'formAt'> {
  const forms = searchForms(page, nodes)
  if (forms.length > 0) return { forms }
  const hasField = nodes.flatMap((node) => leavesOf(page, node)).some((leaf) => page.nodes[leaf].tag === 'input')
  return hasField ? { formAt: page.url } : {}
}

function listingOf(hpt: Hpt, element: HptElement, copy: Copy, retrieved: Retrieved): Listing {
  const { name, status, holds, links, leftovers } = retrieved
  const named = (status === 'missing' ? leftovers : links)
    .filter(({ url }) => /^https?:/.test(url))
    .map((link) => ({
      url: link.url,
      text: link.text,
      context: contextOfLink(copy.segmented.page, link),
      from: addressOf(hpt, element),
    }))
  const listing = {
    name,
    template: hpt.id,
    element: element.id,
    dynamic: true,
    links: named,
    ...(holds !== 'article' && formsUnder(copy, retrieved.nodes)),
    staleSince: copy.staleSince,
    language: pageLanguage(copy.segmented.page),
  }
  if (holds === 'article' && status !== 'missing') {
    // Shown in place, a whole article would push the lists after it onto later parts.
    const { url, title } = copy.segmented.page
    return { ...listing, links: [{ url, text: title || name, from: addressOf(hpt, element) }] }
  }
  if (status !== 'missing') return holds === 'links' ? listing : { ...listing, text: textUnder(copy, retrieved.nodes) }
  return { ...listing, problem: 'Not on the page today.' }
}

/** Gathers the destinations of a tree of templates, each template once. */
class Gatherer {
  readonly seen = new Set<Hpt>()

  constructor(
    private readonly web: PersonalWeb,
    private readonly read: ReadPage,
  ) {}

  /** A template's own destinations by interest, and then those of the templates that its static links lead to. */
  async under(hpt: Hpt, url: string, via?: WebLink): Promise<Listing[]> {
    this.seen.add(hpt)
    const copy = await this.read(url).catch(messageOf)
    const found = typeof copy === 'string' ? [] : retrieve(hpt, copy.segmented.page, judge(copy.segmented, copy))
    const unnamed = { name: '', template: hpt.id }
    const own: Listing[] =
      typeof copy === 'string' ? [{ ...unnamed, via, dynamic: true, links: [], problem: copy }] : []
    const statics: Listing = { ...unnamed, dynamic: false, links: [] }
    const below: [Hpt, string, WebLink][] = []
    for (const element of destinationsOf(hpt).sort((a, b) => interestIn(b) - interestIn(a))) {
      const retrieved = found.find(({ id }) => id === element.id)
      if (element.kind !== 'static' || !isStaticLink(element)) {
        if (retrieved && typeof copy !== 'string') own.push({ ...listingOf(hpt, element, copy, retrieved), via })
        continue
      }
      // A static link that has left the menu mostly still works.
      const target = retrieved?.links[0]?.url ?? element.links?.[0] ?? ''
      if (!/^https?:/.test(target)) continue
      const link = { url: target, text: element.name ?? element.text ?? target, from: addressOf(hpt, element) }
      const next = listPageBehind(this.web, element)
      if (!next) {
        if (statics.links.push(link) === 1) own.push(statics)
      } else if (!this.seen.has(next)) {
        this.seen.add(next)
        below.push([next, target, link])
      }
    }
    return own.concat(...(await Promise.all(below.map((child) => this.under(...child)))))
  }
}

export function listingsUnder(web: PersonalWeb, hpt: Hpt, url: string, read: ReadPage): Promise<Listing[]> {
  return new Gatherer(web, read).under(hpt, url)
}

/** Everything of interest under an entry point, in tree order. Pages that only lead on leave no trace. */
export async function listingsOfEntry(web: PersonalWeb, { templates }: EntryPoint, read: ReadPage): Promise<Listing[]> {
  const gatherer = new Gatherer(web, read)
  const listings: Listing[] = []
  // A region that is followed on purpose stays, even when the links to its page have lapsed.
  for (const hpt of templates) {
    const wanted = hpt === templates[0] || (!hpt.shared && destinationsOf(hpt).some(({ pinned }) => pinned))
    if (wanted && hpt.url && !gatherer.seen.has(hpt)) listings.push(...(await gatherer.under(hpt, hpt.url)))
  }
  return listings
}
