import type { ReactNode } from 'react'
import { destinationsOf, nameOf } from '../../../../engine/webs/hpt.ts'
import type { Retrieved } from '../../../../engine/webs/retrieve.ts'
import { count } from '../../../../engine/wording.ts'
import { Button } from '../../../ui/button.tsx'
import { percent } from '../../../ui/format.ts'
import { selectElement } from '../state.ts'
import { MatchBadge } from '../status-badge.tsx'
import type { Draft } from './use-draft.ts'

interface DestinationsProps {
  draft: Draft
  selected: number | undefined
  /** Whether a region can be chosen on the page now. */
  canPoint: boolean
  onMend(id: number): void
  children: ReactNode
}

function yieldOf({ status, holds, links, text, confidence }: Retrieved): string {
  if (status === 'missing') return 'not on today’s page'
  const amount = holds === 'links' ? count(links.length, 'link') : count(text.length, 'character')
  return holds === 'article' ? amount : `${amount} · ${percent(confidence)} sure`
}

/** What each destination of the draft finds on today's page. */
export function Destinations({ draft, selected, canPoint, onMend, children }: DestinationsProps): ReactNode {
  const destinations = destinationsOf(draft.hpt)
  return (
    <section className="webs-destinations" aria-label="Destinations">
      <div className="row">
        <h2 className="grow">Destinations</h2>
        {children}
      </div>
      <div className="scroll">
        {!destinations.length && <p className="muted">None yet, so nothing of this page is retrieved.</p>}
        {destinations.map((element) => {
          const found = draft.retrieved?.find(({ id }) => id === element.id)
          return (
            <div key={element.id} className="row">
              <button
                type="button"
                className="list-row"
                aria-pressed={element.id === selected}
                onClick={() => selectElement(element.id)}
              >
                <span className="grow truncate">{nameOf(element)}</span>
                {found && <span className="small muted">{yieldOf(found)}</span>}
                {found && <MatchBadge status={found.status} />}
              </button>
              {found && found.holds !== 'article' && (
                <Button
                  variant={found.status === 'missing' ? 'normal' : 'quiet'}
                  aria-label={`${found.status === 'missing' ? 'Mend' : 'Change'} ${found.name}`}
                  disabled={!canPoint}
                  onClick={() => onMend(element.id)}
                >
                  {found.status === 'missing' ? 'Mend…' : 'Change…'}
                </Button>
              )}
            </div>
          )
        })}
      </div>
    </section>
  )
}
