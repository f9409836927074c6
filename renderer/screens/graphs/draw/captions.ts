import { area, type Rect } from '../../../../engine/page/rect.ts'
import { grown, intersection, isEmpty } from '../../../frozen-page/boxes.ts'
import { describeBlock } from '../words.ts'
import { radiusOf, type Spots } from './edges.ts'
import { inSight } from './node-link.ts'
import { type Pen, TEXT_SIZE, type TextStyle, textWidth } from './pen.ts'
import type { Plot } from './scene.ts'

const PIXELS_PER_CAPTION = 16_000
const MOST_TRIED = 600
const LETTERS = 22
const HEIGHT = TEXT_SIZE + 2
/** Of the grid that knows where the circles are. */
const CELL = 4

const ALIGNMENTS = { start: 0, center: 0.5, end: 1 }

/** A test of whether a box holds the centre of any of these blocks. */
function occupancy({ xs, ys, width, height }: Spots, blocks: number[]): (box: Rect) => boolean {
  const columns = Math.ceil(width / CELL)
  const cells = new Uint8Array(columns * Math.ceil(height / CELL))
  for (const block of blocks) cells[Math.floor(ys[block] / CELL) * columns + Math.floor(xs[block] / CELL)] = 1
  return ([x, y, across, down]) => {
    for (let row = Math.floor(y / CELL); row * CELL < y + down; row++)
      for (let column = Math.floor(x / CELL); column * CELL < x + across; column++)
        if (cells[row * columns + column]) return true
    return false
  }
}

/** Names the selected blocks and their path, then those found, then the highest ranked, where that hides no other block. */
export function paintCaptions(pen: Pen, plot: Plot, spots: Spots): void {
  const { matches, sizes, blocks, seedPath } = plot
  const selected = new Set([...plot.selected, ...(seedPath?.steps.map(({ block }) => block) ?? [])])
  const seen = inSight(spots)
  const priority = (block: number): number => (selected.has(block) ? 2 : 0) + sizes[block]
  const wanted = seen
    .filter((block) => selected.has(block) || (matches ? matches.has(block) : blocks[block].text.length > 2))
    .sort((a, b) => priority(b) - priority(a))
  const occupied = occupancy(spots, matches ? wanted : seen)
  const most = ((spots.width * spots.height) / PIXELS_PER_CAPTION) * Math.max(0.7, spots.radius / 7)
  const taken: Rect[] = []
  const isFree = (box: Rect): boolean =>
    area(intersection(box, [0, 0, spots.width, spots.height])) > area(box) - 1 &&
    taken.every((other) => isEmpty(intersection(other, box)))

  for (const block of wanted.slice(0, MOST_TRIED)) {
    if (taken.length >= most) break
    const text = describeBlock(blocks[block], LETTERS)
    const width = textWidth(text)
    const gap = radiusOf(plot, spots, block) + (selected.has(block) ? 5 : 3)
    const sides: [across: number, down: number, align: NonNullable<TextStyle['align']>][] = [
      [gap, 0, 'start'],
      [-gap, 0, 'end'],
      [0, -gap - HEIGHT / 2, 'center'],
      [0, gap + HEIGHT / 2, 'center'],
    ]
    const places = sides.map(([across, down, align]) => {
      const [x, y] = [spots.xs[block] + across, spots.ys[block] + down]
      return { x, y, align, box: [x - ALIGNMENTS[align] * width, y - HEIGHT / 2, width, HEIGHT] as Rect }
    })
    const place =
      places.find(({ box }) => !occupied(box) && isFree(box)) ??
      places.find(({ box }) => selected.has(block) && isFree(box))
    if (!place) continue
    taken.push(grown(place.box, 12))
    pen.text(text, place.x, place.y, { align: place.align, halo: true, bold: selected.has(block) })
  }
}
