import type { MouseEvent, ReactNode } from 'react'
import { type GraphName, ranksAt } from '../../../../engine/inspect/inspection.ts'
import { select, useShell } from '../../../shell/state.ts'
import { CategoryChip } from '../../../ui/category.tsx'
import { categoriesIn } from '../rounds.ts'
import { describeBlock, figures, titleOf } from '../words.ts'
import { useGraphSession } from '../work/session.ts'
import { useRound } from './use-plots.ts'

/** A click selects a block, and with Shift, Ctrl or ⌘ adds it or takes it away. */
export function pickBlock(block: number | undefined, { shiftKey, ctrlKey, metaKey }: MouseEvent): void {
  const { selection } = useShell.getState()
  const kept = shiftKey || ctrlKey || metaKey ? selection : []
  if (block === undefined) select(kept)
  else select(kept.includes(block) ? kept.filter((other) => other !== block) : [...kept, block])
}

interface BlockTipProps {
  block: number
  graph: GraphName
  edge?: { target: number; weight: number }
}

export function BlockTip({ block, graph, edge }: BlockTipProps): ReactNode {
  const { analysis, segmented } = useGraphSession()
  const round = useRound(analysis)
  const walk = analysis.walks[graph]
  const named = (id: number): ReactNode => (
    <div className="row">
      <CategoryChip category={categoriesIn(analysis, round)[id]} compact outline />
      <span className="truncate">{describeBlock(segmented.blocks[id])}</span>
    </div>
  )
  return (
    <>
      {named(block)}
      <div className="muted small number">
        {edge
          ? `has an edge of weight ${figures(edge.weight)} to`
          : `#${block} · ${titleOf(graph)} rank ${figures(ranksAt(walk, Math.round(round ?? walk.rounds))[block])}`}
      </div>
      {edge && named(edge.target)}
    </>
  )
}
