import { Check, CheckCheck } from 'lucide-react'
import { type ReactNode, useEffect, useMemo, useRef } from 'react'
import type { AgreementOptions } from '../../../engine/labels/agreement.ts'
import { coverOf } from '../../../engine/labels/anchors.ts'
import { leavesOf } from '../../../engine/page/tree.ts'
import { lookOf, type Scheme } from '../../../engine/scheme/scheme.ts'
import type { SegmentedPage } from '../../../engine/segment/blocks.ts'
import type { DisputedPage } from '../../../main/workspace/comparison.ts'
import { FrozenPage, type FrozenPageHandle } from '../../frozen-page/frozen-page.tsx'
import { categoryMark, SELECTION_COLOUR } from '../../frozen-page/marks.ts'
import type { Mark } from '../../frozen-page/paint.ts'
import { type Command, useCommands } from '../../shell/commands.ts'
import { useScheme } from '../../store/scheme.ts'
import { Pane, Panes, Toolbar } from '../../ui/layout.tsx'
import { Empty, Failure, Loading } from '../../ui/states.tsx'
import { useAsync } from '../../ui/use-async.ts'
import { useSeen } from '../../ui/use-seen.ts'
import { DisagreementList, revealCurrent } from './disagreement-list.tsx'
import {
  follow,
  narrow,
  openPage,
  overlaps,
  pickBlock,
  runOf,
  settle,
  stepDisagreement,
  stepPage,
  undoSettling,
  useSettling,
} from './settle.ts'
import { reopenKeys, settlements } from './settlements.ts'

const IN_DISPUTE: Mark = { colour: '#c62f26', fill: 0.1, line: 'hatched', tag: '?' }

const commandsFor = (scheme: Scheme): Command[] =>
  [
    ...settlements(scheme).map(({ category, key }, index) => ({
      id: `settle.as.${index}`,
      title: `Settle as “${lookOf(scheme, category).title}”`,
      keys: key || undefined,
      repeats: false,
      run: () => settle(category),
    })),
    { id: 'settle.reopen', title: 'Open it again', keys: reopenKeys(scheme), repeats: false, run: () => settle(null) },
    { id: 'settle.next', title: 'Next disagreement', keys: 'ArrowDown', run: () => stepDisagreement(1) },
    { id: 'settle.previous', title: 'Previous disagreement', keys: 'ArrowUp', run: () => stepDisagreement(-1) },
    { id: 'settle.narrow', title: 'One block of it at a time', keys: 'ArrowRight', run: narrow },
    { id: 'settle.widen', title: 'The whole disagreement', keys: 'ArrowLeft', run: () => stepDisagreement(0) },
    { id: 'settle.next-page', title: 'Next page', keys: 'n', run: () => stepPage(1) },
    { id: 'settle.previous-page', title: 'Previous page', keys: 'p', run: () => stepPage(-1) },
    { id: 'settle.undo', title: 'Undo settling', keys: 'mod+z', run: () => undoSettling(false) },
    { id: 'settle.redo', title: 'Redo settling', keys: ['mod+shift+z', 'mod+y'], run: () => undoSettling(true) },
  ].map((command) => ({ ...command, group: 'Settle' }))

function DisputedView({ document, segmented }: { document: string; segmented: SegmentedPage }): ReactNode {
  const { disagreements, run } = useSettling()
  const view = useRef<FrozenPageHandle>(null)
  const { page, blocks } = segmented
  const nodes = useMemo(() => (run ? coverOf(page, leavesOf(page, 0).slice(...run)) : []), [page, run])
  const marks = useMemo(() => {
    let next = 0
    return blocks.map((block) => {
      const part = runOf(segmented, block)
      while (disagreements[next]?.leaves[1] <= part[0]) next++
      const found = disagreements.at(next)
      if (!found || !overlaps(found.leaves, part)) return undefined
      return found.gold ? categoryMark(found.gold, 'label') : IN_DISPUTE
    })
  }, [segmented, blocks, disagreements])
  useEffect(() => view.current?.reveal(nodes), [nodes])
  return (
    <FrozenPage
      ref={view}
      document={document}
      segmented={segmented}
      markOf={(block) => marks[block]}
      highlights={[{ nodes, colour: SELECTION_COLOUR }]}
      onPick={pickBlock}
    />
  )
}

export function Settling({ pages, options }: { pages: DisputedPage[]; options: AgreementOptions }): ReactNode {
  const page = useSettling((state) => state.page)
  const advancing = useSettling((state) => state.advancing)
  const seen = useSeen(advancing ? undefined : page?.id)
  useEffect(() => useSettling.setState({ seen }), [seen])
  const following = useAsync(() => follow(pages, options), [pages, options])
  const scheme = useScheme()
  useCommands(pages.length ? commandsFor(scheme) : [])
  // The switch that led here would keep the arrow keys to itself.
  useEffect(() => (document.activeElement as HTMLElement | null)?.blur(), [])
  if (!pages.length) {
    return (
      <Empty icon={CheckCheck} title="No disagreements">
        Wherever two or more have labelled the same thing, they chose the same category.
      </Empty>
    )
  }
  if (following.error) return <Failure error={following.error} retry={following.reload} />
  if (!page) return <Loading />
  return (
    <Panes id="agreement">
      <Pane id="pages" defaultSize={200} minSize={140}>
        <nav className="column" aria-label="Pages with disagreements">
          <Toolbar title="Pages" />
          <div className="grow scroll">
            {pages.map(({ id, title, url, open }) => (
              <button
                key={id}
                ref={id === page.id ? revealCurrent : undefined}
                type="button"
                className="list-row"
                title={`${title}\n${url}`}
                tabIndex={id === page.id ? 0 : -1}
                aria-current={id === page.id}
                onClick={() => openPage(id)}
              >
                <span className="grow truncate">{title}</span>
                {open ? <span className="muted number">{open}</span> : <Check aria-label="Settled" />}
              </button>
            ))}
          </div>
        </nav>
      </Pane>
      <Pane id="page" minSize={320}>
        <DisputedView document={page.document} segmented={page.segmented} />
      </Pane>
      <Pane id="disagreements" defaultSize={310} minSize={240}>
        <DisagreementList page={page.segmented.page} />
      </Pane>
    </Panes>
  )
}
