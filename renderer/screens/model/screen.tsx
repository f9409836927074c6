import { Download, FlaskConical, GraduationCap, X } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { messageOf } from '../../../engine/errors.ts'
import { isSameScheme } from '../../../engine/scheme/scheme.ts'
import { api } from '../../api/api.ts'
import { saveFile } from '../../files/pick.tsx'
import { useCommands } from '../../shell/commands.ts'
import { show } from '../../shell/state.ts'
import { useTask } from '../../shell/tasks.tsx'
import { useScheme } from '../../store/scheme.ts'
import { useWorkspace } from '../../store/workspace.ts'
import { Button, IconButton } from '../../ui/button.tsx'
import { dateAndTime, percent } from '../../ui/format.ts'
import { Pane, Panes, Spacer, Toolbar } from '../../ui/layout.tsx'
import { Empty, Notice, ProgressBar } from '../../ui/states.tsx'
import { Tabs } from '../../ui/tabs.tsx'
import { useAsync } from '../../ui/use-async.ts'
import { Comparison } from './comparison.tsx'
import { Curve } from './curve.tsx'
import { Folds } from './folds.tsx'
import { type Job, JobDialog } from './job-dialog.tsx'
import { Mistakes } from './mistakes.tsx'
import { addModel, ModelList } from './model-list.tsx'
import { RunningProgress } from './progress.tsx'
import { Scores } from './scores.tsx'
import { type ModelTab, useModel } from './state.ts'
import './model.css'

const TABS: { value: ModelTab; label: string }[] = [
  { value: 'progress', label: 'Progress' },
  { value: 'scores', label: 'Scores' },
  { value: 'mistakes', label: 'Confusion' },
  { value: 'curve', label: 'Learning curve' },
  { value: 'folds', label: 'Folds' },
  { value: 'compare', label: 'Compare models' },
]

/** The job that is running, or what the last one had to say. */
function JobStrip({ onRetry }: { onRetry(job: Job): void }): ReactNode {
  const task = useTask('model')
  const { failure, refused, notes } = useModel()
  if (task) {
    return (
      <div className="model-strip row">
        <strong>{task.title}</strong>
        <span className="grow truncate muted">{task.detail}</span>
        <ProgressBar label={task.title} done={task.done} total={task.total} />
        <span className="number muted">{percent(task.done ?? 0)}</span>
        <Button onClick={() => api.tasks.cancel(task.id)}>Cancel</Button>
      </div>
    )
  }
  if (!failure && notes.length === 0) return null
  return (
    <div className="model-strip row">
      <Notice tone={failure ? 'danger' : 'warning'}>{failure ? messageOf(failure) : notes.join(' ')}</Notice>
      <Spacer />
      {refused && <Button onClick={() => onRetry(refused.job)}>Change and retry…</Button>}
      <IconButton icon={X} label="Dismiss" onClick={() => useModel.setState({ failure: undefined, notes: [] })} />
    </div>
  )
}

function Results({ onEvaluate }: { onEvaluate?(): void }): ReactNode {
  const { tab, evaluated } = useModel()
  const hasLabels = useWorkspace(({ info }) => info?.labellers.length !== 0)
  const blocks = evaluated?.evaluation.sets[0]?.blocks
  if (!evaluated || !blocks) {
    const action = hasLabels ? (
      <Button disabled={!onEvaluate} onClick={onEvaluate}>
        Evaluate now…
      </Button>
    ) : (
      <Button onClick={() => show({ screen: 'label' })}>Go to Label</Button>
    )
    return (
      <Empty
        icon={FlaskConical}
        title={hasLabels ? 'Nothing has been evaluated yet' : 'There are no labels yet'}
        actions={action}
      >
        An evaluation scores each method on pages that it did not learn from, shows the blocks that it gets wrong, and
        tells whether more labels would help.
      </Empty>
    )
  }
  if (tab === 'mistakes') return <Mistakes blocks={blocks} scheme={evaluated.evaluation.scheme} />
  if (tab === 'curve') return <Curve points={evaluated.evaluation.curve} acceptedShare={blocks.acceptedShare} />
  return tab === 'folds' ? (
    <Folds folds={evaluated.evaluation.folds} />
  ) : (
    <Scores evaluated={evaluated} blocks={blocks} />
  )
}

export default function ModelScreen(): ReactNode {
  const { tab, evaluated, revision } = useModel()
  const models = useAsync(() => api.model.list(), [revision])
  const [job, setJob] = useState<Job>()
  const busy = useTask('model') !== undefined
  const scheme = useScheme()
  const showsEvaluation = tab !== 'progress' && tab !== 'compare'
  const exportScores = (): Promise<void> => saveFile('evaluation.json', `${JSON.stringify(evaluated?.evaluation)}\n`)
  useCommands([
    { id: 'model.evaluate', title: 'Evaluate…', keys: 'e', enabled: !busy, run: () => setJob('evaluate') },
    { id: 'model.train', title: 'Train a model…', keys: 't', enabled: !busy, run: () => setJob('train') },
    { id: 'model.cancel', title: 'Cancel training or evaluating', enabled: busy, run: () => api.tasks.cancel('model') },
    { id: 'model.export', title: 'Export the scores and folds', enabled: Boolean(evaluated), run: exportScores },
    { id: 'model.add', title: 'Add a model file…', run: addModel },
  ])

  return (
    <div className="column">
      <Toolbar title="Model">
        {evaluated && <span className="muted truncate">Evaluated {dateAndTime(evaluated.time)}</span>}
        <Spacer />
        <Button variant="quiet" icon={Download} disabled={!evaluated} onClick={exportScores}>
          Export scores and folds
        </Button>
        <Button icon={GraduationCap} title="Train a model (T)" disabled={busy} onClick={() => setJob('train')}>
          Train…
        </Button>
        <Button
          variant="primary"
          icon={FlaskConical}
          title="Evaluate (E)"
          disabled={busy}
          onClick={() => setJob('evaluate')}
        >
          Evaluate…
        </Button>
      </Toolbar>
      <Panes id="model">
        <Pane key="results" id="results" minSize={660}>
          <div className="column">
            <JobStrip onRetry={setJob} />
            {showsEvaluation && evaluated && !isSameScheme(evaluated.evaluation.scheme, scheme) && (
              <div className="model-strip row">
                <Notice tone="warning">
                  The categories have changed since this evaluation. It shows them as they were.
                </Notice>
              </div>
            )}
            <Tabs label="Results" tabs={TABS} value={tab} onChange={(chosen) => useModel.setState({ tab: chosen })}>
              {tab === 'progress' && <RunningProgress />}
              {tab === 'compare' && <Comparison models={models.value ?? []} busy={busy} />}
              {showsEvaluation && <Results onEvaluate={busy ? undefined : () => setJob('evaluate')} />}
            </Tabs>
            {job && models.value && <JobDialog job={job} models={models.value} onClose={() => setJob(undefined)} />}
          </div>
        </Pane>
        {/* The matrix and a page need all the room. */}
        {!(tab === 'mistakes' && evaluated) && (
          <Pane key="models" id="models" defaultSize={250} minSize={200}>
            <ModelList models={models} />
          </Pane>
        )}
      </Panes>
    </div>
  )
}
