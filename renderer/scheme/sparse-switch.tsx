import type { ReactNode } from 'react'
import { Switch } from '../ui/fields.tsx'

export function SparseSwitch(props: { checked: boolean; onChange(checked: boolean): void }): ReactNode {
  return (
    <div>
      <Switch label="Sparse: most blocks have no category" {...props} />
      <p className="muted small">
        For fields such as a price. What you leave unlabelled on a finished page is a negative.
      </p>
    </div>
  )
}
