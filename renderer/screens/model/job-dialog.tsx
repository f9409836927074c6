import { type ReactNode, useEffect, useState } from 'react'
import { messageOf } from '../../../engine/errors.ts'
import { isOutside } from '../../../engine/methods/rank.ts'
import { isOwnScheme } from '../../../engine/scheme/paper-names.ts'
import type { ListedModel } from '../../../main/ranking/model-files.ts'
import { useTask } from '../../shell/tasks.tsx'
import { useScheme } from '../../store/scheme.ts'
import { useWorkspace } from '../../store/workspace.ts'
import { Button } from '../../ui/button.tsx'
import { Dialog } from '../../ui/dialog.tsx'
import { Checkbox, Select, TextField } from '../../ui/fields.tsx'
import { NumberField } from '../../ui/number-field.tsx'
import { Notice } from '../../ui/states.tsx'
import { LabelsField, usualLabels } from './labels-field.tsx'
import { freeName, isUsable } from './models.ts'
import { evaluate, type JobForm, train, useModel } from './state.ts'
import { fileNameOf, modelTitle } from './wording.ts'

export type Job = JobForm['job']

/** No file can have this name. */
const NOTHING = '/'

const EXPLANATIONS: Record<Job, string> = {
  train:
    'Learns from the labelled pages and saves a model file in the workspace. The same labels and seed give the same model.',
  evaluate: 'Scores each labelled page by a model that was trained on the other folds. A fold never splits a site.',
}

export function JobDialog({ job, models, onClose }: { job: Job; models: ListedModel[]; onClose(): void }): ReactNode {
  const [kept] = useState(() => {
    const { refused } = useModel.getState()
    return refused?.job === job ? refused : undefined
  })
  const [name, setName] = useState(() => kept?.name ?? freeName(models))
  const [labels, setLabels] = useState(kept?.labels ?? usualLabels)
  const scheme = useScheme()
  const bases = models.filter((model) => isUsable(model, scheme)).map(({ name }) => name)
  const [start, setStart] = useState(
    () => [kept?.start, ''].find((each) => each === NOTHING || bases.some((base) => base === each)) ?? NOTHING,
  )
  const [seed, setSeed] = useState(kept?.seed ?? 1)
  const [folds, setFolds] = useState(kept?.folds ?? 5)
  const [curve, setCurve] = useState(kept?.curve ?? true)
  const hasOutside = useWorkspace(({ info }) => info?.methods.some(isOutside))
  const [untrained, setUntrained] = useState(kept?.untrained ?? false)
  const [submitted, setSubmitted] = useState(false)
  const failure = useModel((state) => (state.refused?.job === job ? state.failure : undefined))
  // It stays open until the job has begun, so that what is refused at once can be mended on the spot.
  const hasBegun = useTask('model') !== undefined
  useEffect(() => {
    if (submitted && hasBegun) onClose()
  }, [submitted, hasBegun])
  const starts = [
    ...bases.map((base) => ({ value: base, label: modelTitle(base) })),
    { value: NOTHING, label: 'Nothing: learn from these labels alone' },
  ]

  async function submit(): Promise<void> {
    if (submitted) return
    const options = {
      ...labels,
      base: start === NOTHING ? '' : start,
      fromScratch: start === NOTHING,
      seed,
    }
    const form = { job, name, labels, start, seed, folds, curve, untrained }
    setSubmitted(true)
    await (job === 'train'
      ? train(fileNameOf(name), options, form)
      : evaluate({ ...options, folds, curve, untrained }, form))
    setSubmitted(false)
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
      {job === 'evaluate' && hasOutside && (
        <Checkbox
          label="Train nothing: score the outside predictions as they are"
          checked={untrained}
          onChange={setUntrained}
        />
      )}
      {untrained ? null : bases.length ? (
        <Select label="Start from" options={starts} value={start} onChange={setStart} />
      ) : (
        <p className="muted">No model in the list knows these categories, so it learns from these labels alone.</p>
      )}
      {!untrained && bases.length > 0 && !bases.includes('') && (
        <p className="muted">The shipped model knows none of these categories.</p>
      )}
      <div className="row">
        {job === 'evaluate' && !untrained && (
          <NumberField className="grow" label="Folds" whole min={2} max={20} value={folds} onChange={setFolds} />
        )}
        <NumberField className="grow" label="Seed" whole min={0} max={999_999_999} value={seed} onChange={setSeed} />
      </div>
      {job === 'evaluate' && !untrained && (
        <Checkbox label="Draw a learning curve, which takes about twice as long" checked={curve} onChange={setCurve} />
      )}
      {failure !== undefined && <Notice tone="danger">{messageOf(failure)}</Notice>}
    </Dialog>
  )
}
