import { type ReactNode, useState } from 'react'
import type { Device } from '../../../../engine/handheld/devices.ts'
import { count } from '../../../../engine/wording.ts'
import type { ReadingOptions } from '../../../../main/reading/export.ts'
import { api } from '../../../api/api.ts'
import { pickSavePath } from '../../../files/pick.tsx'
import { ask } from '../../../ui/ask.tsx'
import { Button } from '../../../ui/button.tsx'
import { Dialog } from '../../../ui/dialog.tsx'
import { Segmented, Select, TextField } from '../../../ui/fields.tsx'
import { toast, toastError } from '../../../ui/toasts.tsx'
import { oneAtATime } from '../../one-at-a-time.ts'

type Choice = Omit<ReadingOptions, 'path'>

const FORMATS = {
  epub: { label: 'EPUB', name: 'personal-web.epub', about: 'A book of today’s stories, with a table of contents.' },
  site: {
    label: 'Offline site',
    name: 'personal-web',
    about: 'A folder of linked pages that opens without a network.',
  },
  feeds: {
    label: 'Atom feeds',
    name: 'feeds',
    about: 'A folder with a feed for each entry point, and an OPML list of them.',
  },
}

function ExportDialog({ devices, answer }: { devices: Device[]; answer(choice?: Choice): void }): ReactNode {
  const [format, setFormat] = useState<Choice['format']>('epub')
  const [chosen, setDevice] = useState<string>()
  const device = chosen ?? (format === 'site' ? 'android-phone' : 'e-reader')
  const [base, setBase] = useState('')
  const formats = Object.entries(FORMATS).map(([value, { label }]) => ({ value: value as Choice['format'], label }))
  return (
    <Dialog
      title="Export your personal web for reading"
      actions={
        <Button variant="primary" type="submit">
          Export…
        </Button>
      }
      onSubmit={() => answer({ format, device, base: base.trim() || undefined })}
      onClose={() => answer()}
    >
      <div>
        <Segmented label="Format" options={formats} value={format} onChange={(value) => setFormat(value)} />
      </div>
      <p className="muted">{FORMATS[format].about}</p>
      {format === 'feeds' ? (
        <TextField
          label="Address that the folder will be served at (optional)"
          type="url"
          value={base}
          onChange={setBase}
        />
      ) : (
        <Select
          label="Made for"
          options={devices.map(({ id, name }) => ({ value: id, label: name }))}
          value={device}
          onChange={setDevice}
        />
      )}
      <p className="muted small">
        To do this every morning, schedule
        <br />
        <code>
          pagewalk reading {format} {FORMATS[format].name}
        </code>
      </p>
    </Dialog>
  )
}

export const exportForReading = oneAtATime(async (): Promise<void> => {
  const devices = await api.handheld.devices()
  const choice = await ask<Choice | undefined>((answer) => <ExportDialog {...{ devices, answer }} />)
  const path = choice && (await pickSavePath({ title: 'Export for reading', name: FORMATS[choice.format].name }))
  if (!choice || !path) return
  const { summary, problems } = await api.handheld.exportReading({ ...choice, path })
  toast(summary)
  if (problems.length > 0) toastError(`${count(problems.length, 'problem')}. ${problems.slice(0, 3).join(' ')}`)
})
