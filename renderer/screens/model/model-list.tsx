import { Download, FilePlus, Trash2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { methodNamed } from '../../../engine/methods/rank.ts'
import { counterpart, lookOf, type Scheme } from '../../../engine/scheme/scheme.ts'
import { count } from '../../../engine/wording.ts'
import type { ListedModel, TrainingSummary } from '../../../main/ranking/model-files.ts'
import { api, useEvent } from '../../api/api.ts'
import { pickFiles, saveFile } from '../../files/pick.tsx'
import { useScheme } from '../../store/scheme.ts'
import { useWorkspace } from '../../store/workspace.ts'
import { confirm } from '../../ui/ask.tsx'
import { Button, IconButton } from '../../ui/button.tsx'
import { Select } from '../../ui/fields.tsx'
import { dateAndTime } from '../../ui/format.ts'
import { Spacer, Toolbar } from '../../ui/layout.tsx'
import { Loaded, Notice } from '../../ui/states.tsx'
import { type Async, useAsync } from '../../ui/use-async.ts'
import { freeName, isUsable } from './models.ts'
import { PredictionsCard } from './predictions-card.tsx'
import { useRunning } from './running.ts'
import { RunningCard, UseBadge } from './running-card.tsx'
import { chooseModel } from './state.ts'
import { modelTitle } from './wording.ts'

export async function addModel(): Promise<void> {
  const [file] = await pickFiles({ title: 'Add a model file', extensions: ['json'] })
  if (file) await api.model.add(file)
}

async function remove(name: string): Promise<void> {
  const message = `${name} is deleted from the workspace, for everyone who shares it. The labels stay.`
  if (await confirm({ title: 'Delete this model?', message, action: 'Delete', danger: true })) {
    await api.model.remove(name)
  }
}

function describeTraining({ pages, sites, seed }: TrainingSummary, index: number): string {
  return `${index ? 'Then' : 'Trained on'} ${count(pages, 'page')} of ${count(sites, 'site')}${index ? `, seed ${seed}` : ''}.`
}

/** A model's own categories, and how they stand to the workspace's. */
function Categories({ own }: { own: Scheme }): ReactNode {
  const scheme = useScheme()
  const titles = own.categories.map(({ name }) => lookOf(own, name).title).join(', ')
  const { size: known } = new Set(own.categories.flatMap((category) => counterpart(scheme, category) ?? []))
  const { length: all } = scheme.categories
  return (
    <>
      <p className="muted small model-categories" title={titles}>
        {titles}
      </p>
      {known < all && (
        <p className="small">
          It knows {known || 'none'} of this workspace’s {all > 1 && `${all} `}categories.
        </p>
      )}
    </>
  )
}

function ModelCard({ model, inUse, idle }: { model: ListedModel; inUse: boolean; idle: boolean }): ReactNode {
  const scheme = useScheme()
  const { name, time } = model
  const title = modelTitle(name)
  const saveCopy = async (): Promise<void> => saveFile(name || 'model.json', await api.model.contents(name))
  return (
    <li className="model-card" aria-label={title} aria-current={inUse}>
      <div className="row">
        <strong className="grow truncate" title={title}>
          {title}
        </strong>
        {inUse && <UseBadge idle={idle} />}
        {!inUse && isUsable(model, scheme) && (
          <Button aria-label={`Use ${title}`} onClick={() => chooseModel(name)}>
            Use
          </Button>
        )}
      </div>
      {'error' in model ? (
        <Notice tone="warning">{model.error}</Notice>
      ) : (
        <>
          <p className="muted small">{model.trainings.map(describeTraining).join(' ')}</p>
          <Categories own={model.scheme} />
        </>
      )}
      <div className="row muted small">
        <span className="grow truncate">{time ? dateAndTime(time) : 'Comes with Pagewalk'}</span>
        <IconButton icon={Download} label={`Save a copy of ${title}`} onClick={saveCopy} />
        {name && <IconButton icon={Trash2} label={`Delete ${title}`} onClick={() => remove(name)} />}
      </div>
    </li>
  )
}

export function ModelList({ models }: { models: Async<ListedModel[]> }): ReactNode {
  const { model: chosen, method } = useWorkspace((state) => state.info?.preferences) ?? {}
  const methods = useWorkspace(({ info }) => info?.methods) ?? []
  const isRunningReady = useRunning(({ edition }) => edition && !edition.heldBack)
  const inUse = chosen ?? (isRunningReady ? undefined : '')
  const usesModel = !method || Boolean(methodNamed(method).scores)
  const predictions = useAsync(() => api.workspace.predictions(), [])
  useEvent('pagesChanged', predictions.reload)
  return (
    <aside className="column" aria-label="Models">
      <Toolbar title="Models">
        <Spacer />
        <IconButton icon={FilePlus} label="Add a model file" onClick={addModel} />
      </Toolbar>
      <div className="padded">
        <Select
          label="Method that ranks the pages"
          value={method ?? ''}
          options={methods.map((value) => ({ value, label: value }))}
          onChange={(method) => api.workspace.prefer({ method })}
        />
      </div>
      <Loaded state={models}>
        {(listed) => (
          <div className="grow scroll">
            <ul className="model-list">
              <RunningCard chosen={chosen === undefined} idle={!usesModel} freeName={freeName(listed)} />
              {listed.map((model) => (
                <ModelCard key={model.name} model={model} inUse={model.name === inUse} idle={!usesModel} />
              ))}
              {predictions.value?.map((own) => (
                <PredictionsCard key={`predictions ${own.name}`} {...own} inUse={own.name === method} />
              ))}
            </ul>
            <div className="stack padded">
              {chosen && !listed.some(({ name }) => name === chosen) && (
                <Notice tone="warning">The chosen model, {chosen}, is not in this workspace.</Notice>
              )}
              {!usesModel && <Notice>Pages are ranked by method {method} now, which uses no model.</Notice>}
            </div>
          </div>
        )}
      </Loaded>
    </aside>
  )
}
