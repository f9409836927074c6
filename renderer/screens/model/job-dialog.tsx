import { type ReactNode, useState } from 'react'
import { isOwnScheme } from '../../../engine/scheme/paper-names.ts'
import type { ListedModel } from '../../../main/ranking/model-files.ts'
import { useScheme } from '../../store/scheme.ts'
import { Button } from '../../ui/button.tsx'
import { Dialog } from '../../ui/dialog.tsx'
import { Checkbox, Select, TextField } from '../../ui/fields.tsx'
import { NumberField } from '../../ui/number-field.tsx'
import { LabelsField, usualLabels } from './labels-field.tsx'
import { freeName, isUsable } from './models.ts'
import { evaluate, train } from './state.ts'
import { fileNameOf, modelTitle } from './wording.ts'

export type Job = 'train' | 'evaluate'

/** No file can have this name. */
const NOTHING = '/'

const EXPLANATIONS: Record<Job, string> = {
  train:
    'Learns from the labelled pages and saves a model file in the workspace. The same labels and seed give the same model.',
  evaluate: 'Scores each labelled page by a model that was trained on the other folds. A fold never splits a site.',
}

export function JobDialog({ job, models, onClose }: { job: Job; models: ListedModel[]; onClose(): void }): ReactNode {
  const [name, setName] = useState(() => freeName(models))
  const [labels, setLabels] = useState(usualLabels)
  const scheme = useScheme()
  const bases = models.filter((model) => isUsable(model, scheme)).map(({ name }) => name)
  const [start, setStart] = useState(bases.includes('') ? '' : NOTHING)
  const [seed, setSeed] = useState(1)
  const [folds, setFolds] = useState(5)
  const [curve, setCurve] = useState(true)
  const starts = [
    ...bases.map((base) => ({ value: base, label: modelTitle(base) })),
    { value: NOTHING, label: 'Nothing: learn from these labels alone' },
  ]

  function submit(): void {
    const options = {
      ...labels,
      base: start === NOTHING ? '' : start,
      fromScratch: start === NOTHING,
      seed,
    }
    if (job === 'train') train(fileNameOf(name), options)
    else evaluate({ ...options, folds, curve })
    onClose()
  }

  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" variant="primary" data-autofocus={job === 'evaluate' || undefined}>
        {job === 'train' ? 'Train' : 'Evaluate'}
      </Button>
    </>
  )
  return (
    <Dialog
      title={job === 'train' ? 'Train a model' : 'Evaluate'}
      actions={actions}
      onSubmit={submit}
      onClose={onClose}
    >
      <p className="muted">
        {EXPLANATIONS[job]}
        {job === 'evaluate' && isOwnScheme(scheme) && ' If all pages are of one site, the folds are of pages.'}
      </p>
      {job === 'train' && <TextField label="Name" required maxLength={80} value={name} onChange={setName} />}
      <LabelsField value={labels} onChange={setLabels} />
      {bases.length ? (
        <Select label="Start from" options={starts} value={start} onChange={setStart} />
      ) : (
        <p className="muted">No model in the list knows these categories, so it learns from these labels alone.</p>
      )}
      <div className="row">
        {job === 'evaluate' && (
          <NumberField className="grow" label="Folds" whole min={2} max={20} value={folds} onChange={setFolds} />
        )}
        <NumberField className="grow" label="Seed" whole min={0} max={999_999_999} value={seed} onChange={setSeed} />
      </div>
      {job === 'evaluate' && (
        <Checkbox label="Draw a learning curve, which takes about twice as long" checked={curve} onChange={setCurve} />
      )}
    </Dialog>
  )
}
