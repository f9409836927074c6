import { type ReactNode, useEffect, useMemo } from 'react'
import { NONE } from '../../../engine/scheme/categories.ts'
import { count } from '../../../engine/wording.ts'
import { StatusItem } from '../../shell/status.tsx'
import { useDoubts } from '../../store/doubts.ts'
import { firstScreenShown } from '../../store/first-screen.ts'
import { isToDo } from '../../store/page-filter.ts'
import { useWorkspace } from '../../store/workspace.ts'
import { Button } from '../../ui/button.tsx'
import { nextQuestion, nextSuggestion } from './moves.ts'
import { type OpenPage, trail } from './session.ts'

/** How far the page and the queue have come. Once the page is in sight and ranked, the next one is loaded. */
export function PageProgress({ open, isSettled }: { open: OpenPage; isSettled: boolean }): ReactNode {
  const { verdicts } = open.sheet
  const { labeller } = open.history
  const rows = useWorkspace((state) => state.rows)
  const toDo = useMemo(() => rows && [...rows.values()].filter((row) => isToDo(row, labeller)).length, [rows, labeller])
  const hasDoubts = useDoubts(({ doubts }) => doubts.size > 0)
  useEffect(() => trail.forgetAhead(), [hasDoubts])
  useEffect(() => {
    if (!isSettled) return
    firstScreenShown()
    trail.loadAhead()
  }, [isSettled, open.contents, toDo, hasDoubts])
  const labelled = verdicts.filter(({ label }) => label && !label.implied).length
  const suggested = verdicts.filter(({ kind }) => kind === 'suggestion').length
  const doubtful = verdicts.filter((verdict) => verdict.doubtful).length
  const isPredicted = verdicts.some(({ kind, category }) => kind === 'prediction' && category !== NONE)
  return (
    <StatusItem>
      <span className="label-progress row muted number" data-ranked={open.advice !== undefined}>
        {toDo !== undefined && <span className="truncate">{count(toDo, 'page')} to do</span>}
        <span className="truncate">
          {open.scheme.sparse
            ? count(labelled, 'block')
            : `${labelled.toLocaleString('en')} of ${count(verdicts.length, 'block')}`}{' '}
          labelled
        </span>
        {(isPredicted || doubtful > 0) && (
          <Button variant="quiet" title="Go to the next doubtful block (N)" onClick={nextQuestion}>
            {doubtful} doubtful
          </Button>
        )}
        {suggested > 0 && (
          <Button variant="quiet" title="Go to the next suggestion (U)" onClick={nextSuggestion}>
            {suggested} suggested
          </Button>
        )}
      </span>
    </StatusItem>
  )
}
