import { EyeOff, Flag } from 'lucide-react'
import type { ReactNode } from 'react'
import type { PageStatus } from '../../../engine/labels/page-state.ts'
import { sum } from '../../../engine/numbers.ts'
import { LEFT_OUT } from '../../../engine/scheme/categories.ts'
import { namesOf } from '../../../engine/scheme/scheme.ts'
import { count } from '../../../engine/wording.ts'
import type { PageRow } from '../../../main/workspace/page-rows.ts'
import { frozenUrl } from '../../api/pipe.ts'
import { useDoubts } from '../../store/doubts.ts'
import { countsFor, isFor, isOutdated, isWithheld, statusFor, type Viewer } from '../../store/page-filter.ts'
import { usePageFilter } from '../../store/queue.ts'
import { useScheme } from '../../store/scheme.ts'
import { percent, proportion, readableAddress } from '../../ui/format.ts'
import { Badge } from '../../ui/states.tsx'

export const STATUS_NAMES: Record<PageStatus, string> = {
  new: 'Not started',
  started: 'Started',
  done: 'Done',
  skipped: 'Skipped',
}

const TONES = { new: 'neutral', started: 'accent', done: 'success', skipped: 'neutral' } as const

export function StatusBadge({ status }: { status: PageStatus }): ReactNode {
  return <Badge tone={TONES[status]}>{STATUS_NAMES[status]}</Badge>
}

/** Whose page it is, if not the viewer's. */
function othersOn({ work, assignment }: PageRow, labeller: string): string {
  const done = work.filter(({ status }) => status === 'done').map(({ name }) => name)
  if (done.length) return `Done by ${done.join(', ')}`
  return isFor({ assignment }, labeller) ? '' : `For ${assignment.to.join(', ')}`
}

export function PageItem({ row, viewer }: { row: PageRow; viewer: Viewer }): ReactNode {
  const doubt = useDoubts((state) => state.doubts.get(row.id))
  const whose = usePageFilter((filter) => filter.labeller)
  const counts = countsFor(row, viewer, whose)
  const labeller = whose || viewer.labeller
  const status = statusFor(row, labeller)
  const others = othersOn(row, labeller)
  const scheme = useScheme()
  const present = [...namesOf(scheme), LEFT_OUT].filter((category) => counts.has(category))
  const leaves = sum(present.map((category) => counts.get(category) ?? 0))
  // The few fields of a sparse page would not show among all its leaves.
  const whole = (scheme.sparse ? leaves : row.leaves) || 1
  const labelled = `${scheme.sparse ? count(leaves, 'leaf', 'leaves') : proportion(leaves / whole)} labelled`
  return (
    <>
      {row.thumbnail ? (
        <img className="pages-thumbnail" src={frozenUrl(row.thumbnail)} alt="" />
      ) : (
        <span className="pages-thumbnail" />
      )}
      <span className="pages-name grow">
        <bdi className="truncate">{row.title || 'Untitled'}</bdi>
        <span className="truncate muted small">{readableAddress(row.url) || row.source}</span>
      </span>
      {row.device && <Badge>{row.device}</Badge>}
      {row.flags.length > 0 && (
        <Badge tone="warning">
          <Flag aria-hidden /> Flagged
        </Badge>
      )}
      {row.disputes > 0 && !isWithheld(row, viewer) && (
        <Badge tone="danger">{count(row.disputes, 'disagreement')}</Badge>
      )}
      {isOutdated(row, labeller) && <Badge tone="warning">New category</Badge>}
      {row.assignment.blind && (
        <Badge>
          <EyeOff aria-hidden /> Shared
        </Badge>
      )}
      <span className="pages-labelled muted small number">
        <span className="truncate">{labelled}</span>
        <span className="pages-bar" aria-hidden>
          {present.map((category) => (
            <span
              key={category}
              data-category={category}
              style={{ width: `${(100 * (counts.get(category) ?? 0)) / whole}%` }}
            />
          ))}
        </span>
      </span>
      <span className="pages-status">
        {status === 'new' ? (
          <span className="muted small truncate" title={others}>
            {others || STATUS_NAMES.new}
          </span>
        ) : (
          <StatusBadge status={status} />
        )}
        {/* Where no model knows the categories, doubt is 1, or in a sparse scheme 0, and tells nothing. */}
        {doubt !== undefined && doubt > 0.001 && doubt < 0.999 && (
          <span className="pages-doubt muted small number" title="How unsure the ranker is of this page">
            {percent(doubt)} doubt
          </span>
        )}
      </span>
    </>
  )
}
