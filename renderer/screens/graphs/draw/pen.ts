import { groups, hcl } from 'd3'
import { BASE, type GraphName } from '../../../../engine/inspect/inspection.ts'
import type { Rect } from '../../../../engine/page/rect.ts'
import { remembered } from '../../../../engine/remembered.ts'
import { type Category, NONE } from '../../../../engine/scheme/categories.ts'
import { lookOf, type Scheme } from '../../../../engine/scheme/scheme.ts'
import { currentScheme } from '../../../store/scheme.ts'
import { tokenColour } from '../../../theme/theme.ts'

export type Path = Pick<CanvasPath, 'moveTo' | 'lineTo' | 'quadraticCurveTo' | 'arc' | 'rect' | 'closePath'>

export interface ShapeStyle {
  fill?: string
  stroke?: string
  width?: number
  opacity?: number
  dash?: number[]
}

export interface TextStyle {
  colour?: string
  size?: number
  bold?: boolean
  align?: 'start' | 'center' | 'end'
  /** A rim of the paper's colour, to read it over lines. */
  halo?: boolean
}

export interface PenColours {
  colourOf(name: GraphName): string
  paper: string
  ink: string
  muted: string
  rule: string
}

/** Everything is drawn through this, so that the screen, PNG and SVG cannot differ. */
export interface Pen {
  palette: PenColours
  shape(trace: (path: Path) => void, style: ShapeStyle): void
  /** `y` is the middle of the line. */
  text(text: string, x: number, y: number, style?: TextStyle): void
  /** With square pixels, however far it is enlarged, unless it is to be `smooth`. */
  picture(picture: ImageBitmap, box: Rect, smooth?: boolean): void
  /** Draws with the box's corner as the origin, and nothing outside the box. */
  within(box: Rect, draw: () => void): void
}

/** Something that can be drawn at any size. */
export type Painting = (pen: Pen, width: number, height: number) => void

export const TEXT_SIZE = 11

/** Near enough for keeping captions apart, and the same on every machine. */
export function textWidth(text: string, size = TEXT_SIZE): number {
  return size * (0.55 * text.length + 0.45 * (text.match(/[\u2e80-\uffef]/g)?.length ?? 0))
}

/** For print and for drawing over pages, whatever the theme. */
export function lightPalette(scheme = currentScheme()): PenColours {
  const colourOf = (name: GraphName): string => (name === BASE ? '#5a6272' : lookOf(scheme, name).colour)
  return { colourOf, paper: '#ffffff', ink: '#1c2029', muted: '#5a6272', rule: '#e0e3e9' }
}

/** In CIELAB. A hairline of a deeper colour would be lost on a dark ground. */
const LEAST_LIGHTNESS_ON_DARK = 58

export function themePalette(scheme: Scheme, dark: boolean): PenColours {
  const [paper, ink, muted, rule] = (['--surface', '--text', '--text-muted', '--border'] as const).map(tokenColour)
  const { colourOf } = lightPalette(scheme)
  const lightened = remembered((name: GraphName) => {
    const { h, c, l } = hcl(colourOf(name))
    return String(hcl(h, c, Math.max(l, LEAST_LIGHTNESS_ON_DARK)))
  })
  return { colourOf: dark ? lightened : colourOf, paper, ink, muted, rule }
}

/** In groups by category, those without one first, so that they hide none of the others. */
export function groupedByCategory<Item>(items: Item[], categoryOf: (item: Item) => Category): [Category, Item[]][] {
  return groups(items, categoryOf).sort(([a], [b]) => Number(b === NONE) - Number(a === NONE))
}

/** One path of many parts is filled far more slowly than many paths of a few. */
const PARTS_PER_PATH = 24

/** Draws many things in one style. */
export function drawEach<Item>(
  pen: Pen,
  items: readonly Item[],
  trace: (path: Path, item: Item) => void,
  style: ShapeStyle,
): void {
  const step = style.fill ? PARTS_PER_PATH : items.length
  for (let first = 0; first < items.length; first += step)
    pen.shape((path) => {
      for (const item of items.slice(first, first + step)) trace(path, item)
    }, style)
}

export function circle(path: Path, x: number, y: number, radius: number): void {
  // At this size a square of the same area looks the same, and takes a fraction of the time.
  if (radius < 1.6) {
    path.rect(x - 0.89 * radius, y - 0.89 * radius, 1.77 * radius, 1.77 * radius)
    return
  }
  path.moveTo(x + radius, y)
  path.arc(x, y, radius, 0, 2 * Math.PI)
}

export function line(path: Path, x1: number, y1: number, x2: number, y2: number): void {
  path.moveTo(x1, y1)
  path.lineTo(x2, y2)
}
