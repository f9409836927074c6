import { RotateCw } from 'lucide-react'
import { type ReactNode, type RefObject, useEffect, useEffectEvent, useRef } from 'react'
import { contains } from '../../../../engine/page/tree.ts'
import { shortAddress } from '../../../../engine/webs/headline-wording.ts'
import { elementsOf, type Hpt, type HptElement } from '../../../../engine/webs/hpt.ts'
import type { Today } from '../../../../main/api/services/webs.ts'
import { api } from '../../../api/api.ts'
import { FrozenPage, type FrozenPageHandle, type Highlight } from '../../../frozen-page/frozen-page.tsx'
import { Button, IconButton } from '../../../ui/button.tsx'
import { Toolbar } from '../../../ui/layout.tsx'
import { Failure, Loading } from '../../../ui/states.tsx'
import { toast } from '../../../ui/toasts.tsx'
import type { Async } from '../../../ui/use-async.ts'
import { type Choosing, COLOURS } from '../choosing.tsx'
import { selectElement, useWebs } from '../state.ts'
import { elementName } from '../wording.ts'
import type { Draft } from './use-draft.ts'

interface TodayPaneProps {
  ref: RefObject<FrozenPageHandle | null>
  saved: Hpt
  today: Async<Today>
  draft: Draft
  selected: HptElement | undefined
  /** While a region is being chosen, clicks and highlights are its. */
  choosing: Choosing | undefined
}

export function TodayPane({ ref, saved, today, draft, selected, choosing }: TodayPaneProps): ReactNode {
  const { value } = today
  const nodes = selected && draft.nodes?.get(selected.id)
  const clicked = useRef<number>(undefined)
  const reveal = useEffectEvent(() => nodes && clicked.current !== selected?.id && ref.current?.reveal(nodes))
  const shown = `${selected?.id} ${nodes?.[0]}`
  useEffect(() => void reveal(), [shown])

  function pick(block: number | undefined): void {
    if (!value || block === undefined) return
    const { page, blocks } = value.segmented
    const holders = elementsOf(draft.hpt.root).filter(({ id }) =>
      draft.nodes?.get(id)?.some((top) => contains(page, top, blocks[block].leaves[0])),
    )
    clicked.current = (holders.findLast(({ isDestination }) => isDestination) ?? holders.at(-1))?.id
    selectElement(clicked.current)
  }

  async function update(): Promise<void> {
    if (!value) return
    await api.webs.update(saved.id, value.document)
    toast('The template now follows today’s page.', {
      label: 'Show what changed',
      run: () => useWebs.setState({ tab: 'history' }),
    })
  }

  const highlights: Highlight[] = (draft.retrieved ?? [])
    .filter(({ id }) => id !== selected?.id)
    .map((found) => ({ nodes: found.nodes, colour: COLOURS.destination, fill: 0.05 }))
  if (selected && nodes)
    highlights.push({ nodes, colour: COLOURS.chosen, fill: 0.1, caption: elementName(selected).slice(0, 40) })

  return (
    <div className="column">
      <Toolbar>
        <h2>{saved.shared ? 'Latest article' : 'Today’s page'}</h2>
        <span className="grow truncate muted">{shortAddress(saved.url)}</span>
        <IconButton icon={RotateCw} label="Load the page again" disabled={today.loading} onClick={today.reload} />
        <Button
          title="Bring the template up to date with this page, as a recorded visit would"
          disabled={!value || draft.changed}
          onClick={update}
        >
          Update the template
        </Button>
      </Toolbar>
      <div className="grow column">
        {today.loading ? (
          <Loading label="Loading the page from its site…" />
        ) : value ? (
          <FrozenPage
            ref={ref}
            document={value.document}
            segmented={value.segmented}
            highlights={choosing?.highlights ?? highlights}
            onPick={choosing?.pick ?? pick}
          />
        ) : (
          <Failure title="Today’s page could not be loaded" error={today.error} retry={today.reload} />
        )}
      </div>
    </div>
  )
}
