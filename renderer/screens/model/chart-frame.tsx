import { type ScaleLinear, scaleLinear } from 'd3'
import type { ReactNode } from 'react'
import { figure } from './wording.ts'

const WIDTH = 760
const HEIGHT = 320
const MARGIN = { top: 20, right: 24, bottom: 42, left: 44 }

type Scale = ScaleLinear<number, number>

interface ChartFrameProps {
  label: string
  /** The span of the horizontal axis, and its title. */
  pages: [number, number]
  axis: string
  /** The lowest score that is drawn. */
  lowest: number
  children(x: Scale, y: Scale): ReactNode
}

/** The axes for scores by a number of pages. */
export function ChartFrame({ label, pages, axis, lowest, children }: ChartFrameProps): ReactNode {
  const x = scaleLinear(pages, [MARGIN.left, WIDTH - MARGIN.right]).nice()
  const y = scaleLinear([Math.min(0.9, lowest), 1], [HEIGHT - MARGIN.bottom, MARGIN.top]).nice(5)
  return (
    <svg className="model-curve" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={label}>
      {y.ticks(5).map((tick) => (
        <g key={tick} transform={`translate(0 ${y(tick)})`}>
          <line className="model-grid" x1={MARGIN.left} x2={WIDTH - MARGIN.right} />
          <text className="model-tick" x={MARGIN.left - 10} y={4} textAnchor="end">
            {figure(tick, 2)}
          </text>
        </g>
      ))}
      {x
        .ticks()
        .filter(Number.isInteger)
        .map((tick) => (
          <text key={tick} className="model-tick" x={x(tick)} y={HEIGHT - MARGIN.bottom + 18} textAnchor="middle">
            {tick}
          </text>
        ))}
      <text className="model-tick" x={WIDTH / 2} y={HEIGHT - 4} textAnchor="middle">
        {axis}
      </text>
      {children(x, y)}
    </svg>
  )
}
