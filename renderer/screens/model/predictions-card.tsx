import { Trash2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { count } from '../../../engine/wording.ts'
import type { ListedPredictions } from '../../../main/workspace/prediction-store.ts'
import { api } from '../../api/api.ts'
import { confirm } from '../../ui/ask.tsx'
import { IconButton } from '../../ui/button.tsx'
import { dateAndTime } from '../../ui/format.ts'
import { Badge } from '../../ui/states.tsx'

async function remove(name: string): Promise<void> {
  const message = `“${name}” is removed from the workspace, for everyone who shares it. Labels stay, also those that were accepted from it. Importing its file again brings it back.`
  if (await confirm({ title: 'Remove these predictions?', message, action: 'Remove', danger: true }))
    await api.workspace.removePredictions(name)
}

export function PredictionsCard({ name, pages, time, inUse }: ListedPredictions & { inUse: boolean }): ReactNode {
  return (
    <li className="model-card" aria-label={name} aria-current={inUse}>
      <div className="row">
        <strong className="grow truncate" title={name}>
          {name}
        </strong>
        {inUse && <Badge tone="accent">In use</Badge>}
      </div>
      <p className="muted small">What another program says of {count(pages, 'page')}.</p>
      <div className="row muted small">
        <span className="grow truncate">{dateAndTime(time)}</span>
        <IconButton icon={Trash2} label={`Remove ${name}`} onClick={() => remove(name)} />
      </div>
    </li>
  )
}
