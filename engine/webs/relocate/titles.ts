import { HEADING_TAGS } from '../../page/tags.ts'
import { wordsOf } from '../../page/words.ts'
import { attached } from '../../remembered.ts'
import { linkCount, type Place, upFrom } from '../template-tree.ts'

/** A short text that may name a region, and how surely it does. */
export interface Title {
  text: string
  /** The text without case, punctuation or the values of its numbers, since dates and counts move on. */
  key: string
  weight: number
  /** Where it stands, unless it is a label in the markup. */
  place?: Place
}

export const MAX_TITLE_LENGTH = 50
const MAX_TITLES = 3
/** How far back a title may lie, in siblings at each level and in links altogether. */
const REACH = { siblings: 12, links: 30 }
const WEIGHTS = { heading: 1, label: 0.9, text: 0.8, link: 0.5, eachFurther: 0.7 }

export function titleKey(text: string): string {
  return wordsOf(text).join(' ').replace(/\d+/g, '0')
}

function titleFrom(text: string | undefined, weight: number): Title | undefined {
  const key = text && text.length <= MAX_TITLE_LENGTH ? titleKey(text) : ''
  return text && key ? { text, key, weight } : undefined
}

function firstText(place: Place, inHeading: boolean): { place: Place; inHeading: boolean } | undefined {
  const { element } = place
  if (element.kind !== 'region') return place.chars ? { place, inHeading } : undefined
  const first = place.children.find((child) => child.chars)
  const heading = HEADING_TAGS.has(element.tag) || element.tag === 'summary' || element.html.role === 'heading'
  return first && firstText(first, inHeading || heading)
}

/** A place is a title if it is a short text, or a heading with little else, such as a few topic links. */
function readTitle(place: Place): Title | undefined {
  if (place.chars > 3 * MAX_TITLE_LENGTH || linkCount(place) > 6) return undefined
  const first = firstText(place, false)
  const element = first?.place.element
  if (!first || element?.kind !== 'static') return undefined
  if (first.inHeading) return titleFrom(element.text, WEIGHTS.heading)
  if (place.chars > 1.5 * MAX_TITLE_LENGTH || linkCount(place) > 2) return undefined
  return titleFrom(element.text, element.links ? WEIGHTS.link : WEIGHTS.text)
}

export const placeTitle = attached(readTitle)

export function isHeadingPlace(place: Place): boolean {
  return placeTitle(place)?.weight === WEIGHTS.heading
}

/** Where a region's children start, after the heading that may open it. */
export function openingOf({ children }: Place): number {
  return children.length > 1 && isHeadingPlace(children[0]) ? 1 : 0
}

/** The titles of the children of `container` that start at `from` and hold `links` links, best first. */
export function titlesOf(container: Place, from: number, links: number): Title[] {
  const titles: Title[] = []
  let passed = 0
  let start = from
  const add = (title: Title | undefined, level: Place): void => {
    if (!title) return
    const share = Math.min(1, (links + 4) / (linkCount(level) + 1)) ** 0.25
    titles.push({ ...title, weight: (title.weight * share * WEIGHTS.eachFurther ** titles.length) / (1 + passed / 10) })
  }
  for (const level of upFrom(container)) {
    for (const sibling of level.children.slice(Math.max(0, start - REACH.siblings), start).reverse()) {
      // Once a box has its heading, a small box of the same make before it is a neighbour, and no title.
      const neighbour = titles.length > 0 && sibling.step === level.children[start]?.step
      const title = passed <= REACH.links && !neighbour ? placeTitle(sibling) : undefined
      add(title && { ...title, place: sibling }, level)
      // Whatever lies before a heading belongs to another section.
      if (title?.weight === WEIGHTS.heading) break
      if (!title) passed += linkCount(sibling)
    }
    if (level.element.kind === 'region') add(titleFrom(level.element.html['aria-label'], WEIGHTS.label), level)
    if (titles.length >= MAX_TITLES || passed > REACH.links) break
    start = level.at
  }
  return titles.sort((a, b) => b.weight - a.weight).slice(0, MAX_TITLES)
}

const trigrams = attached(({ key }: Title) => {
  const padded = ` ${key} `
  return new Set(Array.from({ length: key.length }, (_, at) => padded.slice(at, at + 3)))
})

/** 1 for the same title, and a good part of that for one that was reworded or extended. */
export function titleLikeness(a: Title, b: Title): number {
  if (a.key === b.key) return 1
  const ours = trigrams(a)
  const padded = ` ${b.key} `
  let shared = 0
  for (const trigram of ours) if (padded.includes(trigram)) shared++
  const likeness = Math.min(1, shared / (ours.size + b.key.length) + shared / Math.min(ours.size, b.key.length) / 2)
  return likeness < 0.4 ? 0 : likeness
}

/** How well any title of the one agrees with any of the other, the surest counting most. */
export function titleAgreement(ours: Title[], theirs: Title[]): number {
  const pairs = ours.flatMap((a) => theirs.map((b) => Math.sqrt(a.weight * b.weight) * titleLikeness(a, b)))
  return Math.max(0, ...pairs)
}
