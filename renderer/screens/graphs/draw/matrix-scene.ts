import type { Rect } from '../../../../engine/page/rect.ts'
import { describeBlock } from '../words.ts'
import type { MatrixPicture } from '../work/matrix-picture.ts'
import { circle, drawEach, groupedByCategory, line, type Path, type Pen } from './pen.ts'
import type { Frame, Plot, Scene } from './scene.ts'

const MARGIN = 8
const LEAST_CAPTIONED_ROW = 10

/** Where the matrix lies. Its margins stay in sight and hold a bar for each block's rank. */
interface Grid {
  bar: number
  /** Where the margins end and the cells begin to show. */
  left: number
  top: number
  /** The corner of the first cell, which zooming moves. */
  x: number
  y: number
  cell: number
}

function gridOf(size: number, { width, height, zoom }: Frame): Grid {
  const bar = Math.min(30, Math.round(Math.min(width, height) / 14))
  const side = Math.min(width, height) - bar - 2 * MARGIN
  const [x, y] = [width, height].map((room) => (room - side + bar) / 2)
  const edge = (at: number): number => Math.max(bar + 2, at)
  const [zoomedX, zoomedY] = zoom.apply([x, y])
  return { bar, left: edge(zoomedX), top: edge(zoomedY), x: zoomedX, y: zoomedY, cell: (zoom.k * side) / size }
}

/** A row for each source and a column for each target. */
export function matrixScene(plot: Plot, { blocks, picture, cells }: MatrixPicture): Scene {
  const size = blocks.length
  const places = new Int32Array(size)
  for (const [place, block] of blocks.entries()) places[block] = place

  function paintBars(pen: Pen, { bar, left, top, x, y, cell }: Grid, { width, height }: Frame): void {
    const trace = (path: Path, block: number): void => {
      const length = 3 + (bar - 4) * plot.sizes[block]
      const [across, down] = [x + places[block] * cell, y + places[block] * cell]
      const thickness = cell > 5 ? cell - 1 : cell
      if (across > left - 0.01 && across < width) path.rect(across, top - 2 - length, thickness, length)
      if (down > top - 0.01 && down < height) path.rect(left - 2 - length, down, length, thickness)
    }
    for (const [category, members] of groupedByCategory(blocks, (block) => plot.categories[block]))
      for (const dimmed of [true, false]) {
        const own = members.filter((block) => dimmed === (plot.matches?.has(block) === false))
        drawEach(pen, own, trace, { fill: pen.palette.colourOf(category), opacity: dimmed ? 0.15 : 1 })
      }
  }

  function paintMarks(pen: Pen, { x, y, cell }: Grid): void {
    const { ink, paper, rule } = pen.palette
    const side = size * cell
    const thickness = Math.max(1, cell)
    pen.shape((path) => path.rect(x, y, side, side), { stroke: rule })
    const cross = (path: Path): void => {
      for (const block of plot.selected) {
        path.rect(x, y + places[block] * cell, side, thickness)
        path.rect(x + places[block] * cell, y, thickness, side)
      }
    }
    pen.shape(cross, cell > 3 ? { stroke: ink, opacity: 0.8 } : { fill: ink, opacity: 0.7 })
    const centre = (from: number, to: number): [number, number] => [
      x + (places[to] + 0.5) * cell,
      y + (places[from] + 0.5) * cell,
    ]
    const onDiagonal =
      (marked: Iterable<number>) =>
      (path: Path): void => {
        for (const block of marked) circle(path, ...centre(block, block), Math.max(2.5, cell / 3))
      }
    pen.shape(onDiagonal(plot.matches ?? []), { fill: ink })
    pen.shape(onDiagonal(plot.changed), { stroke: ink, dash: [2, 2] })
    // A step goes from the diagonal along its row to the edge's cell, and down that column to the diagonal again.
    plot.trail.forEach(({ block }, step) => {
      const from = plot.trail[step - 1]?.block ?? block
      const trace = (path: Path): void => {
        line(path, ...centre(from, from), ...centre(from, block))
        path.lineTo(...centre(block, block))
      }
      pen.shape(trace, { stroke: ink, width: 1.5, opacity: (step + 1) / plot.trail.length })
    })
    pen.shape(onDiagonal(plot.trail.slice(-1).map(({ block }) => block)), { fill: ink, stroke: paper })
  }

  return {
    paint(pen, frame) {
      const grid = gridOf(size, frame)
      const { left, top, cell } = grid
      const sight: Rect = [left, top, Math.max(0, frame.width - left), Math.max(0, frame.height - top)]
      pen.within(sight, () => {
        const [x, y] = [grid.x - left, grid.y - top]
        pen.picture(picture, [x, y, size * cell, size * cell])
        paintMarks(pen, { ...grid, x, y })
        if (cell < LEAST_CAPTIONED_ROW) return
        blocks.forEach((block, place) => {
          const middle = y + (place + 0.5) * cell
          if (middle > 0 && middle < sight[3])
            pen.text(describeBlock(plot.blocks[block], 24), 3, middle, {
              size: 10,
              halo: true,
              bold: plot.selected.has(block),
            })
        })
      })
      paintBars(pen, grid, frame)
    },
    placeOf(block, frame) {
      const { x, y, cell } = gridOf(size, frame)
      return [x + (places[block] + 0.5) * cell, y + (places[block] + 0.5) * cell]
    },
    hit([across, down], frame) {
      const { bar, left, top, x, y, cell } = gridOf(size, frame)
      if (across < left - bar || down < top - bar) return undefined
      const [column, row] = [Math.floor((across - x) / cell), Math.floor((down - y) / cell)]
      const block = blocks[down < top ? column : row]
      if (block === undefined || column >= size) return undefined
      if (down < top || across < left) return { block }
      const pixel = (place: number): number => Math.floor((place * picture.width) / size)
      return { block, edge: { target: blocks[column], weight: cells[pixel(row) * picture.width + pixel(column)] } }
    },
  }
}
