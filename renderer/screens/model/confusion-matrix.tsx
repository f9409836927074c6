import type { ReactNode } from 'react'
import { sum } from '../../../engine/numbers.ts'
import type { Category } from '../../../engine/scheme/categories.ts'
import { CATEGORIES } from '../../../engine/scheme/paper-scheme.ts'
import { CATEGORY_NAMES, CategoryChip } from '../../ui/category.tsx'

interface MatrixProps {
  confusion: number[][]
  chosen?: { gold: Category; said: Category }
  onChoose(cell: { gold: Category; said: Category } | undefined): void
}

/** Blocks of long pages weigh less than 1, and one of those must still show. */
const amountOf = (weight: number): string => (weight > 0 ? Math.max(1, Math.round(weight)) : 0).toLocaleString('en')

export function ConfusionMatrix({ confusion, chosen, onChoose }: MatrixProps): ReactNode {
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
            aria-label={`${amountOf(weight)} labelled ${CATEGORY_NAMES[gold]}, ranked ${CATEGORY_NAMES[said]}`}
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
          {CATEGORIES.map((category) => (
            <th key={category} scope="col">
              <CategoryChip category={category} compact outline />
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {CATEGORIES.map((gold, row) => (
          <tr key={gold}>
            <th scope="row">
              <CategoryChip category={gold} />
            </th>
            {CATEGORIES.map((said, column) =>
              cell(gold, said, confusion[row][column], confusion[row][column] / sum(confusion[row])),
            )}
          </tr>
        ))}
      </tbody>
    </table>
  )
}
