import { Files, FileText, Link, List, Pin, Text } from 'lucide-react'
import type { ReactNode } from 'react'
import { shortAddress } from '../../../../engine/webs/headline-wording.ts'
import { addressOf, type Hpt, type HptElement, holdingOf, nameOf } from '../../../../engine/webs/hpt.ts'
import { count } from '../../../../engine/wording.ts'
import { percent } from '../../../ui/format.ts'
import { Badge } from '../../../ui/states.tsx'
import { openTemplate, useWebs } from '../state.ts'
import { MatchBadge } from '../status-badge.tsx'
import { duration, templateName } from '../wording.ts'
import { CARD, type Card } from './layout.ts'

function Page({ hpt, hasDraft }: { hpt: Hpt; hasDraft?: boolean }): ReactNode {
  const error = useWebs(({ errors }) => errors[hpt.id])
  const Icon = hpt.shared ? Files : FileText
  return (
    <>
      <span className="row">
        <Icon aria-hidden />
        <b className="grow truncate">{templateName(hpt)}</b>
      </span>
      <span className="small muted truncate">
        {hpt.shared ? `One template for ${URL.parse(hpt.url ?? '')?.host ?? 'all'}` : shortAddress(hpt.url)}
      </span>
      <span className="row small muted" title={error}>
        <span className="grow truncate">Template {hpt.id}</span>
        {error && <Badge tone="danger">not reached</Badge>}
        {hasDraft && (
          <span title="It has edits that are not saved, and so not yet in use">
            <Badge tone="warning">draft</Badge>
          </span>
        )}
      </span>
    </>
  )
}

function Destination({ hpt, element }: { hpt: Hpt; element: HptElement }): ReactNode {
  const status = useWebs(({ statuses }) => statuses[addressOf(hpt, element)])
  const { frequency = 0, recency = 0, timeSpent, visits, pinned, isDestination } = element
  const links = holdingOf(element) === 'links'
  const [Icon, kind] = !links
    ? [Text, 'Text']
    : element.kind === 'static'
      ? [Link, 'Static link']
      : [List, 'Dynamic links']
  return (
    <>
      <span className="row">
        <Icon aria-hidden />
        <b className="grow truncate">{nameOf(element)}</b>
        {pinned && <Pin role="img" aria-label="Pinned: kept even if you stop reading it" />}
        {isDestination && status && <MatchBadge status={status} />}
      </span>
      <span className="small muted truncate">
        {kind} · {visits ? count(visits, 'visit') : 'no visits'}
        {timeSpent !== undefined && ` · ${duration(timeSpent)}`}
      </span>
      {isDestination ? (
        <span className="row small muted">
          <span className="grow" title="Its share of your visits to this page’s destinations">
            Frequency {percent(frequency)}
          </span>
          <span title="Full after a visit, and a tenth less for each time that you pass it by">
            Recency {percent(recency)}
          </span>
        </span>
      ) : (
        <span className="row">
          <Badge>{element.recency === 0 ? 'off: not read lately' : 'switched off'}</Badge>
        </span>
      )}
    </>
  )
}

export function TreeCard({ hpt, element, left, top, hasDraft }: Omit<Card, 'key'> & { hasDraft?: boolean }): ReactNode {
  return (
    <button
      type="button"
      className="webs-card"
      data-kind={!element ? 'page' : element.isDestination ? 'destination' : 'off'}
      style={{ left, top, width: CARD.width, height: CARD.height }}
      onClick={() => openTemplate(hpt.id, element?.id)}
    >
      {element ? <Destination hpt={hpt} element={element} /> : <Page hpt={hpt} hasDraft={hasDraft} />}
    </button>
  )
}
