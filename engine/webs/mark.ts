import { UserError } from '../errors.ts'
import { groupBy } from '../group-by.ts'
import type { Page } from '../page/page.ts'
import { contains } from '../page/tree.ts'
import { type PageTemplate, templateOfPage } from './create.ts'
import {
  type DynamicContent,
  elementsOf,
  type HptElement,
  type HptRegion,
  type SampleLink,
  setContains,
  unusedId,
} from './hpt.ts'
import { listAround } from './lists.ts'
import { regionName } from './region-name.ts'
import { naturalChoices } from './relocate/groups.ts'
import { openingOf } from './relocate/titles.ts'
import { summariseElements } from './summary.ts'
import {
  type Group,
  groupOf,
  type Link,
  linkCount,
  linksIn,
  type Place,
  stepsTo,
  type TemplateTree,
  templateTreeOf,
  upFrom,
} from './template-tree.ts'

/** Nodes that a person points at. They mean the links in or around them, unless `asText`. */
export interface Marks {
  nodes: number[]
  asText?: boolean
  /** The links are a whole list, as it was offered, and no examples of their kind. */
  whole?: boolean
}

const MAX_UNWANTED_OF_A_KIND = 5

export function nodeOfLink({ nodes }: PageTemplate, link: Link): number {
  return nodes.get(link.sample ?? link.place.element)?.[0] ?? -1
}

function samplesOf(tree: TemplateTree, { links, container }: Group, items: Place[]): [SampleLink, Link][] {
  const wanted = new Set(links)
  const addresses = new Set(links.map(({ url }) => url))
  const all = items.flatMap((item) => linksIn(tree, item))
  const others = groupBy(
    all.filter(({ url }) => !addresses.has(url)),
    (link) => stepsTo(link, container).join(' '),
  )
  const unwanted = new Set([...others.values()].flatMap((kind) => kind.slice(0, MAX_UNWANTED_OF_A_KIND)))
  return all
    .filter((link) => wanted.has(link) || unwanted.has(link))
    .map((link) => {
      const sample = {
        href: link.url,
        path: stepsTo(link, container).join(' > '),
        ...(link.text && { text: link.text.slice(0, 200) }),
      }
      return [unwanted.has(link) ? { ...sample, wanted: false } : sample, link]
    })
}

/** Puts one dynamic element in the place of some of a region's children. Other destinations among them stay. */
function collapse(made: PageTemplate, region: HptRegion, children: HptElement[], id: number): DynamicContent {
  const replaced = new Set(children.filter((child) => !elementsOf(child).some(({ isDestination }) => isDestination)))
  const dynamic = summariseElements(id, [...replaced])
  const at = Math.max(0, region.children.indexOf(children[0]))
  region.children = region.children.filter((child) => !replaced.has(child)).toSpliced(at, 0, dynamic)
  made.nodes.set(
    dynamic,
    [...replaced].flatMap((child) => made.nodes.get(child) ?? []),
  )
  return dynamic
}

/** Turns a group of links into a dynamic destination, with the links as its samples. `tree` is stale afterwards. */
function markList(made: PageTemplate, tree: TemplateTree, group: Group, id = unusedId(made.hpt)): DynamicContent {
  const { container, from, to } = group
  const items = container.children.slice(from, to + 1)
  const samples = samplesOf(tree, group, items)
  const name = regionName(
    made,
    container,
    from,
    items.reduce((sum, item) => sum + linkCount(item), 0),
  )
  const dynamic = collapse(
    made,
    container.element as HptRegion,
    items.map(({ element }) => element),
    id,
  )
  for (const [sample, link] of samples) made.nodes.set(sample, [nodeOfLink(made, link)])
  dynamic.samples = samples.map(([sample]) => sample)
  return Object.assign(dynamic, { isDestination: true, holds: 'links' }, name && { name })
}

/** The innermost element of the template that stands for the node. */
export function placeOfNode(made: PageTemplate, tree: TemplateTree, node: number): Place {
  const holds = ({ element }: Place): boolean =>
    made.nodes.get(element)?.some((top) => contains(made.page, top, node)) ?? false
  return tree.places.findLast(holds) ?? tree.places[0]
}

/** The link that the node is part of, or the leading link of each item inside it. */
export function linksAt(made: PageTemplate, tree: TemplateTree, node: number): Link[] {
  const links = tree.links.filter((link) => {
    const anchor = nodeOfLink(made, link)
    return anchor >= 0 && (contains(made.page, anchor, node) || contains(made.page, node, anchor))
  })
  return links.length > 1 ? naturalChoices(links, groupOf(links).container)[0] : links
}

/** What pointing at some nodes means: a list of links, or failing links a region of text. */
export function regionAt(made: PageTemplate, tree: TemplateTree, { nodes, asText, whole }: Marks): Group | Place {
  const pointed = asText ? [] : nodes.flatMap((node) => linksAt(made, tree, node))
  const links = [...new Set(pointed)].sort((a, b) => a.index - b.index)
  if (links.length) return whole ? groupOf(links) : listAround(tree, links)
  const [first, ...rest] = nodes.map((node) => upFrom(placeOfNode(made, tree, node)))
  return (
    first.find((place) => place.element.kind === 'region' && rest.every((line) => line.includes(place))) ??
    tree.places[0]
  )
}

/** Makes a destination of what `regionAt` found. */
export function markRegion(
  made: PageTemplate,
  tree: TemplateTree,
  found: Group | Place,
  id = unusedId(made.hpt),
): DynamicContent {
  if ('links' in found) return markList(made, tree, found, id)
  const region = found.element as HptRegion
  const opening = openingOf(found)
  const name = regionName(made, found, opening, linkCount(found))
  const dynamic = collapse(made, region, region.children.slice(opening), id)
  return Object.assign(dynamic, { isDestination: true, holds: 'text' }, name && { name })
}

/** A template of the page whose one destination is the dynamic region of the marked nodes. */
export function createTemplate(page: Page, marks: number[], seen?: string): PageTemplate {
  const made = templateOfPage(page, 1)
  const tree = templateTreeOf(made.hpt)
  const found = regionAt(made, tree, { nodes: marks })
  if (found === tree.places[0])
    throw new UserError('The marks hold no link, and no region of text short of the whole page.')
  Object.assign(markRegion(made, tree, found), { pinned: true }, seen && { seen })
  setContains(made.hpt.root)
  return made
}
