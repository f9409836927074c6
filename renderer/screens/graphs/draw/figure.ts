import { pathRound } from 'd3'
import { escapeXml } from '../../../../engine/xml.ts'
import { canvasPen } from './canvas-pen.ts'
import { lightPalette, type Painting, type Pen, TEXT_SIZE } from './pen.ts'

export interface Figure {
  width: number
  height: number
  paint: Painting
}

/** Over 300 dots an inch at the width of a printed page. */
const PNG_WIDTH = 2400

function attributes(values: Record<string, string | number | undefined>): string {
  return Object.entries(values)
    .map(([name, value]) => (value === undefined ? '' : ` ${name}="${escapeXml(String(value))}"`))
    .join('')
}

function dataAddress(picture: ImageBitmap): string {
  const canvas = Object.assign(document.createElement('canvas'), { width: picture.width, height: picture.height })
  canvas.getContext('2d')?.drawImage(picture, 0, 0)
  return canvas.toDataURL()
}

function svgPen(elements: string[]): Pen {
  const palette = lightPalette()
  return {
    palette,
    shape(trace, { fill = 'none', stroke, width, opacity, dash }) {
      const path = pathRound(2)
      trace(path)
      const style = { fill, stroke, 'stroke-width': width, opacity, 'stroke-dasharray': dash?.join(' ') }
      if (String(path)) elements.push(`<path${attributes({ d: String(path), ...style })}/>`)
    },
    text(text, x, y, { colour = palette.ink, size = TEXT_SIZE, bold, align, halo } = {}) {
      // Not every program that takes SVG knows dominant-baseline or paint-order.
      const place = {
        x: x.toFixed(1),
        y: (y + 0.35 * size).toFixed(1),
        'text-anchor': align === 'center' ? 'middle' : align,
      }
      const start = `<text${attributes({ ...place, 'font-size': size, 'font-weight': bold ? 'bold' : undefined })}`
      const rim = { fill: 'none', stroke: palette.paper, 'stroke-width': 3, 'stroke-linejoin': 'round' }
      for (const paint of halo ? [rim, { fill: colour }] : [{ fill: colour }])
        elements.push(`${start}${attributes(paint)}>${escapeXml(text)}</text>`)
    },
    picture(picture, [x, y, width, height], smooth) {
      const sharp = smooth ? {} : { 'image-rendering': 'optimizeSpeed', style: 'image-rendering:pixelated' }
      elements.push(`<image${attributes({ x, y, width, height, ...sharp, 'xlink:href': dataAddress(picture) })}/>`)
    },
    within([x, y, width, height], draw) {
      elements.push(`<svg${attributes({ x, y, width, height })}>`)
      draw()
      elements.push('</svg>')
    },
  }
}

function paintOnPaper(pen: Pen, { width, height, paint }: Figure): void {
  pen.shape((path) => path.rect(0, 0, width, height), { fill: pen.palette.paper })
  paint(pen, width, height)
}

export function figureAsSvg(figure: Figure): string {
  const { width, height } = figure
  const root = {
    xmlns: 'http://www.w3.org/2000/svg',
    'xmlns:xlink': 'http://www.w3.org/1999/xlink',
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    'font-family': 'Inter, Helvetica, Arial, sans-serif',
  }
  const elements = [`<svg${attributes(root)}>`]
  paintOnPaper(svgPen(elements), figure)
  return `${elements.join('\n')}\n</svg>\n`
}

export function figureAsPng(figure: Figure): Promise<Blob> {
  const scale = PNG_WIDTH / figure.width
  const canvas = new OffscreenCanvas(PNG_WIDTH, Math.round(figure.height * scale))
  const context = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D
  context.scale(scale, scale)
  paintOnPaper(canvasPen(context, lightPalette()), figure)
  return canvas.convertToBlob()
}
