import { type ReactNode, useState } from 'react'
import type { ListedModel } from '../../../main/ranking/model-files.ts'
import { Button } from '../../ui/button.tsx'
import { Dialog } from '../../ui/dialog.tsx'
import { Checkbox, Select, TextField } from '../../ui/fields.tsx'
import { NumberField } from '../../ui/number-field.tsx'
import { LabelsField, usualLabels } from './labels-field.tsx'
import { evaluate, train } from './state.ts'
import { modelTitle } from './wording.ts'

export type Job = 'train' | 'evaluate'

/** No file can have this name. */
const NOTHING = '/'

const EXPLANATIONS: Record<Job, string> = {
  train:
    'Learns from the labelled pages and saves a model file in the workspace. The same labels and seed give the same model.',
  evaluate: 'Scores each labelled page by a model that was trained on the other folds. A fold never splits a site.',
}

function freeName(models: ListedModel[]): string {
  let number = models.length
  while (models.some(({ name }) => name === `model-${number}.json`)) number++
  return `model-${number}`
}

export function JobDialog({ job, models, onClose }: { job: Job; models: ListedModel[]; onClose(): void }): ReactNode {
  const [name, setName] = useState(() => freeName(models))
  const [labels, setLabels] = useState(usualLabels)
  const [start, setStart] = useState('')
  const [seed, setSeed] = useState(1)
  const [folds, setFolds] = useState(5)
  const [curve, setCurve] = useState(true)
  const starts = [
    ...models
      .filter((model) => 'trainings' in model)
      .map((model) => ({ value: model.name, label: modelTitle(model.name) })),
    { value: NOTHING, label: 'Nothing: learn from these labels alone' },
  ]

  function submit(): void {
    const options = {
      ...labels,
      base: start === NOTHING ? '' : start,
      fromScratch: start === NOTHING,
      seed,
    }
    if (job === 'train') train(`${name.trim().replace(/\.json$/, '')}.json`, options)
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
      <p className="muted">{EXPLANATIONS[job]}</p>
      {job === 'train' && <TextField label="Name" required maxLength={80} value={name} onChange={setName} />}
      <LabelsField value={labels} onChange={setLabels} />
      <Select label="Start from" options={starts} value={start} onChange={setStart} />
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
