import type { ReactNode } from 'react'
import type { Status } from '../../../engine/webs/relocate/locate.ts'
import { Badge } from '../../ui/states.tsx'

const TONES = { matched: 'success', moved: 'warning', missing: 'danger' } as const

export function StatusBadge({ status }: { status: Status }): ReactNode {
  return <Badge tone={TONES[status]}>{status}</Badge>
}
