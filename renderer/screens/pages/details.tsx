import { ArchiveRestore, Tag, Trash2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { count } from '../../../engine/wording.ts'
import type { PageRow } from '../../../main/workspace/page-rows.ts'
import { runCommand } from '../../shell/commands.ts'
import { isWithheld, type Viewer } from '../../store/page-filter.ts'
import { Button } from '../../ui/button.tsx'
import { dateAndTime } from '../../ui/format.ts'
import { Section } from '../../ui/layout.tsx'
import { Badge, Notice } from '../../ui/states.tsx'
import { StatusBadge } from './page-item.tsx'

function OnePage({ row, viewer }: { row: PageRow; viewer: Viewer }): ReactNode {
  const { url, source, time, viewport, leaves, assignment, work, flags } = row
  return (
    <>
      <div className="pages-facts muted small">
        {url && <p>{url}</p>}
        <p>
          Captured {dateAndTime(time)} at {viewport.width}×{viewport.height}
          {row.device && ` as ${row.device}`}
          {source !== url && ` from ${source}`}; {count(leaves, 'leaf', 'leaves')}.
        </p>
        {assignment.to.length > 0 && (
          <p>
            For {assignment.to.join(', ')}
            {assignment.blind && ', to label blind'}.
          </p>
        )}
      </div>
      {work.map(({ name, kind, status }) => (
        <div key={name} className="row">
          <span className="grow truncate">{name}</span>
          {kind === 'model' ? <Badge>Model-labelled</Badge> : <StatusBadge status={status} />}
        </div>
      ))}
      {flags.map(({ labeller, note }) => (
        <Notice key={labeller} tone="warning">
          <strong>{labeller}:</strong>{' '}
          {labeller !== viewer.labeller && isWithheld(row, viewer)
            ? 'a note, hidden while you label blind'
            : note || 'flagged'}
        </Notice>
      ))}
    </>
  )
}

export function Details({ rows, viewer }: { rows: PageRow[]; viewer: Viewer }): ReactNode {
  const [first] = rows
  return (
    <Section title={rows.length > 1 ? `${count(rows.length, 'page')} selected` : 'This page'}>
      {rows.length === 1 && <OnePage row={first} viewer={viewer} />}
      <div className="row">
        {rows.length === 1 && !first.removed && (
          <Button icon={Tag} onClick={() => runCommand('pages.open')}>
            Label it
          </Button>
        )}
        <Button icon={first.removed ? ArchiveRestore : Trash2} onClick={() => runCommand('pages.remove')}>
          {first.removed ? 'Restore' : 'Remove'}
        </Button>
      </div>
    </Section>
  )
}
