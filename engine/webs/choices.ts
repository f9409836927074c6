import { contains } from '../page/tree.ts'
import type { PageTemplate } from './create.ts'
import { contentOf } from './hpt.ts'
import type { Judged } from './judged.ts'
import { listAround } from './lists.ts'
import { linksAt, type Marks, nodeOfLink, placeOfNode } from './mark.ts'
import { headlinesIn, proposeLists } from './proposals.ts'
import { regionName } from './region-name.ts'
import { openingOf } from './relocate/titles.ts'
import { readOnlyTemplate } from './retrieve.ts'
import { distinctLinks, type Group, linkCount, type Place, upFrom } from './template-tree.ts'

/** A region of a page that the person might follow. */
export interface Choice {
  name: string
  /** The texts of its links, or its own text. */
  lines: string[]
  /** How many headlines its links are worth. */
  headlines: number
  /** All that it covers. */
  nodes: number[]
  marks: Marks
}

/** A text that is pointed at stands for its box, if that has a heading and is no longer than this. */
const BOX_CHARS = 3000

function nodesOf(made: PageTemplate, places: Place[]): number[] {
  return places.flatMap(({ element }) => made.nodes.get(element) ?? [])
}

function listChoice(made: PageTemplate, { links, container, from, to }: Group): Choice {
  return {
    name: regionName(made, container, from, links.length) ?? 'Links',
    lines: distinctLinks(links).map(({ text, url }) => text || url),
    headlines: headlinesIn(made, links),
    nodes: nodesOf(made, container.children.slice(from, to + 1)),
    marks: { nodes: links.map((link) => nodeOfLink(made, link)), whole: true },
  }
}

/** The page's lists of stories. Its menus and advertisements are not among them. */
export function proposedChoices(judged: Judged): Choice[] {
  const { made, tree } = readOnlyTemplate(judged.page)
  return proposeLists(made, tree, judged).map((group) => listChoice(made, group))
}

/** The region that a node stands for: a proposed one that holds it, the list of its link, or its box of text. */
export function choiceAt({ page }: Judged, proposed: Choice[], node: number): Choice | undefined {
  const holding = proposed.find(({ nodes }) => nodes.some((top) => contains(page, top, node)))
  if (holding) return holding
  const { made, tree } = readOnlyTemplate(page)
  const links = linksAt(made, tree, node)
  if (links.length) return listChoice(made, listAround(tree, links))
  const regions = upFrom(placeOfNode(made, tree, node)).filter((place) => place.children.length && place.parent)
  const box = regions.find((place) => openingOf(place) && place.chars <= BOX_CHARS) ?? regions[0]
  if (!box) return undefined
  const nodes = nodesOf(made, [box])
  const inside = proposed.find((choice) => contains(page, nodes[0], choice.nodes[0]))
  if (inside) return inside
  const lines = contentOf(box.element).flatMap((content) => (content.kind === 'static' && content.text) || [])
  return {
    name: regionName(made, box, openingOf(box), linkCount(box)) ?? 'Text',
    lines: lines.slice(openingOf(box)),
    headlines: 0,
    nodes,
    marks: { nodes, asText: true },
  }
}
