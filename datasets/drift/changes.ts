// What time and redesigns do to a page. Each change works in place on the page's template, whose elements keep their ids.
import { contentOf, elementsOf, type HptElement, type HptRegion } from '../../engine/webs/hpt.ts'
import { HEADLINE_CHARS } from '../../engine/webs/relocate/groups.ts'
import { stepOf } from '../../engine/webs/template-tree.ts'

export type Random = () => number

/** The id of every element that a change adds. */
const ADDED = -1
const OTHER_TAGS: Record<string, string> = {
  ul: 'div',
  ol: 'ul',
  li: 'div',
  section: 'div',
  article: 'div',
  aside: 'div',
  nav: 'div',
  h2: 'h3',
  h3: 'h2',
  h4: 'div',
}

export function pick<T>(items: T[], random: Random): T {
  return items[Math.floor(random() * items.length)]
}

const regionsOf = (top: HptElement): HptRegion[] => elementsOf(top).filter((element) => element.kind === 'region')

/** The same answer whenever it is asked about the same name, as a site changes all boxes of one make together. */
function consistently<T>(make: (name: string) => T): (name: string) => T {
  const known = new Map<string, T>()
  return (name) => known.get(name) ?? (known.set(name, make(name)).get(name) as T)
}

/** Other letters and digits in the same form. */
function scrambled(text: string, random: Random): string {
  return text
    .replace(/\p{L}/gu, () => String.fromCharCode(97 + Math.floor(random() * 26)))
    .replace(/\d/g, () => String(Math.floor(random() * 10)))
}

/** Another page in the same folder. */
function otherAddress(url: string, random: Random): string {
  return url.replace(/(?<==)[^&#=]+$|[^/.?#]+(?=(\.\w{2,5}|\/)?([?#].*)?$)/, (name) => scrambled(name, random))
}

function linksOf(top: HptElement): { url: string; text: string }[] {
  return contentOf(top).flatMap((content) =>
    content.kind === 'static'
      ? (content.links ?? []).map((url) => ({ url, text: content.text ?? '' }))
      : content.samples.map(({ href, text = '' }) => ({ url: href, text })),
  )
}

/** Replaces a share of the stories, and a share of the other links. Returns the new address of each that changed. */
export function renewLinks(
  top: HptElement,
  shares: { stories: number; others: number },
  random: Random,
): Map<string, string> {
  const links = linksOf(top)
  const isStory = ({ url, text }: (typeof links)[number]): boolean =>
    text.length >= HEADLINE_CHARS || /\d{5}|(-\w+){4}/.test(url)
  const stories = new Set(links.filter(isStory).map(({ url }) => url))
  const renewed = new Map<string, string>()
  for (const url of new Set(links.map((link) => link.url))) {
    if (random() < (stories.has(url) ? shares.stories : shares.others)) renewed.set(url, otherAddress(url, random))
  }
  const reworded = consistently((text) =>
    scrambled(text.repeat(2).slice(0, Math.ceil(text.length * (0.6 + random()))), random),
  )
  for (const content of contentOf(top)) {
    if (content.kind === 'dynamic') {
      for (const sample of content.samples.filter(({ href }) => renewed.has(href))) {
        Object.assign(sample, { href: renewed.get(sample.href), text: reworded(sample.text ?? '') })
      }
    } else if (content.links?.some((url) => renewed.has(url))) {
      content.links = content.links.map((url) => renewed.get(url) ?? url)
      content.text &&= reworded(content.text)
    }
  }
  return renewed
}

/** Rewords a share of the texts that are no links, headings among them. */
export function rewordTexts(top: HptElement, share: number, random: Random): void {
  const reworded = consistently((text) => (random() < share ? scrambled(text, random) : text))
  for (const content of contentOf(top)) {
    if (content.kind === 'static' && content.text && !content.links) content.text = reworded(content.text)
  }
}

/** Lists lose some of their small items. */
export function dropItems(top: HptElement, share: number, random: Random): void {
  for (const region of regionsOf(top)) {
    const { children } = region
    if (children.length < 4 || stepOf(children[1]) !== stepOf(children[2])) continue
    region.children = children.filter((child, at) => !at || random() > share || linksOf(child).length > 3)
  }
}

/** Renames a share of the classes and ids: to hashes, or to names that keep their words. */
export function renameClasses(top: HptElement, share: number, random: Random): void {
  const hashed = random() < 0.5
  const renamed = consistently((name) => {
    if (random() > share) return name
    return hashed || random() < 0.5 ? scrambled('abcdefg', random) : `c-${name}`
  })
  const rename = (names: string): string => names.split(' ').map(renamed).join(' ')
  for (const element of elementsOf(top)) {
    if (element.kind === 'static') element.class &&= rename(element.class)
    if (element.kind !== 'region') continue
    for (const key of ['class', 'htmlId', 'data']) if (element.html[key]) element.html[key] = rename(element.html[key])
  }
}

/** Gives a share of the makes of box another tag, a wrapper more, or a wrapper fewer. */
export function rebuildBoxes(top: HptElement, share: number, random: Random): void {
  const fateOf = consistently(() => (random() < share ? pick(['retag', 'wrap', 'unwrap'], random) : 'keep'))
  const wrapperOf = consistently(() => scrambled('wrapper', random))
  for (const region of regionsOf(top).reverse()) {
    region.children = region.children.flatMap((child): HptElement[] => {
      if (child.kind !== 'region') return [child]
      const make = stepOf(child).split('.', 2).join('.')
      const fate = fateOf(make)
      if (fate === 'retag') return [{ ...child, tag: OTHER_TAGS[child.tag] ?? child.tag }]
      if (fate === 'unwrap' && child.tag === 'div' && child.children.length === 1) return child.children
      if (fate !== 'wrap') return [child]
      const wrapper: HptRegion = {
        kind: 'region',
        id: ADDED,
        tag: 'div',
        html: { class: wrapperOf(make) },
        children: child.children,
      }
      return [{ ...child, children: [wrapper] }]
    })
  }
}

/** A box of the same make with other texts and links. */
export function lookAlike(box: HptElement, random: Random): HptElement {
  const copy = structuredClone(box)
  for (const element of elementsOf(copy)) element.id = ADDED
  for (const { html } of regionsOf(copy)) {
    for (const key of ['htmlId', 'aria-label']) if (html[key]) html[key] = scrambled(html[key], random)
  }
  if (copy.kind === 'region' && random() < 0.5)
    copy.html.class = `${copy.html.class ?? ''} ${scrambled('other', random)}`.trim()
  renewLinks(copy, { stories: 1, others: 1 }, random)
  rewordTexts(copy, 1, random)
  return copy
}
