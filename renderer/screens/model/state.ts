import { create } from 'zustand'
import { isCancellation } from '../../../engine/errors.ts'
import type { TruthOptions } from '../../../engine/labels/truth.ts'
import { DEFAULT_METHOD } from '../../../engine/methods/rank.ts'
import type { Category } from '../../../engine/scheme/categories.ts'
import type { Learning, Results } from '../../../main/api/services/model.ts'
import { api, onEvent } from '../../api/api.ts'
import { useWorkspace } from '../../store/workspace.ts'
import { toast } from '../../ui/toasts.tsx'
import { loadRunning, useRunning } from './running.ts'
import { modelTitle } from './wording.ts'

export type ModelTab = 'progress' | 'scores' | 'mistakes' | 'curve' | 'folds' | 'compare'

export interface JobForm {
  job: 'train' | 'evaluate'
  name: string
  labels: TruthOptions
  start: string
  seed: number
  folds: number
  curve: boolean
  untrained: boolean
}

interface ModelState extends Results {
  tab: ModelTab
  /** Goes up whenever the models folder may have changed. */
  revision: number
  /** Why the last job was refused. */
  failure?: unknown
  /** What the dialog of that job held, to open with again. */
  refused?: JobForm
  /** What the last training had to say. */
  notes: string[]
  /** The place in the confusion matrix, and in the list behind it. */
  method: string
  cell?: { gold: Category; said: Category }
  mistake: number
}

/** It outlives the screen. The results of jobs are main's, so that every window has them, however it was loaded. */
export const useModel = create<ModelState>(() => ({
  tab: 'progress',
  revision: 0,
  notes: [],
  method: DEFAULT_METHOD,
  mistake: 0,
}))

async function fetchResults(): Promise<void> {
  const { evaluated, compared } = await api.model.results()
  useModel.setState((state) => ({
    evaluated,
    compared,
    ...(evaluated?.time === state.evaluated?.time ? {} : { method: DEFAULT_METHOD, cell: undefined, mistake: 0 }),
  }))
}

const refresh = (): Promise<void> => fetchResults().catch((failure) => useModel.setState({ failure }))

onEvent('modelsChanged', () => {
  useModel.setState(({ revision }) => ({ revision: revision + 1 }))
  const before = useModel.getState().evaluated?.time
  refresh().then(() => {
    const { evaluated, tab } = useModel.getState()
    if (evaluated?.time !== before && (tab === 'progress' || tab === 'compare')) useModel.setState({ tab: 'scores' })
  })
})

// Main leaves out the mistakes on blind pages.
useWorkspace.subscribe(({ info, rows }, before) => {
  const isReassigned = (): boolean =>
    [...(rows?.values() ?? [])].some(
      ({ id, assignment }) => assignment.blind !== (before.rows?.get(id)?.assignment.blind ?? false),
    )
  if (info?.preferences.blind !== before.info?.preferences.blind || (rows !== before.rows && isReassigned())) refresh()
})

await Promise.all([refresh(), loadRunning()])

if (useModel.getState().evaluated && !useRunning.getState().edition) useModel.setState({ tab: 'scores' })

async function attempt(job: () => Promise<void>, form?: JobForm): Promise<void> {
  useModel.setState({ failure: undefined, refused: undefined, notes: [] })
  try {
    await job()
  } catch (failure) {
    if (!isCancellation(failure)) useModel.setState({ failure, refused: form })
  }
}

/** Undefined for the running model. */
export async function chooseModel(name: string | undefined): Promise<void> {
  await api.workspace.prefer({ model: name })
}

export function train(name: string, options: Learning, form: JobForm): Promise<void> {
  return attempt(async () => {
    const { notes } = await api.model.train(name, options)
    useModel.setState({ notes })
    toast(`Trained “${modelTitle(name)}”.`, { label: 'Use it', run: () => chooseModel(name) })
  }, form)
}

export function evaluate(options: Parameters<typeof api.model.evaluate>[0], form: JobForm): Promise<void> {
  useModel.setState(({ tab }) => ({ tab: tab === 'progress' ? 'scores' : tab }))
  return attempt(() => api.model.evaluate(options), form)
}

export function compare(names: string[], labels: TruthOptions): Promise<void> {
  return attempt(async () => {
    useModel.setState({ compared: undefined })
    await api.model.compare(names, labels)
  })
}
