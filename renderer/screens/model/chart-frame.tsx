import { type ScaleLinear, scaleLinear } from 'd3'
import type { ReactNode } from 'react'
import { figure } from './wording.ts'

export const WIDTH = 760
export const HEIGHT = 320
export const MARGIN = { top: 20, right: 24, bottom: 42, left: 44 }

type Scale = ScaleLinear<number, number>

export interface Axes {
  /** The span of the horizontal axis, and its title. */
  pages: [number, number]
  axis: string
  /** The lowest score that is drawn. */
  lowest: number
}

interface ChartFrameProps extends Axes {
  label: string
  children(x: Scale, y: Scale): ReactNode
}

export const scalesOf = ({ pages, lowest }: Axes): { x: Scale; y: Scale } => ({
  x: scaleLinear(pages, [MARGIN.left, WIDTH - MARGIN.right]).nice(),
  y: scaleLinear([Math.min(0.9, lowest), 1], [HEIGHT - MARGIN.bottom, MARGIN.top]).nice(5),
})

/** The axes for scores by a number of pages. */
export function ChartFrame({ label, children, ...axes }: ChartFrameProps): ReactNode {
  const { x, y } = scalesOf(axes)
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
        {axes.axis}
      </text>
      {children(x, y)}
    </svg>
  )
}
