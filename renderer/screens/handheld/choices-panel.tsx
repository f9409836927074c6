import { Pencil, Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import { DEVICES, type Device, deviceOfAgent } from '../../../engine/handheld/devices.ts'
import { PAPER_SCHEME, ROLES } from '../../../engine/scheme/paper-scheme.ts'
import { ask } from '../../ui/ask.tsx'
import { IconButton } from '../../ui/button.tsx'
import { CategoryChip } from '../../ui/category.tsx'
import { Checkbox } from '../../ui/fields.tsx'
import { Section, Spacer } from '../../ui/layout.tsx'
import { DeviceDialog } from './device-dialog.tsx'
import { MOST_DEVICES, toggled, useChoices } from './state.ts'

export function ChoicesPanel({
  devices,
  onDevicesChanged,
}: {
  devices: Device[]
  onDevicesChanged(): void
}): ReactNode {
  const { shown, deviceIds: stored } = useChoices()
  const deviceIds = stored.filter((id) => devices.some((device) => device.id === id))

  async function edit(device: Device): Promise<void> {
    const takenIds = devices.map(({ id }) => id)
    const id = await ask<string | undefined>((answer) => <DeviceDialog {...{ device, takenIds, answer }} />)
    if (id && !deviceIds.includes(id)) useChoices.setState({ deviceIds: [id, ...deviceIds].slice(0, MOST_DEVICES) })
    onDevicesChanged()
  }

  const add = (): Promise<void> => edit({ ...deviceOfAgent('', DEVICES), id: '', name: '' })
  return (
    <>
      <Section title="Devices" actions={<IconButton icon={Plus} label="Add a device" onClick={add} />}>
        {devices.map((device) => (
          <div key={device.id} className="row">
            <Checkbox
              label={device.name}
              checked={deviceIds.includes(device.id)}
              disabled={deviceIds.length >= MOST_DEVICES && !deviceIds.includes(device.id)}
              onChange={(wanted) => useChoices.setState({ deviceIds: toggled(deviceIds, device.id, wanted) })}
            />
            <Spacer />
            {!DEVICES.some(({ id }) => id === device.id) && (
              <IconButton icon={Pencil} label={`Edit ${device.name}`} onClick={() => edit(device)} />
            )}
            <span className="muted small number">
              {device.width}×{device.height}
            </span>
          </div>
        ))}
        {deviceIds.length >= MOST_DEVICES && <p className="muted small">Up to {MOST_DEVICES} are shown at once.</p>}
      </Section>
      <Section title="The reduced page shows">
        {ROLES.map((role) => (
          <Checkbox
            key={role}
            label={<CategoryChip category={role} scheme={PAPER_SCHEME} />}
            checked={shown.includes(role)}
            onChange={(wanted) => useChoices.setState({ shown: toggled(shown, role, wanted) })}
          />
        ))}
        <p className="muted small">The rest is one tap away, at the foot of each part.</p>
      </Section>
    </>
  )
}
