import { extent, format, type ScaleContinuousNumeric, scaleLinear, scaleLog } from 'd3'
import { BASE, type GraphName, ranksAt } from '../../../../engine/inspect/inspection.ts'
import { categoryLetter } from '../../../ui/category.tsx'
import { changesOf } from '../rounds.ts'
import { figures } from '../words.ts'
import type { Analysis } from '../work/analysis.ts'
import { circle, line, type Painting, textWidth } from './pen.ts'

const MARGIN = { left: 46, right: 32, top: 8, bottom: 30 }
const LETTER_HEIGHT = 10

interface Chart {
  series: { name: GraphName; points: [round: number, value: number][] }[]
  y: ScaleContinuousNumeric<number, number>
  ticks: number[]
  tickText(value: number): string
  threshold?: number
}

/** Lines over the rounds. Each ends in its graph's letter while there is room, so that nothing rests on colour alone. */
function chart({ series, y, ticks, tickText, threshold }: Chart, rounds: number, cursor: number | undefined): Painting {
  return (pen, width, height) => {
    const { ink, muted, rule } = pen.palette
    const small = { colour: muted, size: 10 }
    const [right, foot] = [width - MARGIN.right, height - MARGIN.bottom]
    const x = scaleLinear([0, rounds], [MARGIN.left, right])
    y.range([foot, MARGIN.top])
    for (const tick of ticks) {
      pen.shape((path) => line(path, MARGIN.left, y(tick), right, y(tick)), { stroke: rule })
      pen.text(tickText(tick), MARGIN.left - 5, y(tick), { ...small, align: 'end' })
    }
    for (const tick of x.ticks(Math.min(rounds, 6)))
      pen.text(String(tick), x(tick), foot + 10, { ...small, align: 'center' })
    pen.text('round', (MARGIN.left + right) / 2, height - 6, { ...small, align: 'center' })
    if (threshold) {
      pen.shape((path) => line(path, MARGIN.left, y(threshold), right, y(threshold)), { stroke: ink, dash: [4, 3] })
      pen.text('threshold', MARGIN.left + 3, y(threshold) + 8, { size: 10, halo: true })
    }
    if (cursor !== undefined && cursor <= rounds)
      pen.shape((path) => line(path, x(cursor), MARGIN.top, x(cursor), foot), { stroke: ink, opacity: 0.6 })

    const letters: { left: number; right: number; y: number }[] = []
    const ends = series.map(({ name, points }) => ({
      name,
      points: points.map(([round, value]) => [x(round), y(value)] as const),
    }))
    for (const { name, points } of ends.sort(
      (a, b) => b.points[b.points.length - 1][1] - a.points[a.points.length - 1][1],
    )) {
      const [endX, endY] = points[points.length - 1]
      pen.shape(
        (path) => {
          for (const [at, point] of points.entries()) path[at ? 'lineTo' : 'moveTo'](...point)
        },
        { stroke: pen.palette.colourOf(name), width: 1.6 },
      )
      pen.shape((path) => circle(path, endX, endY, 2.4), { fill: pen.palette.colourOf(name) })
      const letter = name === BASE ? 'B' : categoryLetter(name)
      const room = textWidth(letter, 9) + 3
      let left = endX + 5
      for (const other of letters)
        if (Math.abs(other.y - endY) < LETTER_HEIGHT && left < other.right && left + room > other.left)
          left = other.right
      if (left + room > endX + MARGIN.right + 2) continue
      letters.push({ left, right: left + room, y: endY })
      pen.text(letter, left, endY, { size: 9, bold: true, halo: true })
    }
  }
}

/** The summed change of each round, on a logarithmic scale, against the threshold. */
export function changeChart(analysis: Analysis, withBase: boolean, cursor?: number): Painting {
  const { categories, walks, threshold } = analysis
  const names = withBase ? [...categories, BASE] : categories
  const rounds = Math.max(...names.map((name) => walks[name].rounds))
  const floor = threshold / 30
  const series = names.map((name) => ({
    name,
    points: changesOf(analysis, name).map((change, at): [number, number] => [at + 1, Math.max(floor, change)]),
  }))
  const most = Math.max(threshold * 10, ...names.flatMap((name) => changesOf(analysis, name)))
  const y = scaleLog().domain([floor, most])
  const ticks = y.ticks(5).filter((tick) => Math.abs(Math.log10(tick) - Math.round(Math.log10(tick))) < 1e-9)
  return chart({ series, y, ticks, tickText: format('.0e'), threshold }, rounds, cursor)
}

/** One block's rank in each category's graph. */
export function rankChart({ categories, walks, rounds }: Analysis, block: number, cursor?: number): Painting {
  const series = categories.map((name) => ({
    name,
    points: Array.from({ length: rounds + 1 }, (_, round): [number, number] => [
      round,
      ranksAt(walks[name], round)[block],
    ]),
  }))
  const y = scaleLinear()
    .domain(extent(series.flatMap(({ points }) => points.map(([, rank]) => rank))) as number[])
    .nice(4)
  return chart({ series, y, ticks: y.ticks(4), tickText: figures }, rounds, cursor)
}
