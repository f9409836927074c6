import { useVirtualizer } from '@tanstack/react-virtual'
import { CircleCheck } from 'lucide-react'
import { type ReactNode, useEffect, useMemo, useRef } from 'react'
import { type BlockScores, describeAccepted, scoredMethods } from '../../../engine/evaluation/report.ts'
import type { Mistake } from '../../../engine/evaluation/scoreboard.ts'
import { clamp } from '../../../engine/numbers.ts'
import type { Scheme } from '../../../engine/scheme/scheme.ts'
import { PAGE_WEIGHT } from '../../../engine/training/labelled-page.ts'
import { ExportButton } from '../../files/export-button.tsx'
import { useCommands } from '../../shell/commands.ts'
import { isBlind } from '../../store/page-filter.ts'
import { useWorkspace } from '../../store/workspace.ts'
import { CategoryChip } from '../../ui/category.tsx'
import { Select } from '../../ui/fields.tsx'
import { Pane, Panes, Spacer, Toolbar } from '../../ui/layout.tsx'
import { Empty } from '../../ui/states.tsx'
import { ConfusionMatrix } from './confusion-matrix.tsx'
import { MistakeView } from './mistake-view.tsx'
import { useModel } from './state.ts'
import { describeMistakes, wrongWeight } from './wording.ts'

const ROW_HEIGHT = 42

function MistakeList({
  mistakes,
  current,
  scheme,
}: {
  mistakes: Mistake[]
  current: number
  scheme: Scheme
}): ReactNode {
  const scroller = useRef<HTMLDivElement>(null)
  const list = useVirtualizer({
    count: mistakes.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
  })
  const goTo = (index: number): void => useModel.setState({ mistake: clamp(index, 0, mistakes.length - 1) })
  useCommands([
    { id: 'model.next', title: 'Next wrong block', keys: 'ArrowDown', run: () => goTo(current + 1) },
    { id: 'model.previous', title: 'Previous wrong block', keys: 'ArrowUp', run: () => goTo(current - 1) },
  ])
  useEffect(() => list.scrollToIndex(current), [current, mistakes])
  return (
    <div ref={scroller} className="grow scroll">
      <div style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => {
          const { text, name, gold, said } = mistakes[index]
          return (
            <button
              key={index}
              type="button"
              className="list-row model-mistake"
              style={{ top: start, height: ROW_HEIGHT }}
              tabIndex={index === current ? 0 : -1}
              aria-current={index === current}
              onClick={() => goTo(index)}
            >
              <span className="grow">
                <bdi className="truncate">{text || 'A picture, frame or control'}</bdi>
                <bdi className="truncate muted small">{name}</bdi>
              </span>
              <CategoryChip category={gold} scheme={scheme} compact />
              <span className="muted small">as</span>
              <CategoryChip category={said} scheme={scheme} compact outline />
            </button>
          )
        })}
      </div>
    </div>
  )
}

export function Mistakes({ blocks, scheme }: { blocks: BlockScores; scheme: Scheme }): ReactNode {
  const { method: chosen, cell, mistake } = useModel()
  const methods = scoredMethods(blocks)
  const method = methods.includes(chosen) ? chosen : methods[0]
  const { rows, info } = useWorkspace()
  const board = blocks.methods[method]
  const mistakes = useMemo(
    () =>
      board.mistakes.filter(
        ({ page, gold, said }) => rows?.has(page) && (!cell || (cell.gold === gold && cell.said === said)),
      ),
    [board, cell, rows],
  )
  const accepted = describeAccepted(blocks.acceptedShare)
  const table = {
    caption: `Confusion matrix of ${method}, in blocks: rows as labelled, columns as ranked. ${accepted}`,
    columns: ['Labelled', ...board.order],
    rows: board.confusion.map((weights, row) => [board.order[row], ...weights]),
  }
  const hasBlindPages = info && [...(rows?.values() ?? [])].some((row) => isBlind(row, info.preferences))

  return (
    <Panes id="model-mistakes">
      <Pane id="matrix" defaultSize={clamp(170 + 36 * board.order.length, 400, 620)} minSize={360}>
        <div className="column">
          <Toolbar>
            <Select
              label="Method"
              options={methods.map((value) => ({ value, label: value }))}
              value={method}
              onChange={(name) => useModel.setState({ method: name, mistake: 0 })}
            />
            <Spacer />
            <ExportButton name="confusion matrix" table={table} />
          </Toolbar>
          <div className="model-matrix-frame padded">
            <div className="scroll">
              <ConfusionMatrix
                board={board}
                scheme={scheme}
                chosen={cell}
                onChoose={(place) => useModel.setState({ cell: place, mistake: 0 })}
              />
            </div>
            <p className="muted small">
              {!scheme.sparse && `A page of over ${PAGE_WEIGHT} blocks counts as ${PAGE_WEIGHT} here. `}
              {accepted}
            </p>
          </div>
          <p className="model-listed small">
            <strong role="status">{describeMistakes(mistakes.length, wrongWeight(board, cell))}</strong>
            {hasBlindPages && <span className="muted"> Those on pages that you label blind are not listed.</span>}
          </p>
          {mistakes.length > 0 && <MistakeList mistakes={mistakes} current={mistake} scheme={scheme} />}
        </div>
      </Pane>
      <Pane id="page" minSize={300}>
        {mistakes[mistake] ? (
          <MistakeView method={method} mistake={mistakes[mistake]} others={mistakes} scheme={scheme} />
        ) : (
          <Empty icon={CircleCheck} title="No wrong block to show" />
        )}
      </Pane>
    </Panes>
  )
}
