import type { ReactNode } from 'react'
import { count } from '../../engine/wording.ts'
import type { TaskState } from '../../main/tasks/tasks.ts'
import { api } from '../api/api.ts'
import { Button } from '../ui/button.tsx'
import { Dialog } from '../ui/dialog.tsx'
import { ProgressBar } from '../ui/states.tsx'
import { lastStep } from './last-step.ts'
import { closeDialog } from './state.ts'

export function ProgressDialog({ task: { id, title, done = 0, total, detail } }: { task: TaskState }): ReactNode {
  const actions = (
    <>
      <Button onClick={() => api.tasks.cancel(id)}>Stop</Button>
      <Button variant="primary" data-autofocus onClick={closeDialog}>
        Continue in the background
      </Button>
    </>
  )
  return (
    <Dialog title={title} width={560} actions={actions} onClose={closeDialog}>
      <div className="transfer-progress stack">
        <span className="number">
          {total ? `${done.toLocaleString('en')} of ${count(total, 'page')}` : count(done, 'page')}
        </span>
        <ProgressBar label={title} done={done} total={total} />
        <span className="muted small truncate">{lastStep(detail ?? 'Starting…')}</span>
      </div>
    </Dialog>
  )
}
