import { clamp } from '../../engine/numbers.ts'
import type { Rect } from '../../engine/page/rect.ts'
import { tokenColour, useTheme } from '../theme/theme.ts'
import { grown, isEmpty, scaled } from './boxes.ts'

/** How a block is painted; neighbours that look alike share an outline. Colours are CSS colours or tokens such as `--accent`. */
export interface Mark {
  colour: string
  /** The opacity of the wash over the block. */
  fill: number
  /** `firm` is thick, `hatched` is dashed and striped, `faint` is a hairline, `crossed` is struck out. */
  line: 'firm' | 'hatched' | 'faint' | 'crossed' | 'none'
  /** A character or two in the corner, where there is room. */
  tag?: string
  /** Stands for the tag where there is more room. */
  name?: string
  /** The number of the doubtful part that it is in. */
  doubt?: number
}

export interface Stroke {
  colour: string
  dashed?: boolean
  /** The opacity of a wash within it. */
  fill?: number
  caption?: string
}

/** Keeps lines off the letters. */
const PADDING = 3
const DOUBT_COLOUR = '#6b4200'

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

  /** Where the line around a box of the frame runs on the canvas. */
  boxAround(rect: Rect): Rect {
    return grown(scaled(rect, this.scale), PADDING * Math.min(1, this.scale))
  }

  clear(rect: Rect): void {
    this.context.clearRect(...scaled(rect, this.scale))
  }

  /** The line has a white edge, so that it shows on a background of its own colour. */
  mark(rect: Rect, { colour, fill, line }: Mark): void {
    const box = this.boxAround(rect)
    this.wash(box, colour, fill)
    if (line === 'none') return
    if (line === 'hatched') this.hatch(box, colour)
    if (line === 'crossed') this.cross(box, colour)
    const thickness = line === 'firm' ? 2 : 1
    this.stroke(box, '#fffb', thickness + 2, [])
    this.stroke(box, colour, thickness, line === 'hatched' ? [4, 2] : [])
  }

  /** One of the blocks within an outline. */
  member(rect: Rect, { colour }: Mark): void {
    this.context.globalAlpha = 0.55
    this.stroke(scaled(rect, this.scale), colour, 1, [])
    this.context.globalAlpha = 1
  }

  doubt(rect: Rect): void {
    const box = scaled(rect, this.scale)
    this.stroke(box, '#fff9', 1, [])
    this.stroke(box, DOUBT_COLOUR, 1, [1, 3])
  }

  /** Only a label's is solid, so that it is told from a prediction at a glance. */
  tag(place: Rect, { colour, line }: Mark, text: string): void {
    const isLabel = line === 'firm' || line === 'crossed'
    this.plate(place, isLabel ? colour : '#fff', text)
    this.stroke(place, isLabel ? '#fffb' : colour, 1, line === 'hatched' ? [4, 2] : [])
  }

  /** With a white edge, so that it shows on any page. */
  outline(rect: Rect, { colour, dashed, fill, caption }: Stroke): void {
    if (isEmpty(rect)) return
    const { context } = this
    const box = grown(scaled(rect, this.scale), PADDING + 1)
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
    for (let along = 4; along < width + height; along += 10) {
      context.moveTo(x + Math.min(along, width), y + Math.max(0, along - width))
      context.lineTo(x + Math.max(0, along - height), y + Math.min(along, height))
    }
    context.globalAlpha = 0.3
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
