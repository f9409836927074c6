import { Equal, Files, FileText, Link, List, Pin, Text } from 'lucide-react'
import type { ReactNode } from 'react'
import { sum } from '../../../../engine/numbers.ts'
import { addressOf, type Hpt, type HptElement, holdingOf, nameOf } from '../../../../engine/webs/hpt.ts'
import { count } from '../../../../engine/wording.ts'
import { percent } from '../../../ui/format.ts'
import { Badge } from '../../../ui/states.tsx'
import { openTemplate, useWebs } from '../state.ts'
import { MatchBadge } from '../status-badge.tsx'
import { duration, shortAddress, templateName } from '../wording.ts'
import { CARD, type Card, equivalentCounts } from './layout.ts'

function Page({ hpt }: { hpt: Hpt }): ReactNode {
  const error = useWebs(({ errors }) => errors[hpt.id])
  const Icon = hpt.shared ? Files : FileText
  const repeated = sum([...equivalentCounts(hpt).values()])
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
        <span className="grow">Template {hpt.id}</span>
        {error && <Badge tone="danger">not reached</Badge>}
        {!error && repeated > 0 && (
          <span className="row webs-equivalents" title={`${count(repeated, 'element')} of it repeat an earlier page`}>
            <Equal aria-hidden /> {repeated} repeated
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
        {pinned && <Pin role="img" aria-label="Pinned: it never lapses" />}
        {isDestination ? status && <MatchBadge status={status} /> : <Badge>lapsed</Badge>}
      </span>
      <span className="small muted truncate">
        {kind} · {visits ? count(visits, 'visit') : 'no visits'}
        {timeSpent !== undefined && ` · ${duration(timeSpent)}`}
      </span>
      <span className="row small muted">
        <span className="grow">Frequency {percent(frequency)}</span>
        <span>Recency {percent(recency)}</span>
      </span>
    </>
  )
}

export function TreeCard({ hpt, element, left, top }: Omit<Card, 'key'>): ReactNode {
  return (
    <button
      type="button"
      className="webs-card"
      data-kind={!element ? 'page' : element.isDestination ? 'destination' : 'lapsed'}
      style={{ left, top, width: CARD.width, height: CARD.height }}
      onClick={() => openTemplate(hpt.id, element?.id)}
    >
      {element ? <Destination hpt={hpt} element={element} /> : <Page hpt={hpt} />}
    </button>
  )
}
