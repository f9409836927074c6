import type { ReactNode } from 'react'
import type { Verdict } from '../../../engine/assist/sheet.ts'
import { sum } from '../../../engine/numbers.ts'
import type { ByCategory, Category } from '../../../engine/scheme/categories.ts'
import { answersOf } from '../../../engine/scheme/scheme.ts'
import { useScheme } from '../../store/scheme.ts'
import { CategoryChip } from '../../ui/category.tsx'
import { percent } from '../../ui/format.ts'
import { VerdictChip } from './verdict-chip.tsx'
import { sourceOf } from './wording.ts'

/** As a share of their sum, since the paper's ranks are tiny numbers that only mean something beside each other. */
export function ScoreBar({ scores, category }: { scores: ByCategory<number>; category: Category }): ReactNode {
  const share = (Object.hasOwn(scores, category) ? scores[category] : 0) / (sum(Object.values(scores)) || 1)
  return (
    <span className="label-score" data-category={category}>
      <span className="label-score-bar">
        <span style={{ width: percent(share) }} />
      </span>
      <span className="number small">{percent(share)}</span>
    </span>
  )
}

const TOOLTIP_SCORES = 5

export function BlockTooltip({ verdict }: { verdict: Verdict }): ReactNode {
  const { scores, category } = verdict
  const answers = answersOf(useScheme())
  const best = scores ? answers.toSorted((a, b) => scores[b] - scores[a]).slice(0, TOOLTIP_SCORES) : []
  return (
    <div className="label-tooltip">
      <strong>{category && <VerdictChip {...verdict} named />}</strong>
      <span className="muted small">{sourceOf(verdict)}</span>
      {scores &&
        (answers.length > TOOLTIP_SCORES ? best : answers).map((each) => (
          <div key={each} className="row small">
            <span className="grow">
              <CategoryChip category={each} outline />
            </span>
            <ScoreBar scores={scores} category={each} />
          </div>
        ))}
    </div>
  )
}
