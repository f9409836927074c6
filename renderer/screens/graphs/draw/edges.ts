import { clamp } from '../../../../engine/numbers.ts'
import type { Point } from '../../../frozen-page/boxes.ts'
import { circle, drawEach, groupedByCategory, line, type Path, type Pen } from './pen.ts'
import type { Plot } from './scene.ts'

/** Where the blocks are on the canvas. A block that is not shown has NaN. */
export interface Spots {
  xs: Float32Array
  ys: Float32Array
  width: number
  height: number
  /** Of the largest circle. */
  radius: number
  /** Of a longer edge only the start is drawn, pointing at its target, for whole ones would bury a large graph. */
  longest: number
}

const STUB = 26
/** In pixels of the canvas. A shorter line could not be seen, nor the bend of a shorter curve. */
const SHORTEST_LINE = 4
const SHORTEST_CURVE = 14
/** Edges bend to the left of their way, which parts the two directions and blocks that lie in a row. */
const BEND = 0.16
const MOST_BEND = 70
/** The heaviest share of the lines, then the next, then the rest. All are hairlines, which are quick to draw. */
const SHADES = [
  { upTo: 0.15, opacity: 0.95 },
  { upTo: 0.5, opacity: 0.7 },
  { upTo: 1, opacity: 0.45 },
]

export function radiusOf({ sizes }: Plot, { radius }: Spots, block: number): number {
  return Math.max(0.6, radius * Math.sqrt(0.08 + 0.92 * sizes[block]))
}

function controlOf({ xs, ys }: Spots, from: number, to: number): Point {
  const [dx, dy] = [xs[to] - xs[from], ys[to] - ys[from]]
  const bend = Math.min(BEND, MOST_BEND / Math.hypot(dx, dy))
  return [xs[from] + dx / 2 + dy * bend, ys[from] + dy / 2 - dx * bend]
}

export function traceEdge(path: Path, spots: Spots, from: number, to: number): void {
  if (Number.isNaN(spots.xs[from] + spots.xs[to])) return
  path.moveTo(spots.xs[from], spots.ys[from])
  path.quadraticCurveTo(...controlOf(spots, from, to), spots.xs[to], spots.ys[to])
}

function traceArrow(path: Path, spots: Spots, from: number, to: number, clearance: number): void {
  const [x, y] = controlOf(spots, from, to)
  const angle = Math.atan2(y - spots.ys[to], x - spots.xs[to])
  if (Number.isNaN(angle)) return
  const length = Math.min(7, 1 + spots.radius * 0.6)
  const at = (distance: number, turn: number): Point => [
    spots.xs[to] + clearance * Math.cos(angle) + distance * Math.cos(angle + turn),
    spots.ys[to] + clearance * Math.sin(angle) + distance * Math.sin(angle + turn),
  ]
  path.moveTo(...at(0, 0))
  path.lineTo(...at(length, 0.4))
  path.lineTo(...at(length, -0.4))
  path.closePath()
}

function mayBeSeen({ xs, ys, width, height }: Spots, from: number, to: number): boolean {
  return (
    Math.max(xs[from], xs[to]) > 0 &&
    Math.min(xs[from], xs[to]) < width &&
    Math.max(ys[from], ys[to]) > 0 &&
    Math.min(ys[from], ys[to]) < height
  )
}

function lengthOf({ xs, ys }: Spots, from: number, to: number): number {
  return Math.sqrt((xs[to] - xs[from]) ** 2 + (ys[to] - ys[from]) ** 2)
}

function traceLine(path: Path, spots: Spots, from: number, to: number): void {
  const { xs, ys, longest } = spots
  const length = lengthOf(spots, from, to)
  const share = length > longest ? Math.min(STUB, longest / 6) / length : 1
  if (share === 1 && length > SHORTEST_CURVE) traceEdge(path, spots, from, to)
  else line(path, xs[from], ys[from], xs[from] + (xs[to] - xs[from]) * share, ys[from] + (ys[to] - ys[from]) * share)
}

