import { area, line } from 'd3'
import { ChartLine } from 'lucide-react'
import type { ReactNode } from 'react'
import type { CurvePoint } from '../../../engine/evaluation/cross-validate.ts'
import { describeAccepted } from '../../../engine/evaluation/report.ts'
import { ExportButton } from '../../files/export-button.tsx'
import { Section } from '../../ui/layout.tsx'
import { Empty } from '../../ui/states.tsx'
import { type Axes, ChartFrame } from './chart-frame.tsx'
import { curveFigure } from './figures.ts'
import { ACCEPTED_COLUMN } from './score-sections.tsx'
import { figure, interval } from './wording.ts'

export function Curve({ points, acceptedShare }: { points: CurvePoint[]; acceptedShare?: number }): ReactNode {
  if (points.length === 0) {
    return (
      <Empty icon={ChartLine} title="This evaluation has no learning curve">
        Evaluate again with the curve, to see whether more labelled pages would help.
      </Empty>
    )
  }
  const most = Math.max(1, ...points.map(({ pages }) => pages))
  const lowest = Math.min(...points.map(({ macroF1 }) => macroF1.low))
  const axes: Axes = { axis: 'Training pages in a fold', pages: [0, most], lowest }
  const title = 'Macro F1 of method learned, by the number of training pages'
  const accepted = describeAccepted(acceptedShare)
  const table = {
    caption: `${title}, with 95% intervals. ${accepted}`,
    columns: ['Training pages', 'Macro F1', 'Low', 'High', ACCEPTED_COLUMN],
    rows: points.map(({ pages, macroF1: { value, low, high } }) => [pages, value, low, high, acceptedShare ?? null]),
  }
  const along = (part: keyof CurvePoint['macroF1']): [number, number][] =>
    points.map(({ pages, macroF1 }) => [pages, macroF1[part]])
  const chart = curveFigure(
    axes,
    { course: along('value'), band: [...along('low'), ...along('high').reverse()] },
    accepted,
  )
  return (
    <div className="model-report">
      <Section title={title} actions={<ExportButton name="learning curve" table={table} chart={chart} />}>
        <p className="muted">
          While the curve still rises, more labelled pages will help. The band is the 95% interval. {accepted}
        </p>
        <ChartFrame label="Learning curve" {...axes}>
          {(x, y) => {
            const across = ({ pages }: CurvePoint): number => x(pages)
            const band = area<CurvePoint>(
              across,
              ({ macroF1 }) => y(macroF1.low),
              ({ macroF1 }) => y(macroF1.high),
            )
            const course = line<CurvePoint>(across, ({ macroF1 }) => y(macroF1.value))
            return (
              <>
                <path className="model-band" d={band(points) ?? ''} />
                <path className="model-course" d={course(points) ?? ''} />
                {points.map((point) => (
                  <circle
                    key={point.pages}
                    className="model-dot"
                    cx={across(point)}
                    cy={y(point.macroF1.value)}
                    r={4}
                  />
                ))}
              </>
            )
          }}
        </ChartFrame>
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
