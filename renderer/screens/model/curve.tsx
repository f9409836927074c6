import { area, line, scaleLinear } from 'd3'
import { ChartLine } from 'lucide-react'
import type { ReactNode } from 'react'
import type { CurvePoint } from '../../../engine/evaluation/cross-validate.ts'
import { Section } from '../../ui/layout.tsx'
import { Empty } from '../../ui/states.tsx'
import { figure, interval } from './wording.ts'

const WIDTH = 760
const HEIGHT = 320
const MARGIN = { top: 20, right: 24, bottom: 42, left: 44 }

export function Curve({ points }: { points: CurvePoint[] }): ReactNode {
  if (points.length === 0) {
    return (
      <Empty icon={ChartLine} title="This evaluation has no learning curve">
        Evaluate again with the curve, to see whether more labelled pages would help.
      </Empty>
    )
  }
  const x = scaleLinear(
    [0, Math.max(1, ...points.map(({ pages }) => pages))],
    [MARGIN.left, WIDTH - MARGIN.right],
  ).nice()
  const lowest = Math.min(0.9, ...points.map(({ macroF1 }) => macroF1.low))
  const y = scaleLinear([lowest, 1], [HEIGHT - MARGIN.bottom, MARGIN.top]).nice(5)
  const across = ({ pages }: CurvePoint): number => x(pages)
  const band = area<CurvePoint>(
    across,
    ({ macroF1 }) => y(macroF1.low),
    ({ macroF1 }) => y(macroF1.high),
  )
  const course = line<CurvePoint>(across, ({ macroF1 }) => y(macroF1.value))

  return (
    <div className="model-report">
      <Section title="Macro F1 of method learned, by the number of training pages">
        <p className="muted">
          While the curve still rises, more labelled pages will help. The band is the 95% interval.
        </p>
        <svg className="model-curve" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label="Learning curve">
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
            Training pages in a fold
          </text>
          <path className="model-band" d={band(points) ?? ''} />
          <path className="model-course" d={course(points) ?? ''} />
          {points.map((point) => (
            <circle key={point.pages} className="model-dot" cx={across(point)} cy={y(point.macroF1.value)} r={4} />
          ))}
        </svg>
        <table className="table model-curve" aria-label="Points of the learning curve">
          <tbody>
            <tr>
              <th scope="row">Training pages</th>
              {points.map(({ pages }) => (
                <td key={pages} className="number">
                  {pages.toFixed(1)}
                </td>
              ))}
            </tr>
            <tr>
              <th scope="row">Macro F1</th>
              {points.map(({ pages, macroF1 }) => (
                <td key={pages} className="number">
                  {figure(macroF1.value)} <span className="muted small">{interval(macroF1)}</span>
                </td>
              ))}
            </tr>
          </tbody>
        </table>
      </Section>
    </div>
  )
}
