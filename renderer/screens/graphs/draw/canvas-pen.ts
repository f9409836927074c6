import { type Pen, type PenColours, TEXT_SIZE } from './pen.ts'

export function canvasPen(
  context: CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D,
  palette: PenColours,
): Pen {
  const { fontFamily } = getComputedStyle(document.body)
  return {
    palette,
    shape(trace, { fill, stroke, width = 1, opacity = 1, dash = [] }) {
      context.beginPath()
      trace(context)
      context.globalAlpha = opacity
      if (fill) {
        context.fillStyle = fill
        context.fill()
      }
      if (stroke) {
        context.strokeStyle = stroke
        context.lineWidth = width
        context.setLineDash(dash)
        context.stroke()
      }
      context.globalAlpha = 1
    },
    text(text, x, y, { colour = palette.ink, size = TEXT_SIZE, bold, align = 'start', halo } = {}) {
      context.font = `${bold ? 600 : 400} ${size}px ${fontFamily}`
      context.textAlign = align
      context.textBaseline = 'middle'
      if (halo) {
        context.strokeStyle = palette.paper
        context.lineWidth = 3
        context.lineJoin = 'round'
        context.setLineDash([])
        context.strokeText(text, x, y)
      }
      context.fillStyle = colour
      context.fillText(text, x, y)
    },
    picture(picture, box, smooth) {
      context.imageSmoothingEnabled = smooth || box[2] * context.getTransform().a < picture.width

      context.drawImage(picture, ...box)
    },
    within(box, draw) {
      context.save()
      context.beginPath()
      context.rect(...box)
      context.clip()
      context.translate(box[0], box[1])
      draw()
      context.restore()
    },
  }
}
