import type { ZoomTransform } from 'd3'
import type { SeedPath } from '../../../../engine/graph/graph.ts'
import type { GraphName } from '../../../../engine/inspect/inspection.ts'
import type { Step } from '../../../../engine/inspect/walker.ts'
import type { Category } from '../../../../engine/scheme/categories.ts'
import type { Block } from '../../../../engine/segment/blocks.ts'
import type { Point } from '../../../frozen-page/boxes.ts'
import type { Lines } from '../work/lines.ts'
import type { Pen } from './pen.ts'

/** One graph at one moment of its walk, with what the user has picked out. */
export interface Plot {
  name: GraphName
  blocks: Block[]
  /** Each block's rank, from 0 for the smallest mark to 1 for the largest. */
  sizes: Float64Array
  categories: Category[]
  lines?: Lines
  /** How far the mass has come along the edges, from 0 to 1, while a round is played. */
  travel: number
  selected: ReadonlySet<number>
  /** What a search found. The rest is dimmed. */
  matches?: ReadonlySet<number>
  /** Blocks whose category differs from that under the compared settings. */
  changed: number[]
  /** The last steps of the single walker. */
  trail: Step[]
  /** From a label to the selected block. */
  seedPath?: SeedPath
}

export interface Frame {
  width: number
  height: number
  zoom: ZoomTransform
}

/** A way to draw a plot. */
export interface Scene {
  paint(pen: Pen, frame: Frame): void
  placeOf(block: number, frame: Frame): Point
  /** The block at a point; in a matrix, also the column's block and the weight of the cell. */
  hit(point: Point, frame: Frame): { block: number; edge?: { target: number; weight: number } } | undefined
}
