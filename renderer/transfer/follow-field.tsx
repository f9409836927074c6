import type { ReactNode } from 'react'
import { TextField } from '../ui/fields.tsx'
import { changeDraft } from './state.ts'

export function FollowField({ pages }: { pages?: number }): ReactNode {
  return (
    <TextField
      label="Follow links within the site, up to this many pages"
      inputMode="numeric"
      placeholder="Follow none"
      value={String(pages ?? '')}
      onChange={(text) => /^\d{0,6}$/.test(text) && changeDraft({ follow: Number(text) || undefined })}
    />
  )
}
