import { Eye, EyeOff, Search, Tags } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Selection } from '../../../engine/assist/selection.ts'
import { sum } from '../../../engine/numbers.ts'
import { byCategory, type Category, LEFT_OUT, NONE } from '../../../engine/scheme/categories.ts'
import { runCommand } from '../../shell/commands.ts'
import { IconButton } from '../../ui/button.tsx'
import { CategoryChip } from '../../ui/category.tsx'
import { inSentence } from '../../ui/format.ts'
import { Keys } from '../../ui/keys.tsx'
import { type Choice, choicesOf } from './choices.ts'
import { ScoreBar } from './scores.tsx'
import type { OpenPage } from './session.ts'
import { toggleCategory, useViewOptions } from './view-options.ts'

/** With more categories than this, the legend scrolls and offers to find one. */
const IN_SIGHT = 7
/** Titles of more letters than this need the room of the scores' bars. */
const LONG_TITLE = 16

/** The categories: their keys, their scores for the selection, their counts on the page and their toggles. */
export function Legend({ open, selection }: { open: OpenPage; selection: Selection }): ReactNode {
  const {
    sheet: { verdicts },
    history: { blind },
    scheme,
  } = open
  const off = useViewOptions((state) => state.off)
  const selected = selection.blocks.map((block) => verdicts[block])
  const scored = selected.map(({ scores }) => scores).filter((scores) => scores !== undefined)
  const scores =
    scored[0] && byCategory(Object.keys(scored[0]), (category) => sum(scored.map((each) => each[category])))
  const counts = new Map<Category | undefined, number>()
  for (const { category } of verdicts) counts.set(category, (counts.get(category) ?? 0) + 1)
  const choices = choicesOf(scheme)
  const hasLongTitles = choices.some(({ title }) => title.length > LONG_TITLE)
  const own = scheme.categories.length

  function renderRow({ category, title, guide, id, action, key, toggleKey }: Choice): ReactNode {
    const isOff = off.includes(category)
    return (
      <div key={category} className="label-legend-row" data-off={isOff || undefined}>
        <button
          type="button"
          className="list-row"
          title={`${action}. ${guide}`}
          aria-pressed={selected.length > 0 && selected.every((each) => each.label?.category === category)}
          onClick={() => runCommand(`label.${id}`)}
        >
          {key && <Keys keys={key} />}
          <span className="grow truncate">
            <CategoryChip category={category} />
          </span>
          {scores && category !== LEFT_OUT && <ScoreBar scores={scores} category={category} />}
        </button>
        <span className="label-legend-count number small muted" title="Blocks on this page">
          {counts.get(category) ?? 0}
        </span>
        <IconButton
          icon={isOff ? EyeOff : Eye}
          label={`${isOff ? 'Show' : 'Hide'} ${inSentence(title)}`}
          keys={toggleKey}
          disabled={category === NONE}
          onClick={() => toggleCategory(category)}
        />
      </div>
    )
  }

  return (
    <section className="label-legend" data-long={hasLongTitles || undefined} aria-label="Legend">
      {own > IN_SIGHT && (
        <button type="button" className="list-row muted" onClick={() => runCommand('label.pick')}>
          <Keys keys="/" />
          <span className="grow">Find one of {own} categories</span>
          <Search aria-hidden />
        </button>
      )}
      <div className="label-legend-rows">{choices.slice(0, own).map(renderRow)}</div>
      {choices.slice(own).map(renderRow)}
      <div className="label-key row small muted">
        <div className="grow">
          <span data-kind="label">Label</span>
          {!blind && <span data-kind="suggestion">Suggestion</span>}
          {!(blind && scheme.sparse) && <span data-kind="prediction">{blind ? 'No label' : 'Prediction'}</span>}
          {!blind && <span data-kind="doubt">Doubt</span>}
        </div>
        <IconButton icon={Tags} label="Categories…" onClick={() => runCommand('workspace.categories')} />
      </div>
    </section>
  )
}
