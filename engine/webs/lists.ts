import { groupBy } from '../group-by.ts'
import { overlap } from './bag.ts'
import { HEADLINE_CHARS, leadingLink } from './relocate/groups.ts'
import { kindOfStep, shapeBag, withoutNumbers } from './relocate/likeness.ts'
import { isHeadingPlace } from './relocate/titles.ts'
import {
  type Group,
  groupOf,
  itemOf,
  type Link,
  linksIn,
  type Place,
  stepsTo,
  type TemplateTree,
  upFrom,
} from './template-tree.ts'

/** A link lies at most this many regions below its list. */
const MAX_ITEM_DEPTH = 8
const LEAST_ROWS = 5

const addressCount = (links: Link[]): number => new Set(links.map(({ key }) => key)).size

function tagsTo(link: Link, container: Place): string {
  return stepsTo(link, container).map(kindOfStep).join(' ')
}

/** The tags down to a link and its own first class: what the links of a list's items have in common. */
function kindOfLink(link: Link, container: Place): string {
  return `${tagsTo(link, container)} ${withoutNumbers(link.tail[link.tail.length - 1]).split('.')[1] ?? ''}`
}

/** The items around those of these links, as far as the next heading on either side. */
function stretchAround(links: Link[], container: Place): { first: Place; last: Place; headed: boolean } {
  const { children } = container
  let [from, to] = [itemOf(links[0], container).at, itemOf(links[links.length - 1], container).at]
  const { step } = children[from]
  const ends = (item: Place | undefined): boolean =>
    !item || (isHeadingPlace(item) && item.step !== step && !item.step.startsWith('article'))
  while (!ends(children[from - 1])) from--
  while (!ends(children[to + 1])) to++
  return { first: children[from], last: children[to], headed: from > 0 }
}

function kinAmong(others: Link[], links: Link[], container: Place, kindOf = kindOfLink): Link[] {
  const kinds = new Set(links.map((link) => kindOf(link, container)))
  return others.filter((link) => kinds.has(kindOf(link, container)))
}

/**
 * A lead story is marked up unlike the rest, but is a headline with an address of the same form. If the lead story
 * is all that is known, the rest may lie together in one item.
 */
function withOtherHeadlines(others: Link[], kin: Link[], container: Place): Link[] {
  const [chosen, shape] = [new Set(kin), shapeBag(kin[0].url)]
  const isHeadline = ({ text, url }: Link): boolean =>
    text.length >= HEADLINE_CHARS && overlap(shape, shapeBag(url)) > 0.8
  for (const item of groupBy(others, (link) => itemOf(link, container)).values()) {
    if (item.some((link) => chosen.has(link))) continue
    const stories =
      addressCount(item) <= 3 ? [leadingLink(item, container)] : kin.length === 1 && item.length <= 30 ? item : []
    for (const story of stories.filter(isHeadline)) chosen.add(story)
  }
  return others.filter((link) => chosen.has(link))
}

const isLong = ({ text }: Link): boolean => text.length >= HEADLINE_CHARS

/**
 * A table may give each story a row for its headline and source, and another for “12 comments” and the like, under the
 * same tags. If nearly all headlines stand first under the same classes, those first links are the list.
 */
function withoutByRows(kin: Link[], link: Link, container: Place): Link[] {
  const pathOf = (one: Link): string => withoutNumbers(stepsTo(one, container).join(' '))
  const alike = kin.filter((one) => pathOf(one) === pathOf(link))
  const firsts = new Set(Array.from(groupBy(alike, ({ place }) => place.parent).values(), ([first]) => first))
  const rest = kin.filter((one) => !firsts.has(one))
  const isRows = firsts.size >= LEAST_ROWS && rest.length > firsts.size && 10 * rest.filter(isLong).length < rest.length
  return isRows ? [...firsts] : kin
}

/** A short link beside a headline is a tag or a byline, even if it is marked up alike. */
function withoutAsides(kin: Link[], container: Place): Link[] {
  return [...groupBy(kin, (link) => itemOf(link, container)).values()].flatMap((item) =>
    item.filter(isLong).length === 1 ? item.filter(isLong) : item,
  )
}

/** A picture or a "Full story" stands for the headline near it that leads to the same page. */
function headlineOf(tree: TemplateTree, link: Link): Link {
  const item =
    upFrom(link.place)
      .slice(0, 5)
      .findLast((place) => addressCount(linksIn(tree, place)) <= 2) ?? link.place
  return leadingLink(
    linksIn(tree, item).filter(({ key }) => key === link.key),
    item.parent as Place,
  )
}

function listOfOne(tree: TemplateTree, pointed: Link): Link[] {
  const link = pointed.place.parent ? headlineOf(tree, pointed) : pointed
  let list = [link]
  let levelsLeft = MAX_ITEM_DEPTH
  for (const container of upFrom(link.place.parent)) {
    const { first, last, headed } = stretchAround([link], container)
    const others = linksIn(tree, first, last)
    const isList = /^[uo]l\b/.test(container.step)
    const strict = kinAmong(others, [link], container)
    // A menu's current entry has a class of its own.
    const kin = isList && strict.length === 1 ? kinAmong(others, [link], container, tagsTo) : strict
    const mayMix = link.text.length >= HEADLINE_CHARS && (headed || kin.length > 1)
    const found = mayMix
      ? withOtherHeadlines(others, withoutAsides(withoutByRows(kin, link, container), container), container)
      : kin
    const isOneLine = isLong(link) && container === link.place.parent && found.length === 2 && !found.every(isLong)
    if (addressCount(found) > addressCount(list) && !isOneLine) {
      // A grid has rows, so the list may go on one level up, but no further.
      levelsLeft = list.length > 1 ? 1 : 2
      list = found
    }
    // A box of stories under its own heading is as far as a list goes, even for its lone "more" link.
    const isBox = headed && addressCount(others.filter(({ text }) => text.length >= HEADLINE_CHARS)) > 2
    if (!--levelsLeft || isBox || (list.length > 1 && (headed || isList))) break
  }
  return list
}

/**
 * The list that some links belong to. A few links are examples of their kind. If they are most of their kind,
 * the rest were left out on purpose.
 */
export function listAround(tree: TemplateTree, links: Link[]): Group {
  if (links.length === 1) return groupOf(listOfOne(tree, links[0]))
  const marked = groupOf(links)
  const { first, last } = stretchAround(links, marked.container)
  const kin = kinAmong(linksIn(tree, first, last), links, marked.container)
  return links.length === 2 || addressCount(kin) > 2 * links.length ? groupOf(kin) : marked
}
