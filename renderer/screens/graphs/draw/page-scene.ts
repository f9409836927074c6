import { clamp } from '../../../../engine/numbers.ts'
import { VIEWPORT } from '../../../../engine/page/page.ts'
import type { Rect } from '../../../../engine/page/rect.ts'
import { containsPoint, intersection, isEmpty, moved, scaled } from '../../../frozen-page/boxes.ts'
import { describeBlock } from '../words.ts'
import type { Spots } from './edges.ts'
import { blockNear, paintNodeLink } from './node-link.ts'
import { drawEach, groupedByCategory, type Pen, textWidth } from './pen.ts'
import type { Frame, Plot, Scene } from './scene.ts'

/** In page pixels. */
const LONGEST_EDGE = 420
const LETTER_SIZE = 13
const SMALLEST_LETTER = 5

export type Boxes = (Rect | undefined)[]

/** A circle in the middle of each box. The boxes are in pixels of the canvas, `scale` of them to one of the page. */
export function spotsOnPage(boxes: Boxes, scale: number, width: number, height: number): Spots {
  return {
    xs: Float32Array.from(boxes, (box) => (box ? box[0] + box[2] / 2 : Number.NaN)),
    ys: Float32Array.from(boxes, (box) => (box ? box[1] + box[3] / 2 : Number.NaN)),
    width,
    height,
    radius: clamp(13 * scale ** 0.75, 3, 11),
    longest: LONGEST_EDGE * scale,
  }
}

function paintOutlines(pen: Pen, plot: Plot, boxes: Boxes, scale: number, sight: Rect): void {
  const seen = boxes.flatMap((box, block) => (box && !isEmpty(intersection(box, sight)) ? [{ box, block }] : []))
  for (const [category, own] of groupedByCategory(seen, ({ block }) => plot.categories[block]))
    drawEach(pen, own, (path, { box }) => path.rect(...box), { fill: pen.palette.colourOf(category), opacity: 0.12 })
  const size = LETTER_SIZE * scale
  if (size < SMALLEST_LETTER) return
  for (const { box, block } of seen) {
    const { text } = plot.blocks[block]
    const letters = Math.floor((box[2] * text.length) / textWidth(text, size))
    if (letters > 2)
      pen.text(describeBlock(plot.blocks[block], letters), box[0] + 1, box[1] + Math.min(box[3] / 2, size), {
        size,
        colour: pen.palette.muted,
      })
  }
}

/** The graph on an outline of the page, where the page itself cannot be had: in small multiples and in figures. */
export function pageScene(plot: Plot, pageBoxes: Boxes, pageWidth = VIEWPORT.width): Scene {
  const layOut = ({ width, height, zoom }: Frame): { boxes: Boxes; scale: number; spots: Spots } => {
    const scale = (zoom.k * width) / pageWidth
    const boxes = pageBoxes.map((box) => box && moved(scaled(box, scale), [zoom.x, zoom.y]))
    return { boxes, scale, spots: spotsOnPage(boxes, scale, width, height) }
  }
  return {
    paint(pen, frame) {
      const { boxes, scale, spots } = layOut(frame)
      paintOutlines(pen, plot, boxes, scale, [0, 0, frame.width, frame.height])
      paintNodeLink(pen, plot, spots)
    },
    placeOf(block, frame) {
      const { xs, ys } = layOut(frame).spots
      return [xs[block], ys[block]]
    },
    hit(point, frame) {
      const { boxes, spots } = layOut(frame)
      const block = blockNear(plot, spots, point) ?? boxes.findLastIndex((box) => box && containsPoint(box, point))
      return block < 0 ? undefined : { block }
    },
  }
}
