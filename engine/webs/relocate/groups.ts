import { groupBy } from '../../group-by.ts'
import { remembered } from '../../remembered.ts'
import { type Bag, overlap, sizeLikeness } from '../bag.ts'
import {
  type Group,
  groupOf,
  itemOf,
  type Link,
  linkCount,
  linksIn,
  type Place,
  stepsTo,
  type TemplateTree,
} from '../template-tree.ts'
import { kindOfStep, pathBag, shapeBag } from './likeness.ts'
import { placeTitle } from './titles.ts'

/** The links of a destination when it was last seen, and the links around them that were not wanted. */
export interface Examples {
  wanted: Group
  unwanted: Link[]
}

interface Look {
  path: string
  shape: Bag
  chars: number
}

/** A link lies at most this many regions below the list that it is an item of. */
const MAX_ITEM_DEPTH = 12
const MAX_EXAMPLES = 24
export const HEADLINE_CHARS = 20
/** Less alike than this, a link is no example's kin. */
const KINSHIP = 0.55

/** Judges links by the example that they resemble most. */
export class LinkJudge {
  readonly pathBag = remembered((path: string) => pathBag(path.split(' ')))
  readonly shapeBag = remembered(shapeBag)
  private readonly examples: { look: Look; wanted: boolean }[]
  private readonly verdicts = new Map<string, boolean>()
  private readonly pathLikeness = remembered((path: string) =>
    this.examples.map(({ look }) => overlap(this.pathBag(look.path), this.pathBag(path))),
  )
  private readonly ownLikeness = remembered(({ url, text }: Link) =>
    this.examples.map(
      ({ look }) =>
        overlap(look.shape, this.shapeBag(url)) * 0.7 + sizeLikeness(look.chars + 10, text.length + 10) * 0.3,
    ),
  )

  constructor({ wanted, unwanted }: Examples) {
    const looks = (links: Link[]): Look[] => {
      const all = links.map((link) => ({
        path: stepsTo(link, wanted.container).join(' '),
        shape: this.shapeBag(link.url),
        chars: link.text.length,
      }))
      const kinds = groupBy(all, ({ path, shape, chars }) => `${path} ${[...shape.keys()]} ${chars > HEADLINE_CHARS}`)
      return [...kinds.values()].slice(0, MAX_EXAMPLES).map(([look]) => look)
    }
    this.examples = [
      ...looks(wanted.links).map((look) => ({ look, wanted: true })),
      ...looks(unwanted).map((look) => ({ look, wanted: false })),
    ]
    for (const { key } of unwanted) this.verdicts.set(key, false)
    for (const { key } of wanted.links) this.verdicts.set(key, true)
  }

  /** How like the nearest wanted example the link is, or 0 if it is more like an unwanted one. */
  private kinship(link: Link, container: Place): number {
    const known = this.verdicts.get(link.key)
    const paths = this.pathLikeness(stepsTo(link, container).join(' '))
    const own = this.ownLikeness(link)
    let [best, worst] = [0, 0]
    this.examples.forEach(({ wanted }, at) => {
      const likeness = 0.6 * paths[at] + 0.4 * own[at]
      if (wanted) best = Math.max(best, likeness)
      else worst = Math.max(worst, likeness)
    })
    if (known) return Math.max(best, KINSHIP)
    // An address that was unwanted may since have moved into the list, so it only tips the balance.
    return best >= worst + (known === false ? 0.05 : 0) ? best : 0
  }

  accepts(link: Link, container: Place): boolean {
    return this.kinship(link, container) >= KINSHIP
  }
}

/** All of a region's children, and each stretch of them that a title opens. */
function stretchesOf({ children }: Place): Place[][] {
  const stretches: Place[][] = [[]]
  const kinds = groupBy(children.filter(linkCount), (child) => child.step)
  for (const child of children) {
    const oneOfMany = linkCount(child) > 0 && (kinds.get(child.step)?.length ?? 0) > children.length / 2
    const isBareText = child.element.kind === 'static' && child.chars < 3
    if (!oneOfMany && !isBareText && (placeTitle(child)?.weight ?? 0) > 0.5) stretches.push([])
    else stretches[stretches.length - 1].push(child)
  }
  return stretches.length > 1 ? [children, ...stretches.filter((stretch) => stretch.length)] : [children]
}

function inHeading(link: Link, container: Place): boolean {
  return stepsTo(link, container).some((step) => kindOfStep(step) === 'h')
}

/** The link that an item is about: the one in its heading, or else the first with a good long text. */
export function leadingLink(item: Link[], container: Place): Link {
  const fuller = (best: Link, link: Link): Link => (link.text.length > 1.5 * best.text.length ? link : best)
  return item.find((link) => inHeading(link, container)) ?? item.reduce(fuller)
}

/** Ways to choose links from a run of items, knowing nothing of the site: all, those of one kind, or the headlines. */
export function naturalChoices(links: Link[], container: Place): Link[][] {
  const kinds = groupBy(links, (link) => stepsTo(link, container).map(kindOfStep).join(' '))
  const classes = groupBy(links, (link) => link.tail[link.tail.length - 1])
  const items = groupBy(links, (link) => itemOf(link, container))
  return [
    [...items.values()].map((item) => leadingLink(item, container)),
    links,
    [...items.values()].map(([first]) => first),
    links.filter((link) => inHeading(link, container)),
    links.filter(({ text }) => text.length >= HEADLINE_CHARS),
    ...[...kinds.values(), ...classes.values()].filter((kind) => kind.length >= Math.max(2, items.size / 3)),
  ]
}

/** The sets of links on a page that could be a destination, each once. */
export function candidateGroups(tree: TemplateTree, judge: LinkJudge, expected: number): Group[] {
  const groups = new Map<string, Group>()
  const heights = new Map<Place, number>()
  for (const place of tree.places.toReversed()) {
    const height = place.children.reduce((least, child) => Math.min(least, heights.get(child) ?? least), Infinity)
    if (linkCount(place)) heights.set(place, place.children.length ? height + 1 : 0)
    if (!place.children.length || !linkCount(place) || height > MAX_ITEM_DEPTH) continue
    // A wrapper offers nothing that its child does not.
    if (place.children.some((child) => child.children.length && linkCount(child) === linkCount(place))) continue
    for (const stretch of stretchesOf(place)) {
      const links = linksIn(tree, stretch[0], stretch[stretch.length - 1])
      if (links.length > 300 + 20 * expected) continue
      for (const choice of [links.filter((link) => judge.accepts(link, place)), ...naturalChoices(links, place)]) {
        if (!choice.length) continue
        const group = groupOf(choice)
        const addresses = [...new Set(choice.map(({ url }) => url))].join(' ')
        const key = `${group.container.element.id} ${group.from} ${addresses}`
        if (!groups.has(key)) groups.set(key, group)
      }
    }
  }
  return [...groups.values()]
}
