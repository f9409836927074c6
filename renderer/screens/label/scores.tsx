import type { ReactNode } from 'react'
import type { Verdict } from '../../../engine/assist/sheet.ts'
import type { ByCategory, Category } from '../../../engine/scheme/categories.ts'
import { CATEGORIES } from '../../../engine/scheme/paper-scheme.ts'
import { CategoryChip } from '../../ui/category.tsx'
import { percent } from '../../ui/format.ts'
import { VerdictChip } from './verdict-chip.tsx'
import { sourceOf } from './wording.ts'

/** As a share of the five, since the paper's ranks are tiny numbers that only mean something beside each other. */
export function ScoreBar({ scores, category }: { scores: ByCategory<number>; category: Category }): ReactNode {
  const share = scores[category] / (CATEGORIES.reduce((sum, each) => sum + scores[each], 0) || 1)
  return (
    <span className="label-score" data-category={category}>
      <span className="label-score-bar">
        <span style={{ width: percent(share) }} />
      </span>
      <span className="number small">{percent(share)}</span>
    </span>
  )
}

export function BlockTooltip({ verdict }: { verdict: Verdict }): ReactNode {
  const { scores, category } = verdict
  return (
    <div className="label-tooltip">
      <strong>{category && <VerdictChip {...verdict} named />}</strong>
      <span className="muted small">{sourceOf(verdict)}</span>
      {scores &&
        CATEGORIES.map((each) => (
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
