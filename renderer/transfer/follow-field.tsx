import type { ReactNode } from 'react'
import { TextField } from '../ui/fields.tsx'
import { changeDraft } from './state.ts'

export function FollowField({ pages }: { pages?: number }): ReactNode {
  return (
    <TextField
      label="Pages to collect by following links"
      inputMode="numeric"
      placeholder="None"
      value={String(pages ?? '')}
      onChange={(text) => /^\d{0,6}$/.test(text) && changeDraft({ follow: Number(text) || undefined })}
    />
  )
}
