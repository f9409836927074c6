import { type ReactNode, useEffect, useEffectEvent } from 'react'
import { contentOf, elementById, type Hpt, type HptElement, splitAddress } from '../../../../engine/webs/hpt.ts'
import type { Retrieved } from '../../../../engine/webs/retrieve.ts'
import { shown } from '../../../../engine/webs/share/reveal.ts'
import type { Today } from '../../../../main/api/services/webs.ts'
import { api } from '../../../api/api.ts'
import { Button } from '../../../ui/button.tsx'
import { dateAndTime } from '../../../ui/format.ts'
import { Spacer } from '../../../ui/layout.tsx'
import { Notice } from '../../../ui/states.tsx'
import { ChoiceList, type Choosing, SampleLines } from '../choosing.tsx'
import { selectElement } from '../state.ts'
import { removeDestination, switchOff } from './edits.ts'

interface PointingProps {
  saved: Hpt
  today: Today
  /** The destination to mend; none if one is to be added. */
  found: Retrieved | undefined
  choosing: Choosing
  onDone(): void
  /** Turns to the destination's properties, after this edit if there is one. */
  onEdit(edit?: (element: HptElement) => void): void
}

function lastLines(element: HptElement): string[] {
  return contentOf(element)
    .flatMap((content) => {
      if (content.kind === 'static') return content.text ?? content.links ?? []
      const wanted = content.samples.filter((sample) => sample.wanted !== false).map(({ text, href }) => text || href)
      return wanted.length
        ? wanted
        : `Text about: ${content.signature?.map(shown).join(', ') ?? 'nothing that was kept'}`
    })
    .map(shown)
}

/** Pointing at a region of today's page, for a new destination or for one that was lost. */
export function Pointing({ saved, today, found, choosing, onDone, onEdit }: PointingProps): ReactNode {
  const element = found && elementById(saved, found.id)
  const { chosen } = choosing

  const offerBestGuess = useEffectEvent(async () => {
    const node = found?.links[0]?.node ?? found?.leftovers[0]?.node
    choosing.choose(node === undefined ? undefined : await api.webs.choiceAt(today.document, node))
  })
  useEffect(() => void offerBestGuess(), [])

  async function use(): Promise<void> {
    if (!chosen) return
    let id = found?.id
    if (id === undefined) [, id] = splitAddress(await api.webs.follow(today.document, chosen.marks, saved.id))
    else await api.webs.mend(saved.id, today.document, { ...chosen.marks, id })
    onDone()
    if (!found) selectElement(id)
  }

  return (
    <section className="column" aria-label={found ? `Mend ${found.name}` : 'Follow another region'}>
      <div className="grow stack scroll padded">
        {found?.status === 'missing' ? (
          <Notice tone="warning">
            “{found.name}” is missing from today’s page. If it has only moved, choose where it is now. If it is gone,
            switch it off or remove it.
          </Notice>
        ) : (
          <Notice>
            Choose {found ? `the region for “${found.name}”` : 'a region to follow'} below, or click it on the page.
          </Notice>
        )}
        <div className="webs-sides">
          {element && (
            <div className="stack">
              <h2>Last good match</h2>
              <div className="card">
                <div className="list-row">
                  <span className="grow truncate">{found.name}</span>
                  {element.kind === 'dynamic' && element.seen && (
                    <span className="small muted">{dateAndTime(element.seen)}</span>
                  )}
                </div>
                <SampleLines lines={lastLines(element)} />
              </div>
            </div>
          )}
          <div className="stack">
            <h2>On today’s page</h2>
            <ChoiceList today={today} choosing={choosing} />
          </div>
        </div>
      </div>
      <div className="row webs-hints webs-actions">
        {found?.status === 'missing' && (
          <>
            <Button onClick={() => onEdit()}>Edit</Button>
            <Button title="Stop looking for it, but keep its name and visits" onClick={() => onEdit(switchOff)}>
              Switch off
            </Button>
            <Button onClick={() => onEdit(removeDestination)}>Remove</Button>
          </>
        )}
        <Spacer />
        <Button onClick={onDone}>{found?.status === 'missing' ? 'Leave it' : 'Cancel'}</Button>
        <Button variant="primary" disabled={!chosen} onClick={use}>
          {found ? 'Use this region' : 'Follow this'}
        </Button>
      </div>
    </section>
  )
}
