import { FilePlus, FolderPlus, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { messageOf } from '../../engine/errors.ts'
import { VIEWPORT } from '../../engine/page/page.ts'
import { count } from '../../engine/wording.ts'
import type { ImportInput } from '../../main/import/import-journal.ts'
import { api } from '../api/api.ts'
import { pickFiles } from '../files/pick.tsx'
import { useTask } from '../shell/tasks.tsx'
import { Button, IconButton } from '../ui/button.tsx'
import { Dialog } from '../ui/dialog.tsx'
import { Checkbox, Select, TextArea, TextField } from '../ui/fields.tsx'
import { Notice } from '../ui/states.tsx'
import { useAsync } from '../ui/use-async.ts'
import { FollowField } from './follow-field.tsx'
import { ImportReport } from './import-report.tsx'
import { lastStep } from './last-step.ts'
import { ProgressDialog } from './progress-dialog.tsx'
import { addSources, changeDraft, closeDialog, runImport, useTransfer } from './state.ts'

const DELAYS = [
  { value: '0', label: 'No pause' },
  { value: '1', label: '1 second' },
  { value: '3', label: '3 seconds' },
  { value: '10', label: '10 seconds' },
]

const ENCODINGS = [
  { value: '', label: 'Unknown: list them as failed' },
  ...[
    ['windows-1252', 'Western'],
    ['windows-1250', 'Central European'],
    ['iso-8859-2', 'Central European'],
    ['windows-1257', 'Baltic'],
    ['windows-1251', 'Cyrillic'],
    ['koi8-r', 'Cyrillic'],
    ['windows-1253', 'Greek'],
    ['windows-1254', 'Turkish'],
    ['windows-1255', 'Hebrew'],
    ['windows-1256', 'Arabic'],
    ['windows-874', 'Thai'],
    ['windows-1258', 'Vietnamese'],
    ['gbk', 'Simplified Chinese'],
    ['big5', 'Traditional Chinese'],
    ['shift_jis', 'Japanese'],
    ['euc-jp', 'Japanese'],
    ['euc-kr', 'Korean'],
    ['utf-8', 'Damaged Unicode'],
  ].map(([value, script]) => ({ value, label: `${script} (${value})` })),
]

function describeInput({ sources, addresses = '' }: ImportInput): string {
  const lines = addresses.split('\n').filter((line) => line.trim()).length
  const names = [...sources.map(lastStep), ...(lines ? [count(lines, 'address', 'addresses')] : [])]
  return names.length > 2 ? `${names[0]} and ${names.length - 1} more` : names.join(' and ')
}

function Unfinished(): ReactNode {
  const { value = [], reload } = useAsync(() => api.transfer.unfinishedImports(), [])
  function resume(input: ImportInput): Promise<void> {
    changeDraft({
      addresses: '',
      url: undefined,
      follow: undefined,
      encoding: undefined,
      device: undefined,
      predictions: undefined,
      ...input,
    })
    return runImport({ afresh: false })
  }
  return value.map(({ id, input, withheld }) => (
    <Notice key={id}>
      <div className="row grow">
        <span className={withheld ? 'grow' : 'grow truncate'}>
          Not finished: {describeInput(input)}
          {withheld > 0 && `. Credentials are not kept, so enter ${count(withheld, 'address', 'addresses')} again.`}
        </span>
        <Button onClick={() => resume(input)}>Resume</Button>
        <Button variant="quiet" onClick={() => api.transfer.forgetImport(id).then(reload)}>
          Forget
        </Button>
      </div>
    </Notice>
  ))
}

function Sources({ sources, isPredictions }: { sources: string[]; isPredictions: boolean }): ReactNode {
  return (
    <div className="field">
      <div className="row">
        <Button
          icon={FilePlus}
          onClick={() => pickFiles({ title: 'Files to import', multiple: true }).then(addSources)}
        >
          Add files…
        </Button>
        <Button
          icon={FolderPlus}
          onClick={() => pickFiles({ title: 'A folder to import', kind: 'folder' }).then(addSources)}
        >
          Add a folder…
        </Button>
      </div>
      {sources.length > 0 && (
        <ul className="transfer-list scroll" aria-label="Files and folders to import">
          {sources.map((path) => (
            <li key={path} className="row" title={path}>
              <span className="grow truncate">{lastStep(path)}</span>
              <IconButton
                icon={X}
                label={`Leave out ${lastStep(path)}`}
                onClick={() => changeDraft({ sources: sources.filter((other) => other !== path) })}
              />
            </li>
          ))}
        </ul>
      )}
      <span className="muted small">
        {isPredictions
          ? 'What classify --json prints, Label Studio tasks with predictions, or a CSV table with the columns page, path and category. They never count as labels.'
          : 'HTML, MHTML, webarchive, WARC, WACZ, HAR, a list of addresses, a sitemap, a feed or OPML; labels from Pagewalk, Label Studio or as Web Annotations; Fathom’s samples; or a study or another workspace.'}
      </span>
    </div>
  )
}

function DeviceChoice({ device = '' }: { device?: string }): ReactNode {
  const { value = [] } = useAsync(() => api.handheld.devices(), [])
  const devices = value.map(({ id, name, width, height }) => ({ value: id, label: `${name} (${width}×${height})` }))
  return (
    <Select
      label="Capture as"
      value={device}
      options={[{ value: '', label: `Desktop (${VIEWPORT.width}×${VIEWPORT.height})` }, ...devices]}
      onChange={(device) => changeDraft({ device: device || undefined })}
    />
  )
}

export function ImportDialog(): ReactNode {
  const { draft, imported, error } = useTransfer()
  const task = useTask('import')
  if (task) return <ProgressDialog task={task} />
  if (imported) return <ImportReport outcome={imported} />
  const { sources, addresses = '', delay = 1, keepDuplicates = false, encoding = '', predictions } = draft
  const isPredictions = predictions !== undefined
  const ready = isPredictions
    ? sources.length > 0 && predictions.trim() !== ''
    : sources.length > 0 || addresses.trim() !== ''
  const start = (): Promise<void> => runImport({ afresh: true })
  const actions = (
    <>
      <Button onClick={closeDialog}>Cancel</Button>
      <Button type="submit" variant="primary" disabled={!ready}>
        Import
      </Button>
    </>
  )
  return (
    <Dialog title="Import" width={560} actions={actions} onSubmit={start} onClose={closeDialog}>
      <Unfinished />
      {!isPredictions && (
        <TextArea
          label="Addresses, one on each line"
          rows={4}
          spellCheck={false}
          placeholder="https://example.org/"
          value={addresses}
          onChange={(addresses) => changeDraft({ addresses })}
          onKeyDown={(event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && ready && start()}
        />
      )}
      <Sources sources={sources} isPredictions={isPredictions} />
      <Checkbox
        label="These files hold another program’s predictions"
        checked={isPredictions}
        onChange={(checked) =>
          changeDraft({ predictions: checked ? lastStep(sources[0] ?? '').split('.')[0] : undefined })
        }
      />
      {isPredictions && (
        <TextField
          label="Name of the method"
          value={predictions}
          onChange={(predictions) => changeDraft({ predictions })}
        />
      )}
      {!isPredictions && (
        <div className="transfer-options">
          <DeviceChoice device={draft.device} />
          <Select
            label="Encoding, if undeclared and not UTF-8"
            value={encoding}
            options={ENCODINGS}
            disabled={sources.length === 0}
            onChange={(encoding) => changeDraft({ encoding })}
          />
          <FollowField pages={draft.follow} />
          <Select
            label="Between visits to one host"
            value={String(delay)}
            options={DELAYS}
            onChange={(delay) => changeDraft({ delay: Number(delay) })}
          />
          <Checkbox
            label="Also add a page that shows the same as another of its site"
            checked={keepDuplicates}
            onChange={(keepDuplicates) => changeDraft({ keepDuplicates })}
          />
        </div>
      )}
      {error !== undefined && <Notice tone="danger">{messageOf(error)}</Notice>}
    </Dialog>
  )
}
