import { type MouseEvent, type ReactNode, useEffect, useEffectEvent, useMemo, useRef } from 'react'
import { useStore } from 'zustand'
import { NOTHING, selectedRegion, selectionOf } from '../../../engine/assist/selection.ts'
import { FrozenPage, type FrozenPageHandle, type Highlight } from '../../frozen-page/frozen-page.tsx'
import { categoryMark, PLAIN_MARK, SELECTION_COLOUR } from '../../frozen-page/marks.ts'
import type { Mark } from '../../frozen-page/paint.ts'
import { useCommands } from '../../shell/commands.ts'
import { clicked } from './moves.ts'
import { BlockTooltip } from './scores.tsx'
import { choose, type OpenPage, trail, useSession } from './session.ts'
import { hasCategory, isShown, useViewOptions } from './view-options.ts'
import { selectionName } from './wording.ts'

export function PageView({ open, onShown }: { open: OpenPage; onShown(document: string): void }): ReactNode {
  const { segmented, verdicts, hidden, questions } = open.sheet
  const selection = useSession((state) => state.selection)
  const reveals = useSession((state) => state.reveals)
  const { overlay, off, pointedAt } = useViewOptions()
  const preload = useStore(trail.state, ({ ahead }) => ahead)
  const page = useRef<FrozenPageHandle>(null)

  const highlights = useMemo((): Highlight[] => {
    const colour = SELECTION_COLOUR
    const region = selectedRegion(segmented, selection)
    if (region) return [{ nodes: region.nodes, colour, caption: selectionName(segmented, selection).slice(0, 80) }]
    return selection.blocks.map((block) => ({ nodes: segmented.blocks[block].nodes, colour }))
  }, [segmented, selection])

  const reveal = useEffectEvent(() => {
    if (selection.focus >= 0) page.current?.reveal(segmented.blocks[selection.focus].nodes)
  })
  useEffect(() => reveal(), [reveals])

  useCommands([
    {
      id: 'label.scroll-down',
      title: 'Scroll down a screen',
      group: 'Page',
      keys: 'Space',
      run: () => page.current?.scroll(1),
    },
    {
      id: 'label.scroll-up',
      title: 'Scroll up a screen',
      group: 'Page',
      keys: 'shift+Space',
      run: () => page.current?.scroll(-1),
    },
  ])

  const parts = useMemo(
    () => new Map(questions.flatMap(({ blocks }, part) => blocks.map((block) => [block, part]))),
    [questions],
  )
  function markOf(block: number): Mark | undefined {
    const verdict = verdicts[block]
    if (!overlay || !isShown(verdict, off)) return undefined
    const { kind, category } = verdict
    const doubt = verdict.doubtful ? parts.get(block) : undefined
    if (open.scheme.sparse && !hasCategory(verdict))
      return verdict.doubtful ? { ...PLAIN_MARK, line: 'none', doubt } : undefined
    return kind && category ? { ...categoryMark(category, kind), doubt } : PLAIN_MARK
  }

  function pick(block: number | undefined, event: MouseEvent): void {
    if (block !== undefined) choose(clicked(segmented, useSession.getState().reach, selectionOf([block]), event), false)
    else if (!event.shiftKey && !event.ctrlKey && !event.metaKey) choose(NOTHING)
  }

  function box(blocks: number[], event: MouseEvent): void {
    const kept = event.shiftKey || event.ctrlKey || event.metaKey ? selection.blocks : []
    choose(selectionOf([...kept, ...blocks]), false)
  }

  return (
    <FrozenPage
      ref={page}
      document={open.contents.record.document}
      segmented={segmented}
      preload={preload}
      hidden={hidden}
      markOf={markOf}
      selected={selection.blocks}
      highlights={
        pointedAt ? [{ nodes: pointedAt, colour: SELECTION_COLOUR, dashed: true }, ...highlights] : highlights
      }
      tooltip={(block) =>
        overlay &&
        (hasCategory(verdicts[block]) || verdicts[block].doubtful) && <BlockTooltip verdict={verdicts[block]} />
      }
      onShown={onShown}
      onPick={pick}
      onBox={box}
    />
  )
}
