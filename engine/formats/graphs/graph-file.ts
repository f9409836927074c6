import { UserError } from '../../errors.ts'
import { type EdgeFilter, edgeReader, type WeightedEdge } from '../../inspect/edges.ts'
import type { GraphName, Inspection } from '../../inspect/inspection.ts'
import { methodNamed } from '../../methods/rank.ts'
import type { RankSettings } from '../../methods/settings.ts'
import { pathOf } from '../../page/paths.ts'
import type { ByCategory, Category } from '../../scheme/categories.ts'
import { answersOf, type Scheme } from '../../scheme/scheme.ts'
import { spellingOf } from './graph-names.ts'

/** About 600 MB of JSON, and more than graph tools open. */
const MOST_EDGES = 10_000_000

export interface GraphNode {
  id: number
  rank: number
  restart?: number
  /** The greatest decides the category, unless the block is a seed. */
  scores: ByCategory<number>
  category: Category
  /** The category that it was held to while the page was ranked. */
  seed?: Category
  /** The category of the label on another page of the site that has an edge to it. */
  siteSeed?: Category
  /** The category that a person gave it. */
  given?: Category
  /** The centre of its box, in page pixels. */
  x: number
  y: number
  width: number
  height: number
  text: string
  path: string
}

/** Which model file ranked a page. */
export interface ModelIdentity {
  model: string
  modelSha256: string
}

interface About extends Partial<ModelIdentity>, EdgeFilter {
  url: string
  method: string
  graph: string
  damping: number
  rounds: number
  converged: boolean
  /** How many blocks were seeds. */
  seeds: number
  /** How many had an edge from a label on another page. */
  siteSeeds: number
  settings: RankSettings
}

interface GraphFileOptions {
  filter?: EdgeFilter
  labels?: ReadonlyMap<number, Category>
  identity?: ModelIdentity
}

/** What every format holds. The edges come block by block, since there may be millions. */
export interface GraphFile {
  about: About
  scheme: Scheme
  nodes: GraphNode[]
  edgesFrom(source: number): WeightedEdge[]
}

export function graphFile(
  { segmented, scheme, categories, settings, seeds, siteSeeds, ranking, graphs, walks }: Inspection,
  name: GraphName,
  { filter = {}, labels, identity }: GraphFileOptions = {},
): GraphFile {
  const graph = graphs[name]
  const { ranks, rounds, converged } = walks[name]
  const { strongest = graph.size, leastWeight = 0 } = filter
  if (graph.dense && graph.size * Math.min(graph.size - 1, strongest, 1 / leastWeight) > MOST_EDGES)
    throw new UserError(
      `The graph has more than the limit of ${MOST_EDGES.toLocaleString('en')} edges. Export the strongest few of each block.`,
    )
  return {
    about: {
      url: segmented.page.url,
      method: ranking.method,
      graph: spellingOf(name, categories),
      damping: graph.damping,
      rounds,
      converged,
      ...(methodNamed(ranking.method).scores ? identity : {}),
      seeds: seeds.size,
      siteSeeds: siteSeeds.size,
      strongest: filter.strongest,
      leastWeight: filter.leastWeight,
      settings,
    },
    scheme,
    nodes: segmented.blocks.map(({ id, rect: [left, top, width, height], text, nodes }) => ({
      id,
      rank: ranks[id],
      restart: graph.restart?.[id],
      scores: ranking.scores[id],
      category: ranking.categories[id],
      seed: seeds.get(id),
      siteSeed: siteSeeds.get(id)?.category,
      given: labels?.get(id),
      x: left + width / 2,
      y: top + height / 2,
      width,
      height,
      text,
      path: pathOf(segmented.page, nodes[0]),
    })),
    edgesFrom: edgeReader(graph, filter),
  }
}

type Plain = string | number | boolean

export type Attribute = [name: string, type: 'double' | 'string', read: (node: GraphNode) => Plain | undefined]

const field = (name: Exclude<keyof GraphNode, 'scores'>, type: Attribute[1]): Attribute => [
  name,
  type,
  (node) => node[name],
]

/** The attributes of a node in GraphML and GEXF, which name their types alike. */
export const nodeAttributes = (scheme: Scheme): Attribute[] => [
  field('rank', 'double'),
  field('restart', 'double'),
  ...answersOf(scheme).map((category): Attribute => [`score_${category}`, 'double', ({ scores }) => scores[category]]),
  field('category', 'string'),
  field('seed', 'string'),
  field('siteSeed', 'string'),
  field('given', 'string'),
  field('width', 'double'),
  field('height', 'double'),
  field('text', 'string'),
  field('path', 'string'),
]

/** For GraphML and GEXF, which cannot nest values: the settings go as JSON. */
export function flatAbout(about: About): [name: string, value: Plain][] {
  return Object.entries({ ...about, settings: JSON.stringify(about.settings) }).filter(
    ([, value]) => value !== undefined,
  )
}

/** What graph tools write beside a node. */
export function captionOf({ id, text }: GraphNode): string {
  return [...text.slice(0, 80)].slice(0, 40).join('') || `Block ${id}`
}
