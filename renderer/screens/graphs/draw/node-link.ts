import { least } from 'd3'
import type { Point } from '../../../frozen-page/boxes.ts'
import { paintEdges, paintSeedPath, paintSelectedEdges, radiusOf, type Spots, traceEdge } from './edges.ts'
import { circle, drawEach, groupedByCategory, type Pen, type ShapeStyle } from './pen.ts'
import type { Plot } from './scene.ts'

/** How far from a circle a click still means it. */
const REACH = 6
/** In a graph narrower than this, the rings and arrows of many selected blocks would blot it out. */
const SMALL_MULTIPLE = 260

export function inSight({ xs, ys, width, height, radius }: Spots): number[] {
  return [...xs.keys()].filter(
    (block) => xs[block] > -radius && xs[block] < width + radius && ys[block] > -radius && ys[block] < height + radius,
  )
}

function paintCircles(pen: Pen, plot: Plot, spots: Spots, blocks: number[], rim: number, style: ShapeStyle): void {
  const placed = blocks.filter((block) => !Number.isNaN(spots.xs[block]))
  drawEach(
    pen,
    placed,
    (path, block) => circle(path, spots.xs[block], spots.ys[block], radiusOf(plot, spots, block) + rim),
    style,
  )
}

function paintTrail(pen: Pen, plot: Plot, spots: Spots): void {
  const { trail } = plot
  const { ink, paper } = pen.palette
  trail.forEach(({ block, how }, step) => {
    const style = {
      stroke: ink,
      width: 2,
      opacity: (step + 1) / trail.length,
      dash: how === 'restart' ? [2, 4] : undefined,
    }
    if (step > 0) pen.shape((path) => traceEdge(path, spots, trail[step - 1].block, block), style)
  })
  const here = trail.slice(-1).map(({ block }) => block)
  paintCircles(pen, plot, spots, here, 2, { fill: ink, stroke: paper, width: 2 })
}

/** Circles for blocks and curves for edges. */
export function paintNodeLink(pen: Pen, plot: Plot, spots: Spots): void {
  const { palette } = pen
  const seen = inSight(spots)
  paintEdges(pen, plot, spots)
  for (const dimmed of [true, false]) {
    const blocks = seen.filter((block) => dimmed === (plot.matches?.has(block) === false))
    for (const [category, own] of groupedByCategory(blocks, (block) => plot.categories[block])) {
      const stroke = spots.radius > 5 ? palette.paper : undefined
      paintCircles(pen, plot, spots, own, 0, { fill: palette.colourOf(category), stroke, opacity: dimmed ? 0.15 : 1 })
    }
  }
  paintCircles(pen, plot, spots, plot.changed, 2, { stroke: palette.ink, dash: [2, 2] })
  const isCramped = spots.width < SMALL_MULTIPLE && plot.selected.size > 1
  if (!isCramped) paintSelectedEdges(pen, plot, spots)
  paintSeedPath(pen, plot, spots)
  if (plot.seedPath) {
    const { category, steps } = plot.seedPath
    const blocks = steps.map(({ block }) => block)
    paintCircles(pen, plot, spots, blocks, 2, { fill: palette.colourOf(category), stroke: palette.paper, width: 1.5 })
  }
  paintCircles(pen, plot, spots, [...plot.selected], isCramped ? 0 : 2.5, {
    stroke: palette.ink,
    width: isCramped ? 0.5 : 2,
  })
  paintTrail(pen, plot, spots)
}

export function blockNear(plot: Plot, spots: Spots, [x, y]: Point): number | undefined {
  const distance = (block: number): number =>
    Math.hypot(spots.xs[block] - x, spots.ys[block] - y) - radiusOf(plot, spots, block)
  const nearest = least(inSight(spots), distance)
  return nearest !== undefined && distance(nearest) < REACH ? nearest : undefined
}
