import type { Page } from './page.ts'
import { pathFinder } from './paths.ts'

/** Some nodes of a page, in another program's segmentation, with what it says of them. */
export interface OutsideBlock {
  paths: string[]
  /** A category's name, or `NONE`. Absent for a block that only brings features. */
  category?: string
  /** By category. */
  scores?: Record<string, number>
  /** The probability of `category`, where there are no `scores`. */
  confidence?: number
  features?: Record<string, number>
}

export interface OutsideEdge {
  term: string
  paths: [string, string]
  weight: number
}

/** What another program says of one page. Plain data. */
export interface OutsidePage {
  blocks: OutsideBlock[]
  edges: OutsideEdge[]
}

/** By node id: the innermost of `blocks` that covers it. Of two with one path, the later holds. */
export function outsideByNode(page: Page, blocks: readonly OutsideBlock[]): (OutsideBlock | undefined)[] {
  const find = pathFinder(page)
  const owners = new Array<OutsideBlock | undefined>(page.nodes.length).fill(undefined)
  for (const block of blocks) for (const node of block.paths.map(find)) if (node !== undefined) owners[node] = block
  for (const [id, { parent, host }] of page.nodes.entries()) owners[id] ??= owners[host ?? parent]
  return owners
}
