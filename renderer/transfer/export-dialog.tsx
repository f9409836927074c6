import { type ReactNode, useState } from 'react'
import { messageOf } from '../../engine/errors.ts'
import { EXPORT_FORMAT_NAMES, EXPORT_FORMATS } from '../../engine/formats/formats.ts'
import { count } from '../../engine/wording.ts'
import type { ExportChoice } from '../../main/export/export.ts'
import type { ExportReport } from '../../main/export/export-job.ts'
import { api } from '../api/api.ts'
import { pickSavePath } from '../files/pick.tsx'
import { useTask } from '../shell/tasks.tsx'
import { useWorkspace } from '../store/workspace.ts'
import { Button } from '../ui/button.tsx'
import { Dialog } from '../ui/dialog.tsx'
import { Checkbox, Select } from '../ui/fields.tsx'
import { Notice } from '../ui/states.tsx'
import { useAsync } from '../ui/use-async.ts'
import { ProgressDialog } from './progress-dialog.tsx'
import { closeDialog, runExport, useTransfer } from './state.ts'

function choose(change: Partial<ExportChoice>): void {
  useTransfer.setState(({ choice }) => ({ choice: { ...choice, ...change }, error: undefined }))
}

async function start(choice: ExportChoice): Promise<void> {
  const { extension, title, labels } = EXPORT_FORMATS[choice.format]
  const stem = labels === 'none' || choice.format === 'study' ? choice.format : 'pagewalk-labels'
  const name = extension ? `${stem}.${extension}` : `pagewalk-${choice.format}`
  const out = await pickSavePath({ title: extension ? `Export as ${title}` : `A new folder for ${title}`, name })
  if (out) await runExport(choice, out)
}

function Exported({ pages, out, notes, failures }: ExportReport & { out: string }): ReactNode {
  const done = (
    <Button variant="primary" data-autofocus onClick={closeDialog}>
      Done
    </Button>
  )
  const lines = [...new Set([...failures, ...notes])]
  return (
    <Dialog title="Export" width={560} actions={done} onClose={closeDialog}>
      <Notice tone={failures.length ? 'warning' : 'success'}>
        Wrote {pages ? count(pages, 'page') : 'the categories'} to {out}.
        {failures.length > 0 && ` ${count(failures.length, 'page')} failed.`}
      </Notice>
      {lines.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        <ul className="transfer-list transfer-notes scroll" aria-label="What was left out" tabIndex={0}>
          {lines.map((line) => (
            <li key={line}>{line}</li>
          ))}
        </ul>
      )}
    </Dialog>
  )
}

function ExportForm(): ReactNode {
  const { choice: wanted, scopes, error } = useTransfer()
  const labellers = useWorkspace(({ info }) => info?.labellers) ?? []
  const [scopeName, setScopeName] = useState<string>(scopes[0]?.name ?? '')
  const { format, models = false, allPages = false } = wanted
  const scope = scopes.find(({ name }) => name === scopeName)
  // The one who was chosen last time may have been renamed since.
  const labeller = labellers.find(({ name }) => name === wanted.labeller)?.name
  const isWhole = format === 'study'
  const choice = isWhole ? { format } : { ...wanted, labeller, pages: scope?.ids }
  const preview = useAsync(() => api.transfer.previewExport(choice), [wanted, labeller, scope])
  const which = [
    { value: '', label: 'All in the workspace' },
    ...scopes.map(({ name, ids }) => ({ value: name, label: `The ${count(ids.length, `${name} page`)}` })),
  ]
  const holdsAll = EXPORT_FORMATS[format].labels === 'all'
  const whose = [
    { value: '', label: holdsAll ? 'Everyone’s, and gold' : 'Gold, else what all agree on' },
    ...labellers.map(({ name, kind }) => ({ value: name, label: kind === 'model' ? `${name} (model)` : name })),
  ]
  const holdsPages = EXPORT_FORMATS[format].labels !== 'none'
  const pages = holdsPages ? preview.value?.pages : undefined
  const unlabelled = pages && preview.value ? preview.value.among - pages - preview.value.modelLabelled : 0
  const fault = error ?? preview.error
  const actions = (
    <>
      <span className="grow muted" role="status">
        {pages !== undefined && (pages || isWhole ? count(pages, 'page') : 'No labelled pages')}
        {unlabelled > 0 && `, leaving out ${unlabelled.toLocaleString('en')} without such labels`}
        {Boolean(preview.value?.modelLabelled) && `; ${preview.value?.modelLabelled} with model-labelled labels only`}
      </span>
      <Button onClick={closeDialog}>Cancel</Button>
      <Button type="submit" variant="primary" disabled={holdsPages && !isWhole && !pages}>
        Export…
      </Button>
    </>
  )
  return (
    <Dialog title="Export" width={760} actions={actions} onSubmit={() => start(choice)} onClose={closeDialog}>
      <div className="transfer-formats" role="radiogroup" aria-label="Format">
        {EXPORT_FORMAT_NAMES.map((name) => (
          <label key={name}>
            <input
              type="radio"
              name="format"
              checked={name === format}
              data-autofocus={name === format || undefined}
              onChange={() => choose({ format: name })}
            />
            <span>{EXPORT_FORMATS[name].title}</span>
            <span className="muted">{EXPORT_FORMATS[name].about}</span>
          </label>
        ))}
      </div>
      <div className="transfer-choices stack">
        {holdsPages && !isWhole && (
          <div className="row">
            <Select label="Which pages" value={scope?.name ?? ''} options={which} onChange={setScopeName} />
            <Select
              label="Whose labels"
              value={labeller ?? ''}
              options={whose}
              onChange={(name) => choose({ labeller: name || undefined })}
            />
            <div className="stack">
              <Checkbox
                label="Pages without labels too"
                checked={allPages}
                onChange={(allPages) => choose({ allPages })}
              />
              <Checkbox
                label="Model-labelled labels where no person gave one"
                checked={models}
                disabled={labeller !== undefined}
                onChange={(models) => choose({ models })}
              />
            </div>
          </div>
        )}
        <p className="muted small">
          {isWhole &&
            'A study holds every page and everyone’s labels, whatever is selected or filtered. Removed pages stay behind.'}
          {'needsPages' in EXPORT_FORMATS[format] &&
            'These labels can be imported only where their pages are. To move both, export a study.'}
        </p>
      </div>
      {fault !== undefined && <Notice tone="danger">{messageOf(fault)}</Notice>}
    </Dialog>
  )
}

export function ExportDialog(): ReactNode {
  const exported = useTransfer(({ exported }) => exported)
  const task = useTask('export')
  if (task) return <ProgressDialog task={task} />
  return exported ? <Exported {...exported} /> : <ExportForm />
}
