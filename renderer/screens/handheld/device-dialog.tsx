import { type ReactNode, useState } from 'react'
import { messageOf } from '../../../engine/errors.ts'
import type { Device } from '../../../engine/handheld/devices.ts'
import { api } from '../../api/api.ts'
import { Button } from '../../ui/button.tsx'
import { Dialog } from '../../ui/dialog.tsx'
import { Checkbox, Select, TextField } from '../../ui/fields.tsx'
import { NumberField } from '../../ui/number-field.tsx'
import { Notice } from '../../ui/states.tsx'

const NUMBERS = [
  ['width', 'Width (px)', 96, 2560],
  ['height', 'Height (px)', 96, 2560],
  ['pixelRatio', 'Pixel ratio', 1, 4],
  ['kilobitsPerSecond', 'Bandwidth (kbit/s)', 1, 1_000_000],
  ['latencyMilliseconds', 'Latency (ms)', 0, 10_000],
  ['partBytes', 'Bytes in a part', 2000, 4_000_000],
] as const

const SCREENS = [
  { value: '0', label: 'Colour' },
  { value: '16', label: '16 greys' },
  { value: '4', label: '4 greys' },
  { value: '2', label: 'Black and white' },
]

interface DeviceDialogProps {
  /** A new device has no id yet. */
  device: Device
  takenIds: string[]
  /** With the id of the device, if it was saved. */
  answer(id?: string): void
}

function unusedId(name: string, taken: string[]): string {
  const stem = (
    name
      .toLowerCase()
      .match(/[a-z\d]+/g)
      ?.join('-') ?? 'device'
  ).slice(0, 36)
  let id = stem
  for (let number = 2; taken.includes(id); number++) id = `${stem}-${number}`
  return id
}

export function DeviceDialog({ device, takenIds, answer }: DeviceDialogProps): ReactNode {
  const [draft, setDraft] = useState(device)
  const [error, setError] = useState<unknown>()
  const change = (changed: Partial<Device>): void => setDraft({ ...draft, ...changed })

  function save(): void {
    const id = device.id || unusedId(draft.name, takenIds)
    api.handheld.setDevice(id, { ...draft, id }).then(() => answer(id), setError)
  }

  const actions = (
    <>
      {device.id && (
        <Button variant="danger" onClick={() => api.handheld.setDevice(device.id).then(() => answer(), setError)}>
          Remove
        </Button>
      )}
      <Button variant="primary" type="submit">
        Save
      </Button>
    </>
  )
  return (
    <Dialog title={device.id ? device.name : 'Add a device'} actions={actions} onSubmit={save} onClose={() => answer()}>
      <TextField label="Name" required maxLength={60} value={draft.name} onChange={(name) => change({ name })} />
      <div className="handheld-numbers">
        {NUMBERS.map(([key, label, min, max]) => (
          <NumberField
            key={key}
            {...{ label, min, max }}
            whole={key !== 'pixelRatio' && key !== 'kilobitsPerSecond'}
            value={draft[key]}
            onChange={(value) => change({ [key]: value })}
          />
        ))}
      </div>
      <Select
        label="Screen"
        options={SCREENS}
        value={`${draft.greys}`}
        onChange={(greys) => change({ greys: Number(greys) as Device['greys'] })}
      />
      <TextField label="User agent" required value={draft.userAgent} onChange={(userAgent) => change({ userAgent })} />
      <Checkbox label="Touch screen" checked={draft.touch} onChange={(touch) => change({ touch })} />
      <Checkbox
        label="Shrinks pages that have no viewport tag, as phones do"
        checked={draft.layoutViewport}
        onChange={(layoutViewport) => change({ layoutViewport })}
      />
      {error !== undefined && <Notice tone="danger">{messageOf(error)}</Notice>}
    </Dialog>
  )
}
