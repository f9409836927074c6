import { type ReactNode, useState } from 'react'
import { messageOf } from '../../../engine/errors.ts'
import { count } from '../../../engine/wording.ts'
import type { WorkspaceInfo } from '../../../main/api/services/workspace.ts'
import type { PageRow } from '../../../main/workspace/page-rows.ts'
import { api } from '../../api/api.ts'
import { Button } from '../../ui/button.tsx'
import { Dialog } from '../../ui/dialog.tsx'
import { TextArea } from '../../ui/fields.tsx'
import { NumberField } from '../../ui/number-field.tsx'
import { Notice } from '../../ui/states.tsx'
import { toast } from '../../ui/toasts.tsx'
import { STATUS_NAMES } from './page-item.tsx'

const SHARED_SHARE = 0.1

export function AssignDialog(props: { rows: PageRow[]; info: WorkspaceInfo; onClose(): void }): ReactNode {
  const { rows, info, onClose } = props
  const people = info.labellers.filter(({ kind }) => kind === 'person').map(({ name }) => name)
  const [text, setText] = useState(`${[...new Set([info.preferences.labeller, ...people])].join('\n')}\n`)
  const [shared, setShared] = useState(Math.ceil(rows.length * SHARED_SHARE))
  const [error, setError] = useState<unknown>()
  const names = text.split(/[\n,;]/).filter((name) => name.trim())
  const each = Math.ceil((rows.length - shared) / names.length)
  const assigned = rows.filter(({ assignment }) => assignment.to.length).length
  const labelled = rows.filter(({ work }) => work.some(({ kind }) => kind === 'person')).length

  async function assign(to: string[]): Promise<void> {
    await api.workspace.assign(
      rows.map(({ id }) => id),
      to,
      shared,
    )
    const pages = count(rows.length, 'page')
    toast(to.length ? `Split ${pages}. Now give each labeller a copy of the workspace.` : `Opened ${pages} to anyone.`)
    onClose()
  }

  return (
    <Dialog
      title={`Split ${count(rows.length, 'page')} among labellers`}
      onClose={onClose}
      onSubmit={() => assign(names).catch(setError)}
      actions={
        <>
          {assigned > 0 && <Button onClick={() => assign([]).catch(setError)}>Open them to anyone</Button>}
          <span className="grow" />
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={names.length < 2}>
            Split
          </Button>
        </>
      }
    >
      <TextArea
        label="Labellers, one on each line"
        rows={4}
        value={text}
        onChange={setText}
        onFocus={({ target }) => target.setSelectionRange(text.length, text.length)}
      />
      <NumberField
        label="Pages that everyone labels blind"
        hint="They show no predictions and nobody else’s labels, so agreement on them is a fair measure."
        whole
        min={0}
        max={rows.length}
        value={shared}
        onChange={setShared}
      />
      <p role="status">
        {names.length > 1 && each >= 0
          ? `Each gets up to ${count(each, 'page')} of their own, spread across the sites, and the shared ones.`
          : 'Name two labellers or more.'}
        {assigned > 0 && ` This replaces the earlier split of ${count(assigned, 'page')}; no label changes.`}
      </p>
      {labelled > 0 && shared > 0 && (
        <Notice tone="warning">
          People have already labelled {labelled.toLocaleString('en')} of these pages, perhaps not blind. To leave them
          out, filter the list by “{STATUS_NAMES.new}” first.
        </Notice>
      )}
      {error !== undefined && <Notice tone="danger">{messageOf(error)}</Notice>}
    </Dialog>
  )
}
