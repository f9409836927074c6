import { clamp } from '../../engine/numbers.ts'
import type { Rect } from '../../engine/page/rect.ts'
import { tokenColour, useTheme } from '../theme/theme.ts'
import { grown, isEmpty, scaled } from './boxes.ts'
import { Room } from './room.ts'
import type { Level } from './view.ts'

/** How a block is painted. Colours are CSS colours or tokens such as `--accent`. */
export interface Mark {
  colour: string
  /** The opacity of the wash over the block. */
  fill: number
  /** `firm` is thick, `hatched` is dashed and striped, `faint` is a hairline, `crossed` is struck out. */
  line: 'firm' | 'hatched' | 'faint' | 'crossed' | 'none'
  /** A character or two in the corner, where there is room. */
  tag?: string
}

export interface Stroke {
  colour: string
  dashed?: boolean
  /** The opacity of a wash within it. */
  fill?: number
  caption?: string
}

/** Keeps lines off the letters. */
const PADDING = 1.5
const TAG_SIZE = 12

/** Reading a token costs a pass over the window's styles. */
const colours = new Map<string, string>()
useTheme.subscribe(() => colours.clear())

/** Draws over the frame, in the pixels of the screen, so that lines are as thick at any zoom. */
export class Painter {
  readonly context: CanvasRenderingContext2D

  /** Clears the canvas, and gives it a pixel for each of the screen's. */
  constructor(
    canvas: HTMLCanvasElement,
    readonly scale: number,
  ) {
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio))
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height })
    this.context = canvas.getContext('2d') as CanvasRenderingContext2D
    this.context.reset()
    this.context.scale(devicePixelRatio, devicePixelRatio)
    this.context.font = `600 10px ${getComputedStyle(canvas).fontFamily}`
    this.context.textBaseline = 'middle'
  }

  /** A canvas does not know CSS variables. */
  colour(css: string): string {
    let colour = colours.get(css)
    if (colour === undefined) {
      colour = css.startsWith('--') ? tokenColour(css as `--${string}`) : css
      colours.set(css, colour)
    }
    return colour
  }

  marks(levels: Level[], markOf: (block: number) => Mark | undefined): void {
    for (const { covers, blocks } of levels) {
      for (const cover of covers) this.context.clearRect(...scaled(cover, this.scale))
      const boxes = blocks.map(({ rect }) => scaled(rect, this.scale))
      const marks = blocks.map(({ block }) => markOf(block))
      for (const [index, mark] of marks.entries()) if (mark) this.mark(grown(boxes[index], PADDING), mark)
      if (marks.some((mark) => mark?.tag)) this.tags(boxes, marks)
    }
  }

  /** With a white edge, so that it shows on any page. */
  outline(rect: Rect, { colour, dashed, fill, caption }: Stroke): void {
    if (isEmpty(rect)) return
    const { context } = this
    const box = grown(scaled(rect, this.scale), PADDING + 2)
    if (fill) this.wash(box, colour, fill)
    this.stroke(box, '#fff', dashed ? 2.5 : 4, [])
    this.stroke(box, colour, dashed ? 1 : 2, dashed ? [4, 3] : [])
    if (!caption) return
    const width = context.measureText(caption).width + 10
    const x = clamp(box[0] - 1, 0, context.canvas.clientWidth - width)
    const below = box[1] + box[3]
    const y = box[1] >= 16 ? box[1] - 16 : below + 16 <= context.canvas.clientHeight ? below : 0
    this.plate([x, y, width, 16], colour, caption)
  }

  private mark(box: Rect, { colour, fill, line }: Mark): void {
    this.wash(box, colour, fill)
    if (line === 'hatched') this.hatch(box, colour)
    if (line === 'crossed') this.cross(box, colour)
    if (line !== 'none') this.stroke(box, colour, line === 'firm' ? 2 : 1, line === 'hatched' ? [4, 2] : [])
  }

  /** Beside or above a corner of the box, wherever that hides no block and no other tag. */
  private tags(boxes: Rect[], marks: (Mark | undefined)[]): void {
    const room = new Room(this.context.canvas.clientWidth, this.context.canvas.clientHeight)
    for (const box of boxes) room.take(box)
    for (const [index, mark] of marks.entries()) {
      if (!mark?.tag) continue
      const [x, y, width] = grown(boxes[index], PADDING)
      const corners = [
        [x - TAG_SIZE, y],
        [x, y - TAG_SIZE],
        [x + width, y],
      ]
      const place = corners
        .map(([left, top]): Rect => [Math.round(left), Math.round(top), TAG_SIZE, TAG_SIZE])
        .find((each) => room.isFree(grown(each, -2)))
      if (!place) continue
      room.take(place)
      // Only a label has a solid tag, so that it is told from a doubt at a glance.
      const isLabel = mark.line === 'firm' || mark.line === 'crossed'
      this.plate(place, isLabel ? mark.colour : '#fff', mark.tag)
      if (!isLabel) this.stroke(place, mark.colour, 1, [])
    }
  }

  private wash(box: Rect, colour: string, opacity: number): void {
    this.context.globalAlpha = opacity
    this.context.fillStyle = this.colour(colour)
    this.context.fillRect(...box)
    this.context.globalAlpha = 1
  }

  private stroke([x, y, width, height]: Rect, colour: string, thickness: number, dashes: number[]): void {
    const snap = (value: number): number => Math.round(value) + (thickness % 2) / 2
    this.context.strokeStyle = this.colour(colour)
    this.context.lineWidth = thickness
    this.context.setLineDash(dashes)
    this.context.strokeRect(snap(x), snap(y), Math.round(width), Math.round(height))
  }

  private hatch([x, y, width, height]: Rect, colour: string): void {
    const { context } = this
    context.beginPath()
    for (let along = 4; along < width + height; along += 8) {
      context.moveTo(x + Math.min(along, width), y + Math.max(0, along - width))
      context.lineTo(x + Math.max(0, along - height), y + Math.min(along, height))
    }
    context.globalAlpha = 0.4
    context.strokeStyle = this.colour(colour)
    context.lineWidth = 1
    context.setLineDash([])
    context.stroke()
    context.globalAlpha = 1
  }

  private cross([x, y, width, height]: Rect, colour: string): void {
    const { context } = this
    context.strokeStyle = this.colour(colour)
    context.lineWidth = 1
    context.setLineDash([])
    context.stroke(new Path2D(`M${x} ${y}l${width} ${height}m0 ${-height}l${-width} ${height}`))
  }

  private plate(box: Rect, colour: string, text: string): void {
    const { context } = this
    this.wash(box, colour, 1)
    // The canvas reads any colour back as #rrggbb.
    const [red, green, blue] = [1, 3, 5].map((at) => Number.parseInt(String(context.fillStyle).slice(at, at + 2), 16))
    context.fillStyle = 0.3 * red + 0.59 * green + 0.11 * blue > 140 ? '#000' : '#fff'
    context.textAlign = 'center'
    context.fillText(text, box[0] + box[2] / 2, box[1] + box[3] / 2 + 0.5)
  }
}
