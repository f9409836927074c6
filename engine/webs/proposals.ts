import { sum } from '../numbers.ts'
import type { Role } from '../scheme/paper-scheme.ts'
import type { PageTemplate } from './create.ts'
import type { Judged } from './judged.ts'
import { listAround } from './lists.ts'
import { nodeOfLink } from './mark.ts'
import { isHeadingPlace } from './relocate/titles.ts'
import {
  distinctLinks,
  type Group,
  groupOf,
  type Link,
  linksIn,
  type Place,
  type TemplateTree,
  tagOfStep,
  upFrom,
} from './template-tree.ts'

/** Characters per link: what an item of a list of stories has at least, and what no menu's links reach. */
const STORY_CHARS = 15
const BEYOND_MENU_CHARS = 35
/** A heading with a few links beside it. */
const HEADER_CHARS = 80
/** A link with this many characters counts as a whole headline, and a shorter one for much less. */
const WHOLE_HEADLINE_CHARS = 40
/** What a link counts for if only its picture's description names it. */
const PICTURE_SHARE = 0.25
const MAX_PROPOSALS = 60
const MAX_TRIES = 400
const MAX_RIVALS = 3

/** Whether the link is part of the heading of a box of stories, as a section's name or its "more" is. */
function headsStories(tree: TemplateTree, link: Link): boolean {
  const storiesAfter = ({ parent, at, step }: Place): Link[] =>
    (parent?.children.slice(at + 1, at + 5) ?? [])
      .flatMap((sibling) => (sibling.step === step ? [] : linksIn(tree, sibling)))
      .filter(({ text }) => text.length >= BEYOND_MENU_CHARS)
  const headings = upFrom(link.place).filter((place) => place.chars <= HEADER_CHARS && isHeadingPlace(place))
  return link.text.length < BEYOND_MENU_CHARS && headings.some((place) => distinctLinks(storiesAfter(place)).length > 1)
}

/** The list of stories that a link is one of, without its advertisements. A link of a menu is in none. */
export function storiesAround(made: PageTemplate, tree: TemplateTree, judged: Judged, link: Link): Group | undefined {
  const roleAt = (one: Link): Role | undefined => judged.roleAt(nodeOfLink(made, one))
  if (roleAt(link) === 'advertisement' || headsStories(tree, link)) return undefined
  const links = listAround(tree, [link]).links.filter((one) => roleAt(one) !== 'advertisement')
  const distinct = distinctLinks(links)
  if (!distinct.length) return undefined
  const group = groupOf(links)
  const linkChars = distinct.reduce((sum, { text }) => sum + text.length, 0) / distinct.length
  if (linkChars >= BEYOND_MENU_CHARS) return group
  const itemChars = group.container.children.slice(group.from, group.to + 1).reduce((sum, { chars }) => sum + chars, 0)
  const inMenu = distinct.filter((one) => ['navigation', 'form', undefined].includes(roleAt(one))).length
  return distinct.length > 1 && 2 * inMenu < distinct.length && itemChars >= STORY_CHARS * distinct.length
    ? group
    : undefined
}

/** Words that are links in a text, or an "edit" after each of its sections. */
function isProse({ links, container, from, to }: Group): boolean {
  const chars = container.children.slice(from, to + 1).reduce((sum, item) => sum + item.chars, 0)
  const isSentence = (link: Link): boolean =>
    tagOfStep(link.place.parent?.step ?? '') === 'p' && (link.place.parent?.chars ?? 0) > 200
  return links.every(isSentence) || (chars > 500 * links.length && links.every(({ text }) => text.length < STORY_CHARS))
}

/** How many headlines some links are worth. */
export function headlinesIn(made: PageTemplate, links: Link[]): number {
  const worth = (link: Link): number => {
    const { nodes } = made.page
    const inside = nodes.slice(nodeOfLink(made, link), nodes[nodeOfLink(made, link)].end)
    const isPicture = inside.some(({ tag }) => tag === 'img') && !inside.some(({ text }) => text.trim())
    return Math.min(1, link.text.length / WHOLE_HEADLINE_CHARS) ** 2 * (isPicture ? PICTURE_SHARE : 1)
  }
  return sum(distinctLinks(links).map(worth))
}

/** An empty link that lies over a card has the card's role. */
export function roleOfLink({ page, roleAt }: Judged, node: number): Role | undefined {
  const { end, parent } = page.nodes[node]
  return roleAt(
    page.nodes.slice(node + 1, end).every(({ text, tag }) => tag === '#text' && !text.trim()) ? parent : node,
  )
}

function isWithin(inner: Group, outer: Group): boolean {
  return upFrom(inner.container).includes(outer.container)
}

/**
 * The visible lists of stories on a page, in its order. The same items hold several lists, such as their pictures and
 * their headlines, and the first stands for them unless another has far more headlines.
 */
export function proposeLists(made: PageTemplate, tree: TemplateTree, judged: Judged): Group[] {
  const proposals: Group[] = []
  const endOf = (group?: Group): number => group?.container.children[group.to].endLink ?? 0
  let [tries, rivals] = [0, 0]
  for (const link of tree.links) {
    const role = roleOfLink(judged, nodeOfLink(made, link))
    if (!link.text || (role !== 'content' && role !== 'related')) continue
    const last = proposals.at(-1)
    const rival = link.index < endOf(last) ? last : undefined
    if (!rival) rivals = 0
    else if (link.text.length < BEYOND_MENU_CHARS || rival.links.includes(link) || ++rivals > MAX_RIVALS) continue
    if (!rival && (++tries > MAX_TRIES || proposals.length === MAX_PROPOSALS)) break
    const group = storiesAround(made, tree, judged, link)
    if (!group || distinctLinks(group.links).length < 2 || isProse(group)) continue
    if (group.links[0].index < endOf(rival ? proposals.at(-2) : last)) continue
    if (!rival) proposals.push(group)
    else if (isWithin(group, rival) && headlinesIn(made, group.links) > 2 * headlinesIn(made, rival.links))
      proposals[proposals.length - 1] = group
  }
  return proposals
}
