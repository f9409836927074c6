import { wordsOf } from '../../page/words.ts'
import { remembered } from '../../remembered.ts'
import { addTo, type Bag, bagOf, meanOf } from '../bag.ts'
import { distinctLinks, type Group, linkCount, linksIn, type Place, stepsTo, upFrom } from '../template-tree.ts'
import type { Frequencies } from './frequencies.ts'
import type { LinkJudge } from './groups.ts'
import { type Title, titlesOf } from './titles.ts'

/** What is known of the region that holds a group of links. */
export interface Surroundings {
  /** The ids, classes and other names of the region and those close around it, the rare ones counting most. */
  names: Bag
  /** The words of those names. */
  words: Bag
  selector: string
  /** For the region and each one around it, its position among its siblings of the same step. */
  ordinals: string
  addressCount: number
}

/** What is known of a group of links, in the same terms for the template and for today's page. */
export interface Profile {
  around: Surroundings
  titles: Title[]
  titleWords: Bag
  addresses: Set<string>
  texts: Set<string>
  paths: Bag
  shapes: Bag
  folders: Bag
  /** The nearest texts before it that both pages have. */
  before: Bag
  /** How far down the page it starts, from 0 to 1. */
  position: number
  /** Characters in a link's text. */
  linkChars: number
  /** Its share of the page's text. */
  bulk: number
  /** Its share of the region's addresses. */
  coverage: number
  /** The share of its links that are short, or have no text: comment counts and tags, or a menu's entries. */
  shortLinks: number
}

const SHORT_CHARS = 18
const NEIGHBOURS = 4
/** A text that a page has more often than this, such as "Read more", marks no place. */
const MAX_REPEATS = 3
/** Regions that hold far more than the group say little about it. */
const MIN_CLOSENESS = 0.1

/** Makes the profiles of one page's groups, to be compared with those of the `other` page. */
export function profiler(own: Frequencies, other: Frequencies, judge: LinkJudge): (group: Group) => Profile {
  const { tree } = own
  const rarity = (counts: 'names' | 'words' | 'folders', token: string): number =>
    (other[counts].has(token) ? 1 : 0.3) /
    Math.sqrt(Math.max(own[counts].get(token) ?? 1, other[counts].get(token) ?? 1))
  const anchors = own.anchors.filter(({ key }) => other.texts.has(key) && (own.texts.get(key) ?? 0) <= MAX_REPEATS)
  const anchorAt = new Uint32Array(tree.links.length + 2)
  for (const { link } of anchors) anchorAt[link + 1]++
  for (let link = 1; link < anchorAt.length; link++) anchorAt[link] += anchorAt[link - 1]

  const surroundings = remembered((container: Place): Surroundings => {
    const around = upFrom(container)
    const names: Bag = new Map()
    const words: Bag = new Map()
    for (const place of around) {
      const closeness = ((linkCount(container) + 2) / (linkCount(place) + 2)) ** 0.7
      if (closeness < MIN_CLOSENESS) break
      for (const name of own.namesOf(place)) {
        addTo(names, name, closeness * rarity('names', name))
        for (const word of own.wordsOf(name)) addTo(words, word, closeness * rarity('words', word))
      }
    }
    return {
      names,
      words,
      selector: own.selectorOf(container),
      ordinals: around.map((place) => own.ordinals.get(place) ?? 0).join(' '),
      addressCount: new Set(linksIn(tree, container).map(({ key }) => key)).size,
    }
  })

  return ({ links, container, from, to }) => {
    const around = surroundings(container)
    const items = container.children.slice(from, to + 1)
    const [{ firstLink }, { endLink }] = [items[0], items[items.length - 1]]
    const distinct = distinctLinks(links)
    const titles = titlesOf(container, from, endLink - firstLink).map((title) => ({
      ...title,
      weight: title.weight * Math.min(1, MAX_REPEATS / (own.texts.get(title.key) ?? 1)) ** 0.5,
    }))
    const folders = bagOf(distinct.flatMap(own.foldersOf))
    for (const [folder, count] of folders) folders.set(folder, (count / distinct.length) * rarity('folders', folder))
    const texts = new Set(distinct.map(({ text }) => text.toLowerCase()).filter(Boolean))
    const ownTexts = new Set(links.map(({ text }) => own.textKey(text)))
    const nearness = (near: typeof anchors): Bag =>
      new Map(near.filter(({ key }) => !ownTexts.has(key)).map(({ key }, at) => [key, 1 / (at + 1)]))
    const start = anchorAt[firstLink + 1]
    const chars = items.reduce((sum, item) => sum + item.chars, 0)
    // Links that all say "Read more", or nothing, are named by their items.
    const nameChars = (text: string): number =>
      texts.size > 1 || distinct.length === 1 ? text.length : Math.min(60, chars / distinct.length)
    return {
      around,
      titles,
      titleWords: new Map(titles.flatMap(({ key, weight }) => wordsOf(key).map((word) => [word, weight] as const))),
      folders,
      texts,
      addresses: new Set(distinct.map(({ key }) => key)),
      paths: meanOf(links.map((link) => judge.pathBag(stepsTo(link, container).join(' ')))),
      shapes: meanOf(distinct.map(({ url }) => judge.shapeBag(url))),
      before: nearness(anchors.slice(Math.max(0, start - NEIGHBOURS), start).reverse()),
      position: firstLink / tree.links.length,
      linkChars: distinct.reduce((sum, { text }) => sum + Math.min(nameChars(text), 100), 0) / distinct.length,
      bulk: chars / (tree.places[0].chars || 1),
      shortLinks: distinct.filter(({ text }) => nameChars(text) < SHORT_CHARS).length / distinct.length,
      coverage: distinct.length / around.addressCount,
    }
  }
}
