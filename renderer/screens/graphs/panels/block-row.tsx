import type { ReactNode } from 'react'
import type { Category } from '../../../../engine/scheme/categories.ts'
import { select } from '../../../shell/state.ts'
import { CategoryChip } from '../../../ui/category.tsx'
import { describeBlock } from '../words.ts'
import { useGraphSession, useSelected } from '../work/session.ts'

/** A block in a list; choosing it selects it everywhere. */
export function BlockRow({
  block,
  category,
  before,
  children,
}: {
  block: number
  /** In place of the one that it has in the graphs. */
  category?: Category
  before?: ReactNode
  children?: ReactNode
}): ReactNode {
  const { analysis, segmented } = useGraphSession()
  return (
    <button
      type="button"
      className="list-row graphs-row"
      aria-current={useSelected() === block}
      onClick={() => select([block])}
    >
      {before}
      <CategoryChip category={category ?? analysis.ranking.categories[block]} compact outline />
      <span className="grow truncate" dir="auto">
        {describeBlock(segmented.blocks[block])}
      </span>
      <span className="muted small number">{children}</span>
    </button>
  )
}
