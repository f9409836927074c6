import type { SeedPath } from '../../../../engine/graph/graph.ts'
import type { GraphName } from '../../../../engine/inspect/inspection.ts'
import { figures, titleOf } from '../words.ts'
import type { Figure } from './figure.ts'
import { circle, textWidth } from './pen.ts'

const CAPTION_HEIGHT = 26
const ROW_HEIGHT = 18
const MARGIN = 10
const LEAST_FIGURE_WIDTH = 660

/** A circle and what it means. It has the colour of a graph, or else is grey. */
export interface LegendEntry {
  text: string
  radius: number
  name?: GraphName
  opacity?: number
  /** A thick line as long as the circle would be wide. */
  line?: boolean
}

export const colourEntries = (names: readonly GraphName[]): LegendEntry[] =>
  names.map((name) => ({ text: titleOf(name), radius: 4, name }))

export const pathEntries = (path?: SeedPath): LegendEntry[] =>
  path && path.steps.length > 1 ? [{ text: 'path from a label', radius: 8, name: path.category, line: true }] : []

/**
 * `ranks` are those of the smallest and the largest mark; small multiples have no one scale. In a matrix, `weights` are
 * those of the faintest and the fullest cell.
 */
export function scaleEntries(ranks?: [number, number], weights?: [number, number]): LegendEntry[] {
  const sizes = [
    { text: ranks ? `rank ${figures(ranks[0])}` : 'low rank', radius: 1.8 },
    { text: ranks ? `rank ≥ ${figures(ranks[1])}` : 'high rank', radius: 7 },
  ]
  if (!weights) return sizes
  return [
    ...sizes,
    { text: `weight ${figures(weights[0])}`, radius: 5, opacity: 0.2 },
    { text: `weight ≥ ${figures(weights[1])}`, radius: 5 },
  ]
}

function inRows(entries: LegendEntry[], width: number): (LegendEntry & { x: number; row: number })[] {
  let [next, row] = [MARGIN, 0]
  return entries.map((entry) => {
    const room = 2 * entry.radius + textWidth(entry.text) + 14
    if (next > MARGIN && next + room > width) [next, row] = [MARGIN, row + 1]
    next += room
    return { ...entry, x: next - room, row }
  })
}

/** A view with a line above that says what it is, and its legend below. */
export function captioned(view: Figure, caption: string, legend: LegendEntry[]): Figure {
  const width = Math.max(view.width, LEAST_FIGURE_WIDTH)
  const entries = inRows(legend, width)
  const middleOf = (row: number): number => CAPTION_HEIGHT + view.height + 4 + (row + 0.5) * ROW_HEIGHT
  return {
    width,
    height: middleOf(entries[entries.length - 1].row) + ROW_HEIGHT / 2 + 4,
    paint(pen) {
      const { muted, colourOf } = pen.palette
      pen.text(caption, MARGIN, CAPTION_HEIGHT / 2, { size: 12 })
      pen.within([(width - view.width) / 2, CAPTION_HEIGHT, view.width, view.height], () =>
        view.paint(pen, view.width, view.height),
      )
      for (const { text, radius, name, opacity, line, x, row } of entries) {
        pen.shape(
          (path) =>
            line ? path.rect(x, middleOf(row) - 1.5, 2 * radius, 3) : circle(path, x + radius, middleOf(row), radius),
          {
            fill: name ? colourOf(name) : muted,
            opacity,
          },
        )
        pen.text(text, x + 2 * radius + 4, middleOf(row), { colour: muted })
      }
    },
  }
}
