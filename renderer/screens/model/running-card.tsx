import { Save } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { messageOf } from '../../../engine/errors.ts'
import { count } from '../../../engine/wording.ts'
import { api } from '../../api/api.ts'
import { Button, IconButton } from '../../ui/button.tsx'
import { Dialog } from '../../ui/dialog.tsx'
import { TextField } from '../../ui/fields.tsx'
import { dateAndTime } from '../../ui/format.ts'
import { Badge, Notice } from '../../ui/states.tsx'
import { useRunning } from './running.ts'
import { chooseModel } from './state.ts'
import { fileNameOf } from './wording.ts'

function KeepDialog({ suggested, onClose }: { suggested: string; onClose(): void }): ReactNode {
  const [name, setName] = useState(suggested)
  const [saving, setSaving] = useState(false)
  const [error, setError] = useState<unknown>()
  function submit(): void {
    if (saving) return
    setSaving(true)
    api.model
      .keep(fileNameOf(name))
      .then(onClose, setError)
      .finally(() => setSaving(false))
  }
  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" variant="primary">
        Keep
      </Button>
    </>
  )
  return (
    <Dialog title="Keep the running model" actions={actions} onSubmit={submit} onClose={onClose}>
      <p className="muted">Saves it as it is now in the workspace, where colleagues and commands can use it.</p>
      <TextField label="Name" required maxLength={80} value={name} onChange={setName} />
      {error !== undefined && <Notice tone="danger">{messageOf(error)}</Notice>}
    </Dialog>
  )
}

/** Marks the chosen model, which is `idle` under a method that uses none. */
export function UseBadge({ idle }: { idle: boolean }): ReactNode {
  return idle ? <Badge>Chosen</Badge> : <Badge tone="accent">In use</Badge>
}

/** `chosen` means that no other model is. `freeName` is one that no model has. */
export function RunningCard({
  chosen,
  idle,
  freeName,
}: {
  chosen: boolean
  idle: boolean
  freeName: string
}): ReactNode {
  const { edition, training, waiting, failure } = useRunning()
  const [keeping, setKeeping] = useState(false)
  const inUse = chosen && edition !== undefined && !edition.heldBack
  return (
    <li className="model-card" aria-label="Running model" aria-current={inUse}>
      <div className="row">
        <strong className="grow truncate">Running model</strong>
        {inUse && <UseBadge idle={idle} />}
        {!chosen && (
          <Button aria-label="Use the running model" onClick={() => chooseModel(undefined)}>
            Use
          </Button>
        )}
      </div>
      <p className="muted small">
        {edition
          ? `Trained on ${count(edition.pages.length, 'finished page')}${edition.sampled ? ': the latest, and a sample of each site’s others' : ''}.`
          : (waiting ?? 'It is trained in the background after each page that you finish.')}
      </p>
      {edition?.heldBack && (
        <Notice>It has lately done worse than the shipped model, which stands in until it catches up.</Notice>
      )}
      {edition?.reads && (
        <p className="muted small">{edition.reads} A page that lacks any gets the shipped model’s answers.</p>
      )}
      {edition && edition.notes.length > 0 && <Notice tone="warning">{edition.notes.join(' ')}</Notice>}
      {failure && (
        <>
          <Notice tone="danger">Training failed. {failure}</Notice>
          <Button disabled={training} onClick={() => api.model.trainRunning()}>
            Try again
          </Button>
        </>
      )}
      <div className="row muted small">
        <span className="grow truncate">{training ? 'Training…' : edition && dateAndTime(edition.time)}</span>
        {edition && <IconButton icon={Save} label="Keep it in the workspace" onClick={() => setKeeping(true)} />}
      </div>
      {keeping && <KeepDialog suggested={freeName} onClose={() => setKeeping(false)} />}
    </li>
  )
}
