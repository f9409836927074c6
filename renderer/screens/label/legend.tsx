import { Eye, EyeOff } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Selection } from '../../../engine/assist/selection.ts'
import type { Sheet } from '../../../engine/assist/sheet.ts'
import { byCategory } from '../../../engine/scheme/categories.ts'
import { CATEGORIES } from '../../../engine/scheme/paper-scheme.ts'
import { runCommand } from '../../shell/commands.ts'
import { IconButton } from '../../ui/button.tsx'
import { CATEGORY_NAMES, CategoryChip } from '../../ui/category.tsx'
import { Keys } from '../../ui/keys.tsx'
import { ScoreBar } from './scores.tsx'
import { toggleCategory, useViewOptions } from './view-options.ts'

/** The five categories: their keys, their scores for the selection, their counts on the page and their toggles. */
export function Legend({
  sheet: { verdicts },
  selection,
  blind,
}: {
  sheet: Sheet
  selection: Selection
  blind: boolean
}): ReactNode {
  const off = useViewOptions((state) => state.off)
  const selected = selection.blocks.map((block) => verdicts[block])
  const scores =
    selected[0]?.scores &&
    byCategory(CATEGORIES, (category) => selected.reduce((sum, each) => sum + (each.scores?.[category] ?? 0), 0))
  return (
    <section className="label-legend" aria-label="Legend">
      {CATEGORIES.map((category, index) => (
        <div key={category} className="label-legend-row" data-off={off.includes(category) || undefined}>
          <button
            type="button"
            className="list-row"
            title={`Label the selection as ${CATEGORY_NAMES[category].toLowerCase()}`}
            aria-pressed={selected.length > 0 && selected.every((each) => each.label?.category === category)}
            onClick={() => runCommand(`label.${category}`)}
          >
            <Keys keys={`${index + 1}`} />
            <span className="grow truncate">
              <CategoryChip category={category} />
            </span>
            {scores && <ScoreBar scores={scores} category={category} />}
          </button>
          <span className="label-legend-count number small muted" title="Blocks on this page">
            {verdicts.filter((verdict) => verdict.category === category).length}
          </span>
          <IconButton
            icon={off.includes(category) ? EyeOff : Eye}
            label={`${off.includes(category) ? 'Show' : 'Hide'} ${CATEGORY_NAMES[category].toLowerCase()}`}
            keys={`shift+${index + 1}`}
            onClick={() => toggleCategory(category)}
          />
        </div>
      ))}
      <div className="label-key row small muted">
        <span data-kind="label">Label</span>
        {!blind && <span data-kind="suggestion">Suggestion</span>}
        <span data-kind="prediction">{blind ? 'No label' : 'Prediction'}</span>
        {!blind && <span data-kind="doubt">Doubt</span>}
      </div>
    </section>
  )
}
