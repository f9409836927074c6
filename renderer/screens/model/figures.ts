import { scaleLinear } from 'd3'
import type { Estimate } from '../../../engine/evaluation/estimate.ts'
import { shortened } from '../../../engine/wording.ts'
import type { Figure } from '../graphs/draw/figure.ts'
import { circle, line, type Path, type Pen } from '../graphs/draw/pen.ts'
import { type Axes, HEIGHT, MARGIN, scalesOf, WIDTH } from './chart-frame.tsx'
import { figure, interval } from './wording.ts'

const ROW_HEIGHT = 24

/** With a line beneath that says what the scores rest on. */
function noted(height: number, note: string, paint: (pen: Pen) => void): Figure {
  return {
    width: WIDTH,
    height: height + ROW_HEIGHT,
    paint(pen) {
      paint(pen)
      pen.text(note, 8, height + ROW_HEIGHT / 2, { colour: pen.palette.muted })
    },
  }
}

export function whiskerFigure(rows: [name: string, score: Estimate][], note: string): Figure {
  const x = scaleLinear([0, 1], [330, WIDTH - MARGIN.right])
  const bottom = 8 + rows.length * ROW_HEIGHT
  return noted(bottom + 40, note, (pen) => {
    const { ink, muted, rule } = pen.palette
    for (const tick of x.ticks(5)) {
      pen.shape((path) => line(path, x(tick), 8, x(tick), bottom), { stroke: rule })
      pen.text(figure(tick, 1), x(tick), bottom + 12, { colour: muted, align: 'center' })
    }
    pen.text('Macro F1, with its 95% interval', x(0.5), bottom + 30, { colour: muted, align: 'center' })
    for (const [row, [name, score]] of rows.entries()) {
      const y = 8 + (row + 0.5) * ROW_HEIGHT
      pen.text(shortened(name, 30), 8, y, { size: 12 })
      pen.text(figure(score.value), 215, y, { size: 12, bold: true })
      pen.text(interval(score), 255, y, { colour: muted })
      pen.shape((path) => line(path, x(score.low), y, x(score.high), y), { stroke: ink, width: 4, opacity: 0.3 })
      pen.shape((path) => circle(path, x(score.value), y, 4), { fill: ink })
    }
  })
}

type Course = [pages: number, score: number][]

/** `band` goes round its area. */
export function curveFigure(
  axes: Axes,
  { course, baseline = [], band = [] }: { course: Course; baseline?: Course; band?: Course },
  note: string,
): Figure {
  const { x, y } = scalesOf(axes)
  const through = (points: Course) => (path: Path) => {
    for (const [at, [pages, score]] of points.entries()) path[at ? 'lineTo' : 'moveTo'](x(pages), y(score))
  }
  return noted(HEIGHT + 4, note, (pen) => {
    const { ink, muted, rule } = pen.palette
    pen.text('Macro F1', 8, 8, { colour: muted })
    for (const tick of y.ticks(5)) {
      pen.shape((path) => line(path, MARGIN.left, y(tick), WIDTH - MARGIN.right, y(tick)), { stroke: rule })
      pen.text(figure(tick, 2), MARGIN.left - 10, y(tick), { colour: muted, align: 'end' })
    }
    for (const tick of x.ticks().filter(Number.isInteger))
      pen.text(String(tick), x(tick), HEIGHT - MARGIN.bottom + 14, { colour: muted, align: 'center' })
    pen.text(axes.axis, WIDTH / 2, HEIGHT - 8, { colour: muted, align: 'center' })
    pen.shape(through(band), { fill: ink, opacity: 0.1 })
    pen.shape(through(baseline), { stroke: muted, width: 2, dash: [5, 4] })
    pen.shape(through(course), { stroke: ink, width: 2 })
    for (const [pages, score] of course) pen.shape((path) => circle(path, x(pages), y(score), 3), { fill: ink })
  })
}