/** Each edge has the colour of its source's category, and its shade tells its weight. */
export function paintEdges(pen: Pen, plot: Plot, spots: Spots): void {
  if (!plot.lines) return
  const { sources, targets } = plot.lines
  const batches = SHADES.map((): number[] => [])
  const whole: number[] = []
  let count = 0
  for (let edge = 0, shade = 0; edge < sources.length; edge++) {
    if (edge > SHADES[shade].upTo * sources.length) shade++
    const from = sources[edge]
    const length = lengthOf(spots, from, targets[edge])
    if (!(length > SHORTEST_LINE && mayBeSeen(spots, from, length > spots.longest ? from : targets[edge]))) continue
    batches[shade].push(edge)
    if (length <= spots.longest) whole.push(edge)
    count++
  }
  const crowding = clamp(Math.sqrt((spots.width * spots.height) / 500 / count), 0.25, 1)
  const fade = crowding * (plot.matches || plot.trail.length ? 0.35 : plot.selected.size ? 0.7 : 1)
  for (const [shade, { opacity }] of SHADES.entries())
    for (const [category, edges] of groupedByCategory(batches[shade], (edge) => plot.categories[sources[edge]]))
      drawEach(pen, edges, (path, edge) => traceLine(path, spots, sources[edge], targets[edge]), {
        stroke: pen.palette.colourOf(category),
        opacity: opacity * fade,
      })
  if (plot.travel > 0) paintMass(pen, plot, spots, whole)
}

/** A grain on its way along each edge, as large as its sender. */
function paintMass(pen: Pen, { lines, sizes, travel: t }: Plot, spots: Spots, edges: number[]): void {
  if (!lines) return
  const grain = (path: Path, edge: number): void => {
    const [from, to] = [lines.sources[edge], lines.targets[edge]]
    const control = controlOf(spots, from, to)
    const [x, y] = [spots.xs, spots.ys].map(
      (at, axis) => (1 - t) ** 2 * at[from] + 2 * t * (1 - t) * control[axis] + t * t * at[to],
    )
    circle(path, x, y, (spots.radius / 10) * (0.7 + 1.5 * sizes[from]))
  }
  drawEach(pen, edges, grain, { fill: pen.palette.ink, opacity: 0.55 })
}

/** The edges of the selected blocks, whole and with their direction: those out in full, those in dashed. */
export function paintSelectedEdges(pen: Pen, plot: Plot, spots: Spots): void {
  if (!plot.lines || plot.selected.size === 0 || plot.trail.length) return
  const { sources, targets } = plot.lines
  const { ink } = pen.palette
  for (const ends of [targets, sources]) {
    const edges = [...ends.keys()].filter((edge) => plot.selected.has(ends[edge]))
    const opacity = clamp(3 / Math.sqrt(edges.length), 0.15, 0.85)
    const dash = ends === targets && edges.length < 50 ? [3, 2] : undefined
    const arrow = (path: Path, edge: number): void =>
      traceArrow(path, spots, sources[edge], targets[edge], radiusOf(plot, spots, targets[edge]) + 1)
    drawEach(pen, edges, (path, edge) => traceEdge(path, spots, sources[edge], targets[edge]), {
      stroke: ink,
      opacity,
      dash,
    })
    drawEach(pen, edges, arrow, { fill: ink, opacity })
  }
}

/** The path from a label, whole and whatever the filter, in the label's colour. */
export function paintSeedPath(pen: Pen, plot: Plot, spots: Spots): void {
  if (!plot.seedPath) return
  const { category, steps } = plot.seedPath
  const { paper, colourOf } = pen.palette
  const colour = colourOf(category)
  const edges = steps.slice(1).map(({ block }, at) => [steps[at].block, block])
  const curve = (path: Path, [from, to]: number[]): void => traceEdge(path, spots, from, to)
  const arrow = (path: Path, [from, to]: number[]): void =>
    traceArrow(path, spots, from, to, radiusOf(plot, spots, to) + 5)
  drawEach(pen, edges, curve, { stroke: paper, width: 6 })
  drawEach(pen, edges, curve, { stroke: colour, width: 3 })
  drawEach(pen, edges, arrow, { fill: colour, stroke: colour, width: 3 })
}
