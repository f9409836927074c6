import type { ReactNode } from 'react'
import type { Estimate } from '../../../engine/evaluation/estimate.ts'
import type { Scoreboard } from '../../../engine/evaluation/scoreboard.ts'
import { namesOf, type Scheme } from '../../../engine/scheme/scheme.ts'
import { CategoryChip } from '../../ui/category.tsx'
import { amountOf, figure, interval } from './wording.ts'

const MEASURES = { precision: 'Precision', recall: 'Recall', f1: 'F1' } as const
const TICKS = [0, 0.25, 0.5, 0.75, 1]

export type Measure = keyof typeof MEASURES

/** Scores as dots on one scale from 0 to 1, each with a whisker for its interval. */
export function Whiskers({ label, rows }: { label: string; rows: [name: string, score: Estimate][] }): ReactNode {
  const at = (value: number): string => `${100 * value}%`
  return (
    <table className="model-whiskers" aria-label={label}>
      <tbody>
        {rows.map(([name, score]) => (
          <tr key={name}>
            <th scope="row" className="truncate" title={name}>
              {name}
            </th>
            <td className="number">
              <strong>{figure(score.value)}</strong> <span className="muted small">{interval(score)}</span>
            </td>
            <td>
              <svg height={24} aria-hidden="true">
                {TICKS.map((tick) => (
                  <line key={tick} className="model-grid" x1={at(tick)} x2={at(tick)} y2={24} />
                ))}
                <line className="model-whisker" x1={at(score.low)} x2={at(score.high)} y1={12} y2={12} />
                <circle className="model-dot" cx={at(score.value)} cy={12} r={4} />
              </svg>
            </td>
          </tr>
        ))}
        <tr>
          <td colSpan={2} />
          <td>
            <svg height={16} aria-hidden="true">
              {TICKS.map((tick) => (
                <text key={tick} className="model-tick" x={at(tick)} y={13} textAnchor="middle">
                  {figure(tick, 2)}
                </text>
              ))}
            </svg>
          </td>
        </tr>
      </tbody>
    </table>
  )
}

interface ScoreTableProps {
  label: string
  boards: [name: string, board: Scoreboard][]
  measures: Measure[]
  scheme: Scheme
}

/** Boards on the same gold, side by side, with the best F1 of each category in bold. */
export function ScoreTable({ label, boards, measures, scheme }: ScoreTableProps): ReactNode {
  const columns = boards.flatMap(([name, board]) =>
    measures.map((measure) => ({ key: name + measure, board, measure })),
  )
  return (
    <table className="table model-scores" aria-label={label}>
      <thead>
        <tr>
          <th scope="col" rowSpan={2}>
            Category
          </th>
          <th scope="col" rowSpan={2} className="number">
            Support
          </th>
          {boards.map(([name]) => (
            <th key={name} scope="colgroup" colSpan={measures.length} data-first>
              {name}
            </th>
          ))}
        </tr>
        <tr>
          {columns.map(({ key, measure }) => (
            <th key={key} scope="col" className="number" data-first={measure === measures[0] || undefined}>
              {MEASURES[measure]}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {namesOf(scheme).map((category) => {
          const { support } = boards[0][1].categories[category]
          const best = Math.max(...boards.map(([, board]) => board.categories[category].f1.value))
          return (
            <tr key={category}>
              <th scope="row">
                <CategoryChip category={category} scheme={scheme} />
              </th>
              <td className="number muted">{amountOf(support)}</td>
              {support === 0 ? (
                <td colSpan={columns.length} className="muted" data-first>
                  No block has this label.
                </td>
              ) : (
                columns.map(({ key, board, measure }) => {
                  const score = board.categories[category][measure]
                  return (
                    <td key={key} className="number" data-first={measure === measures[0] || undefined}>
                      {measure === 'f1' && score.value === best && best > 0 ? (
                        <strong>{figure(score.value)}</strong>
                      ) : (
                        figure(score.value)
                      )}
                      <div className="muted model-interval">{interval(score)}</div>
                    </td>
                  )
                })
              )}
            </tr>
          )
        })}
      </tbody>
    </table>
  )
}
