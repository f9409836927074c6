import { addressKey } from './address.ts'
import type { Hpt, HptElement, SampleLink } from './hpt.ts'

/** An element with its surroundings. It holds the links `firstLink … endLink - 1`. */
export interface Place {
  element: HptElement
  parent?: Place
  children: Place[]
  /** Its place among its parent's children. */
  at: number
  /** Its tag and classes, as in `li.story.wide`. */
  step: string
  firstLink: number
  endLink: number
  chars: number
}

/** A link of static content, or a sample of dynamic content. */
export interface Link {
  index: number
  url: string
  /** See `addressKey`. */
  key: string
  text: string
  place: Place
  /** The steps from the region that holds `place` down to the link. */
  tail: string[]
  sample?: SampleLink
}

/** A template made easy to walk in every direction. */
export interface TemplateTree {
  /** In document order. */
  places: Place[]
  placeOf: Map<HptElement, Place>
  links: Link[]
}

/** Links that belong together, and the children `from … to` of the innermost region that holds them all. */
export interface Group {
  links: Link[]
  container: Place
  from: number
  to: number
}

const MAX_CLASSES = 8

export function stepOf(element: HptElement): string {
  const [tag, names] =
    element.kind === 'region'
      ? [element.tag, element.html.class]
      : ['a', element.kind === 'static' ? element.class : '']
  const classes = (names ?? '').split(' ').filter(Boolean).slice(0, MAX_CLASSES)
  return [tag, ...classes.map((name) => name.replaceAll('.', '_'))].join('.')
}

export function tagOfStep(step: string): string {
  return step.split('.', 1)[0]
}

export function templateTreeOf(hpt: Hpt): TemplateTree {
  const tree: TemplateTree = { places: [], placeOf: new Map(), links: [] }
  const { links } = tree
  const visit = (element: HptElement, parent: Place | undefined, at: number): Place => {
    const step = stepOf(element)
    const place: Place = { element, parent, children: [], at, step, firstLink: links.length, endLink: 0, chars: 0 }
    tree.places.push(place)
    tree.placeOf.set(element, place)
    if (element.kind === 'region') {
      place.children = element.children.map((child, index) => visit(child, place, index))
      for (const child of place.children) place.chars += child.chars
    } else if (element.kind === 'static') {
      place.chars = element.text?.length ?? 0
      for (const url of element.links ?? []) {
        links.push({ index: links.length, url, key: addressKey(url), text: element.text ?? '', place, tail: [step] })
      }
    } else {
      place.chars = element.numChars
      for (const sample of element.samples) {
        const tail = sample.path.trim().split(/\s+>\s+/)
        links.push({
          index: links.length,
          url: sample.href,
          key: addressKey(sample.href),
          text: sample.text ?? '',
          place,
          tail,
          sample,
        })
      }
    }
    place.endLink = links.length
    return place
  }
  visit(hpt.root, undefined, 0)
  return tree
}

export function linksIn({ links }: TemplateTree, first: Place, last = first): Link[] {
  return links.slice(first.firstLink, last.endLink)
}

export function linkCount(place: Place): number {
  return place.endLink - place.firstLink
}

/** The place itself, then its ancestors. */
export function upFrom(place: Place | undefined): Place[] {
  const places: Place[] = []
  for (let at = place; at; at = at.parent) places.push(at)
  return places
}

/** The child of `container` that holds the link. */
export function itemOf(link: Link, container: Place): Place {
  let item = link.place
  while (item.parent && item.parent !== container) item = item.parent
  return item
}

/** The steps from just inside `container` down to the link. */
export function stepsTo(link: Link, container: Place): string[] {
  const steps: string[] = []
  for (let at = link.place.parent; at && at !== container; at = at.parent) steps.push(at.step)
  return steps.reverse().concat(link.tail)
}

/** `links` is in document order, and not empty. */
export function groupOf(links: Link[]): Group {
  const last = links[links.length - 1]
  let container = links[0].place.parent as Place
  while (container.endLink <= last.index) container = container.parent as Place
  return { links, container, from: itemOf(links[0], container).at, to: itemOf(last, container).at }
}

/** One link for each address, at its first place, under the fullest of its names. */
export function distinctLinks<L extends Pick<Link, 'url' | 'text'>>(links: L[]): L[] {
  const best = new Map<string, L>()
  for (const link of links) {
    if (link.text.length > (best.get(link.url)?.text.length ?? -1)) best.set(link.url, link)
  }
  return [...best.values()]
}
