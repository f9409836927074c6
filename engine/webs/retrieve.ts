import type { Page } from '../page/page.ts'
import { attached } from '../remembered.ts'
import { type ContentScore, longestSegment } from './article.ts'
import { type PageTemplate, templateOfPage } from './create.ts'
import { contentOf, destinationsOf, type Hpt, type HptElement, holdingOf, type Interest, nameOf } from './hpt.ts'
import { nodeOfLink } from './mark.ts'
import { type Algorithm, locate, type MatchStatus } from './relocate/locate.ts'
import { revealed } from './share/reveal.ts'
import { distinctLinks, type Link, templateTreeOf } from './template-tree.ts'

export interface RetrievedLink {
  url: string
  text: string
  /** Its `a` element on the page. */
  node: number
}

interface RetrievedText {
  text: string
  /** The nodes of the page that make it up, in document order. None lies under another. */
  nodes: number[]
}

/** What a destination gives on today's page. If it is missing, only `leftovers` has anything. */
export interface Retrieved extends RetrievedText {
  id: number
  name: string
  holds: NonNullable<Interest['holds']>
  status: MatchStatus
  /** From 0 to 1: that this is the destination, or if it is missing, that the leftovers are. */
  confidence: number
  /** Each address once. Empty for text. */
  links: RetrievedLink[]
  /** The links of the nearest thing to a missing region. They are a guess, to be offered as one. */
  leftovers: RetrievedLink[]
}

interface RetrieveOptions {
  algorithm?: Algorithm
  contentScore?: ContentScore
}

/** A page's temporary template, made once and shared, so it must not be altered. */
export const readOnlyTemplate = attached((page: Page) => {
  const made = templateOfPage(page)
  return { made, tree: templateTreeOf(made.hpt) }
})

function textOf(today: PageTemplate, elements: HptElement[]): RetrievedText {
  const texts = elements.flatMap(contentOf).flatMap((content) => (content.kind === 'static' && content.text) || [])
  return { text: texts.join(' '), nodes: elements.flatMap((element) => today.nodes.get(element) ?? []) }
}

/** The pure content of a page that a link led to. `hpt` is the template of such pages, if there is one. */
export function retrieveArticle(page: Page, hpt?: Hpt, contentScore?: ContentScore): RetrievedText {
  const today = readOnlyTemplate(page).made
  return textOf(today, longestSegment(today, hpt && revealed(hpt, today), contentScore))
}

/** Finds each of the template's destinations on today's page, in the template's order. */
export function retrieve(stored: Hpt, page: Page, { algorithm, contentScore }: RetrieveOptions = {}): Retrieved[] {
  const { made: today, tree } = readOnlyTemplate(page)
  const hpt = revealed(stored, today)
  const template = templateTreeOf(hpt)
  const named = (links: Link[]): RetrievedLink[] =>
    distinctLinks(links).map((link) => ({ url: link.url, text: link.text, node: nodeOfLink(today, link) }))

  return destinationsOf(hpt).map((destination): Retrieved => {
    const holds = holdingOf(destination)
    const nothing = {
      id: destination.id,
      name: nameOf(destination),
      holds,
      links: [],
      leftovers: [],
      text: '',
      nodes: [],
    }
    if (holds === 'article') {
      const segment = longestSegment(today, hpt, algorithm === 'paper' ? undefined : contentScore)
      return {
        ...nothing,
        ...textOf(today, segment),
        status: segment.length ? 'matched' : 'missing',
        confidence: Math.sign(segment.length),
      }
    }
    const { status, confidence, places, links } = locate(template, destination, tree, algorithm)
    if (status === 'missing') return { ...nothing, status, confidence, leftovers: named(links) }
    const { text, nodes } = textOf(
      today,
      places.map(({ element }) => element),
    )
    return { ...nothing, status, confidence, nodes, ...(holds === 'links' ? { links: named(links) } : { text }) }
  })
}
