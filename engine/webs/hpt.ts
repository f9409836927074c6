/** An element of a personal web: "12.14" is element 14 of template 12. */
export type Address = `${number}.${number}`

/** Comments and processing instructions, as the markup that was read. */
export interface Annotated {
  /** Those that stand before it. */
  notes?: string[]
  /** Those that stand before its end tag. */
  closingNotes?: string[]
}

/** What a destination gives: its links, its own text, or the longest text segment of its page. */
export const HOLDINGS = ['links', 'text', 'article'] as const

export interface Interest {
  isDestination?: boolean
  name?: string
  holds?: (typeof HOLDINGS)[number]
  /** Chosen on purpose, so it never lapses. */
  pinned?: boolean
  visits?: number
  /** Seconds, low-pass filtered. */
  timeSpent?: number
  frequency?: number
  recency?: number
  nextElement?: Address
}

interface Element extends Annotated, Interest {
  id: number
  equivalentTo?: Address
  /** Today's page has it, but its region is pruned. It lasts only until the web is tidied, and is never written. */
  surplus?: boolean
}

export interface HptRegion extends Element {
  kind: 'region'
  /** The HTML tag, in lower case. */
  tag: string
  /** Its HTML attributes, under their HPTL names. */
  html: Record<string, string>
  /** The destinations inside it. */
  contains?: number[]
  /** Something was deleted from it by hand, so visits add nothing to it but destinations. */
  pruned?: boolean
  children: HptElement[]
}

export interface StaticContent extends Element {
  kind: 'static'
  text?: string
  links?: string[]
  images?: string[]
  class?: string
}

export interface SizeCounts {
  numLines: number
  numImages: number
  numChars: number
  numLinks: number
}

/** A link of dynamic content as it was last seen: an example of what to look for. */
export interface SampleLink extends Annotated {
  href: string
  text?: string
  /** The tags and classes from the enclosing region down to the link, as in `li.story > h3 > a`. */
  path: string
  /** False for a link among the wanted ones that is not wanted itself, such as a tag or a byline. */
  wanted?: boolean
}

export interface DynamicContent extends Element, SizeCounts {
  kind: 'dynamic'
  /** Its most telling words. */
  signature?: string[]
  /** When the samples were taken. */
  seen?: string
  samples: SampleLink[]
}

export type HptContent = StaticContent | DynamicContent
export type HptElement = HptRegion | HptContent

/** An HTML Page Template. Plain data that survives JSON. */
export interface Hpt extends Annotated {
  id: number
  url?: string
  title?: string
  /** Set if it stands for all article pages of one kind. `url` is then only the latest of them. */
  shared?: boolean
  /** Set if it has texts or addresses that are hashed with this salt. See `revealed`. */
  salt?: string
  root: HptRegion
  /** Namespace declarations and schema hints on the root element. */
  declarations?: Record<string, string>
  /** Comments and processing instructions after the root element. */
  trailingNotes?: string[]
}

/** Regions nest no deeper, which bounds every recursion over a template and suits XML parsers. */
export const MAX_DEPTH = 200

/** The element and all inside it, in document order. */
export function elementsOf(top: HptElement): HptElement[] {
  const elements: HptElement[] = []
  const visit = (element: HptElement): void => {
    elements.push(element)
    if (element.kind === 'region') element.children.forEach(visit)
  }
  visit(top)
  return elements
}

export function contentOf(top: HptElement): HptContent[] {
  return elementsOf(top).filter((element) => element.kind !== 'region')
}

export function elementById(hpt: Hpt, id: number): HptElement | undefined {
  return elementsOf(hpt.root).find((element) => element.id === id)
}

export function unusedId(hpt: Hpt): number {
  return elementsOf(hpt.root).reduce((most, { id }) => Math.max(most, id), 0) + 1
}

/** In document order. */
export function destinationsOf(hpt: Hpt): HptElement[] {
  return elementsOf(hpt.root).filter((element) => element.isDestination)
}

/** What the destination says it gives; failing that, links if it has any. */
export function holdingOf(element: HptElement): (typeof HOLDINGS)[number] {
  const linked = (content: HptContent): boolean =>
    content.kind === 'static' ? Boolean(content.links?.length) : content.numLinks > 0
  return element.holds ?? (contentOf(element).some(linked) ? 'links' : 'text')
}

/** What to call an element in a list. */
export function nameOf(element: HptElement): string {
  if (element.name) return element.name
  if (element.kind === 'static' && element.text) return element.text
  return { links: 'Links', text: 'Text', article: 'Article' }[holdingOf(element)]
}

/** Sets `contains` on every region from the destinations inside it, and returns them. */
export function setContains(element: HptElement): number[] {
  const own = element.isDestination ? [element.id] : []
  if (element.kind !== 'region') return own
  const inside = element.children.flatMap(setContains)
  if (inside.length) element.contains = inside
  else delete element.contains
  return own.concat(inside)
}

export function addressOf(hpt: Hpt, element: HptElement): Address {
  return `${hpt.id}.${element.id}`
}

export function splitAddress(address: Address): [template: number, element: number] {
  const [template, element] = address.split('.')
  return [Number(template), Number(element)]
}

const INTEREST_FIELDS = [
  'isDestination',
  'name',
  'holds',
  'pinned',
  'visits',
  'timeSpent',
  'frequency',
  'recency',
  'nextElement',
] as const satisfies (keyof Interest)[]

export function interestOf(element: Interest): Interest {
  return Object.fromEntries(INTEREST_FIELDS.flatMap((field) => (field in element ? [[field, element[field]]] : [])))
}

export function clearInterest(element: Interest): void {
  for (const field of INTEREST_FIELDS) delete element[field]
}
