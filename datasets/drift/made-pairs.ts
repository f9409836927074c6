import { seededRandom, shuffled } from '../../engine/random.ts'
import type { LabelledPage } from '../../engine/training/labelled-page.ts'
import { templateOfPage } from '../../engine/webs/create.ts'
import type { Hpt, HptRegion } from '../../engine/webs/hpt.ts'
import { listAround } from '../../engine/webs/lists.ts'
import { markRegion } from '../../engine/webs/mark.ts'
import { HEADLINE_CHARS } from '../../engine/webs/relocate/groups.ts'
import { isHeadingPlace } from '../../engine/webs/relocate/titles.ts'
import {
  type Group,
  groupOf,
  linkCount,
  type Place,
  type TemplateTree,
  templateTreeOf,
  upFrom,
} from '../../engine/webs/template-tree.ts'
import {
  dropItems,
  lookAlike,
  pick,
  type Random,
  rebuildBoxes,
  renameClasses,
  renewLinks,
  rewordTexts,
} from './changes.ts'
import type { Pair } from './lessons.ts'

/** Pages outside these bounds have too few regions to confuse, or take long and teach no more. */
const LINKS = { least: 25, most: 600 }
const TRIES = 60

const isHeadline = ({ text }: { text: string }): boolean => text.length >= HEADLINE_CHARS
const sizeOf = ({ links }: Group): number => new Set(links.map(({ url }) => url)).size

/** One region of each of these is taken from a page, the nearest to its top for a menu. */
const SORTS: Record<string, (group: Group) => boolean> = {
  'one item': (group) =>
    sizeOf(group) === 1 &&
    group.links.some(isHeadline) &&
    linkCount(group.container) <= 2 &&
    group.container.chars < 250,
  menu: (group) => sizeOf(group) >= 3 && group.links.every((link) => link.text && !isHeadline(link)),
  'few stories': (group) =>
    sizeOf(group) >= 2 && sizeOf(group) <= 5 && group.links.every((link) => !link.text || isHeadline(link)),
  'many stories': (group) => sizeOf(group) > 5 && group.links.filter(isHeadline).length > sizeOf(group) / 2,
}

/** What a click on one of its links would mark. */
function chooseRegions(tree: TemplateTree, random: Random): [sort: string, group: Group][] {
  const groups = shuffled(
    tree.links.filter(({ url }) => url.startsWith('http') && !url.includes('#')),
    random,
  )
    .slice(0, TRIES)
    .map((link) => listAround(tree, [link]))
  return Object.entries(SORTS).flatMap(([sort, fits]): [string, Group][] => {
    const fitting = groups.filter(fits)
    if (sort === 'menu') fitting.sort((a, b) => a.links[0].index - b.links[0].index)
    return fitting.length ? [[sort, fitting[0]]] : []
  })
}

/** The group's links in a copy of its tree. */
const sameGroup = (copy: TemplateTree, { links }: Group): Group => groupOf(links.map(({ index }) => copy.links[index]))

/** Removes the group's box with its heading, moves it, puts a look-alike beside it, or leaves it. */
function disturb({ container, links }: Group, random: Random): void {
  const box = upFrom(container).findLast((place) => linkCount(place) <= linkCount(container) + 1)
  if (!box?.parent || linkCount(box) > 4 * links.length + 2) return
  const { children } = box.parent.element as HptRegion
  const before = box.parent.children[box.at - 1]
  const headed = before && !linkCount(before) && isHeadingPlace(before)
  const parts = headed ? [before.element, box.element] : [box.element]
  const at = children.indexOf(parts[0])
  if (at < 0) return
  const dice = random()
  if (dice < 0.15) children.splice(at, parts.length)
  else if (dice < 0.35) {
    const { children: home } = pick<Place>(upFrom(box.parent).slice(0, 3), random).element as HptRegion
    children.splice(at, parts.length)
    home.splice(pick([0, home.length], random), 0, ...parts)
  } else if (dice < 0.5) {
    children.splice(pick([at, at + parts.length], random), 0, ...parts.map((part) => lookAlike(part, random)))
  }
}

/** A later version of the page, and the new addresses of the links that were replaced. */
function laterVersion(
  hpt: Hpt,
  groups: Group[],
  redesigned: boolean,
  random: Random,
): { today: TemplateTree; renewed: Map<string, string> } {
  const copy = structuredClone(hpt)
  const tree = templateTreeOf(copy)
  const { root } = copy
  for (const group of groups) disturb(sameGroup(tree, group), random)
  const renewed = renewLinks(
    root,
    { stories: pick([0.5, 1, 1, 1], random), others: pick(redesigned ? [0.1, 0.4] : [0, 0.15], random) },
    random,
  )
  rewordTexts(root, redesigned ? 0.3 : 0.08, random)
  dropItems(root, redesigned ? 0.3 : 0.1, random)
  rebuildBoxes(root, redesigned ? 0.7 : pick([0, 0.08], random), random)
  renameClasses(root, redesigned ? pick([0.5, 1], random) : pick([0, 0.08], random), random)
  return { today: templateTreeOf(copy), renewed }
}

/** Regions of a page, each against changed copies of it. The same name and page give the same pairs. */
export function* madePairs({ name, site, page }: Pick<LabelledPage, 'name' | 'site' | 'page'>): Generator<Pair> {
  const random = seededRandom([...name].reduce((seed, letter) => Math.imul(seed, 31) + letter.charCodeAt(0), 0))
  const { hpt } = templateOfPage(page)
  const tree = templateTreeOf(hpt)
  if (tree.links.length < LINKS.least || tree.links.length > LINKS.most) return
  const regions = chooseRegions(tree, random)
  const groups = regions.map(([, group]) => group)
  const versions = [false, false, true].map((redesigned) => ({
    redesigned,
    ...laterVersion(hpt, groups, redesigned, random),
  }))
  for (const [sort, group] of regions) {
    const marked = structuredClone(hpt)
    const copy = templateTreeOf(marked)
    markRegion({ hpt: marked, page, nodes: new Map() }, copy, sameGroup(copy, group))
    const template = templateTreeOf(marked)
    const ids = new Set(group.links.map(({ place }) => place.element.id))
    for (const { today, renewed, redesigned } of versions) {
      const addresses = new Set(group.links.map(({ url }) => renewed.get(url) ?? url))
      const left = today.links.filter(({ url }) => addresses.has(url))
      const wanted = new Set(left.filter(({ place }) => ids.has(place.element.id)).map(({ url }) => url))
      // A second copy of a removed list, such as a menu for phones, would be a right answer too.
      if (!wanted.size && left.length > addresses.size / 2) continue
      yield { site, name: `${name} (${sort})`, origin: 'made', redesigned, template, today, wanted }
    }
  }
}
