import type { ReactNode } from 'react'
import type { Scoreboard } from '../../../engine/evaluation/scoreboard.ts'
import { sum } from '../../../engine/numbers.ts'
import type { Category } from '../../../engine/scheme/categories.ts'
import { lookOf, type Scheme } from '../../../engine/scheme/scheme.ts'
import { CategoryChip } from '../../ui/category.tsx'
import { amountOf } from './wording.ts'

interface MatrixProps {
  board: Pick<Scoreboard, 'order' | 'confusion'>
  scheme: Scheme
  chosen?: { gold: Category; said: Category }
  onChoose(cell: { gold: Category; said: Category } | undefined): void
}

export function ConfusionMatrix({ board: { order, confusion }, scheme, chosen, onChoose }: MatrixProps): ReactNode {
  // Of many categories, most may have been neither labelled nor predicted.
  const shown = [...order.entries()].filter(([at]) => sum(confusion[at]) > 0 || confusion.some((row) => row[at] > 0))

  function cell(gold: Category, said: Category, weight: number, share: number): ReactNode {
    if (weight === 0)
      return (
        <td key={said} className="muted">
          0
        </td>
      )
    const background = `color-mix(in srgb, var(${gold === said ? '--success' : '--danger'}) ${8 + 26 * Math.sqrt(share)}%, transparent)`
    const isChosen = chosen?.gold === gold && chosen.said === said
    return (
      <td key={said} style={{ background }}>
        {gold === said ? (
          amountOf(weight)
        ) : (
          <button
            type="button"
            aria-label={`${amountOf(weight)} labelled ${lookOf(scheme, gold).title}, ranked ${lookOf(scheme, said).title}`}
            aria-pressed={isChosen}
            onClick={() => onChoose(isChosen ? undefined : { gold, said })}
          >
            {amountOf(weight)}
          </button>
        )}
      </td>
    )
  }

  return (
    <table className="model-matrix number" aria-label="Confusion matrix">
      <thead>
        <tr>
          <td className="muted small">Labelled ↓ Ranked →</td>
          {shown.map(([, category]) => (
            <th key={category} scope="col">
              <CategoryChip category={category} scheme={scheme} compact outline />
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {shown.map(([row, gold]) => (
          <tr key={gold}>
            <th scope="row">
              <CategoryChip category={gold} scheme={scheme} />
            </th>
            {shown.map(([column, said]) =>
              cell(gold, said, confusion[row][column], confusion[row][column] / sum(confusion[row])),
            )}
          </tr>
        ))}
      </tbody>
    </table>
  )
}
