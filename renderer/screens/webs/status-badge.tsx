import type { ReactNode } from 'react'
import type { MatchStatus } from '../../../engine/webs/relocate/locate.ts'
import { Badge } from '../../ui/states.tsx'

const TONES = { matched: 'success', moved: 'warning', missing: 'danger' } as const

export function MatchBadge({ status }: { status: MatchStatus }): ReactNode {
  return <Badge tone={TONES[status]}>{status}</Badge>
}
