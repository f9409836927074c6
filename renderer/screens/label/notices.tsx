import { CircleAlert, EyeOff, Flag, Gavel, Lightbulb, ListPlus } from 'lucide-react'
import type { ReactNode } from 'react'
import { useStore } from 'zustand'
import { selectionOf } from '../../../engine/assist/selection.ts'
import { messageOf } from '../../../engine/errors.ts'
import { flagsOf, unaskedOf } from '../../../engine/labels/page-state.ts'
import { lookOf } from '../../../engine/scheme/scheme.ts'
import { count } from '../../../engine/wording.ts'
import { runCommand } from '../../shell/commands.ts'
import { show } from '../../shell/state.ts'
import { Button } from '../../ui/button.tsx'
import { Notice } from '../../ui/states.tsx'
import { choose, type OpenPage, outbox, useSession } from './session.ts'
import { hasCategory } from './view-options.ts'

/** What the labeller must know of this page. It lies in the side pane, so that the page never changes its size. */
export function Notices({ open }: { open: OpenPage }): ReactNode {
  const failure = useStore(outbox.state, (state) => (state.unsaved.length ? state.failure : undefined))
  const rankError = useSession((state) => state.rankError)
  const hidden = open.sheet.verdicts.filter((verdict) => verdict.hidden).length
  const gold = open.sheet.verdicts.flatMap((verdict, block) => (verdict.gold ? block : []))
  const isGoldSelected = useSession(({ selection }) =>
    selection.blocks.some((block) => open.sheet.verdicts[block]?.gold),
  )
  const { scheme, history } = open
  const isBare =
    (history.blind ? scheme.sparse : open.advice?.lacksPage === false) &&
    open.sheet.verdicts.length > 0 &&
    !open.sheet.verdicts.some(hasCategory)
  const unasked = unaskedOf(open.events, history.labeller, scheme).map((category) => lookOf(scheme, category).title)
  return (
    <div className="label-notices">
      {failure !== undefined && (
        <Notice tone="danger">
          <CircleAlert aria-hidden />
          <span className="grow">Your last edits are not saved. {messageOf(failure)}</span>
          <Button onClick={() => outbox.flush()}>Try again</Button>
        </Notice>
      )}
      {rankError !== undefined && (
        <Notice tone="warning">
          <CircleAlert aria-hidden />
          <span className="grow">The page could not be ranked. {messageOf(rankError)}</span>
        </Notice>
      )}
      {open.advice?.lacksPage && (
        <Notice tone="warning">
          <CircleAlert aria-hidden />
          <span className="grow">
            <bdi>{open.advice.via}</bdi> has no predictions for this page. Import some, or choose another method.
          </span>
        </Notice>
      )}
      {isBare && (
        <Notice>
          <Lightbulb aria-hidden />
          <span className="grow">
            {scheme.sparse
              ? 'Click what has a category and press its key. Once you finish the page, all the rest counts as having none.'
              : 'No model knows these categories yet. Click a block, widen it with ←, and press a category’s key. Your labels then suggest others.'}
          </span>
        </Notice>
      )}
      {unasked.length > 0 && (
        <Notice>
          <ListPlus aria-hidden />
          <span className="grow">
            New since you finished this page: <bdi>{unasked.join(', ')}</bdi>. Label any that it has, and finish it
            again.
          </span>
        </Notice>
      )}
      {flagsOf(open.events).map(({ labeller, note, anchor }) => (
        <Notice key={labeller} tone="warning">
          <Flag aria-hidden />
          <span className="grow">
            {labeller}: <bdi>{note || 'flagged'}</bdi>
          </span>
          {anchor && <Button onClick={() => show({ nodes: [anchor.node] })}>Show</Button>}
        </Notice>
      ))}
      {gold.length > 0 && (
        <Notice>
          <Gavel aria-hidden />
          <span className="grow">Gold on {count(gold.length, 'block')}</span>
          {isGoldSelected ? (
            <Button key="reopen" onClick={({ detail }) => detail < 2 && runCommand('label.reopen')}>
              Open again
            </Button>
          ) : (
            <Button key="show" onClick={() => choose(selectionOf(gold))}>
              Show
            </Button>
          )}
        </Notice>
      )}
      {hidden > 0 && (
        <Notice>
          <EyeOff aria-hidden />
          <span className="grow">{count(hidden, 'block')} hidden</span>
          <Button onClick={() => runCommand('label.unhide')}>Bring back</Button>
        </Notice>
      )}
    </div>
  )
}
