import { format } from 'd3'
import { type ReactNode, useState } from 'react'
import { messageOf } from '../../../../engine/errors.ts'
import { describeAccepted } from '../../../../engine/evaluation/report.ts'
import { methodNamed } from '../../../../engine/methods/rank.ts'
import { namesOf } from '../../../../engine/scheme/scheme.ts'
import { count } from '../../../../engine/wording.ts'
import type { SettingsScores } from '../../../../main/settings/score.ts'
import { api, useEvent } from '../../../api/api.ts'
import { ExportButton } from '../../../files/export-button.tsx'
import { select } from '../../../shell/state.ts'
import { useScheme } from '../../../store/scheme.ts'
import { useWorkspace } from '../../../store/workspace.ts'
import { Button } from '../../../ui/button.tsx'
import { CategoryChip } from '../../../ui/category.tsx'
import { Checkbox } from '../../../ui/fields.tsx'
import { Notice, Spinner } from '../../../ui/states.tsx'
import { useAsync } from '../../../ui/use-async.ts'
import { useChosenSettings } from '../settings.ts'
import { change, useInspector } from '../state.ts'
import { changedBlocks } from '../work/analysis.ts'
import { useGraphSession } from '../work/session.ts'
import { BlockRow } from './block-row.tsx'
import { differences } from './differences.ts'

const MOST_LISTED = 100

const f1Text = format('.3f')
const gainText = (gain: number): string => (Math.abs(gain) < 0.0005 ? '' : format('+.3f')(gain))

function ScoreTable({ scores: [before, after], pages, modelLabelled, acceptedShare }: SettingsScores): ReactNode {
  const { method } = useGraphSession()
  const scheme = useScheme()
  const row = (key: string, name: ReactNode, from: number, to: number): ReactNode => (
    <tr key={key}>
      <th scope="row">{name}</th>
      <td className="number">{f1Text(from)}</td>
      <td className="number">{f1Text(to)}</td>
      <td className="number" data-gain={Math.sign(to - from)}>
        {gainText(to - from)}
      </td>
    </tr>
  )
  const present = namesOf(scheme).filter((category) => after.categories[category]?.support > 0)
  const basis = `On ${count(pages, 'labelled page')}${modelLabelled ? ` (${modelLabelled} model-labelled)` : ''}, ranked without seeds.${methodNamed(method).scores ? ' Pages that the model was trained on flatter it.' : ''}`
  const table = {
    caption: `F1 of method ${method} under two rank settings. ${basis} ${describeAccepted(acceptedShare)}`,
    columns: ['Category', 'Compared', 'Shown', 'Accepted share'],
    rows: [
      ...present.map((name) => [name, before.categories[name].f1, after.categories[name].f1, acceptedShare]),
      ['Macro', before.macroF1, after.macroF1, acceptedShare],
    ],
  }
  return (
    <>
      <table className="graphs-ledger" aria-label="F1 on the labelled pages">
        <thead className="muted small">
          <tr>
            <th scope="col">F1</th>
            <th scope="col">Compared</th>
            <th scope="col">Shown</th>
            <th scope="col">Change</th>
          </tr>
        </thead>
        <tbody>
          {present.map((category) =>
            row(
              category,
              <CategoryChip category={category} />,
              before.categories[category].f1,
              after.categories[category].f1,
            ),
          )}
        </tbody>
        <tfoot>{row('macro', 'Macro', before.macroF1, after.macroF1)}</tfoot>
      </table>
      <div className="row">
        <p className="grow muted small">{basis}</p>
        <ExportButton name="F1 by settings" table={table} />
      </div>
    </>
  )
}

function Scores(): ReactNode {
  const { method } = useGraphSession()
  const { settings, compared } = useChosenSettings()
  const models = useInspector((state) => state.models)
  const { value, error, loading, reload } = useAsync(
    () => api.graphs.score(method, [compared, settings], { models }),
    [method, compared, settings, models],
  )
  useEvent('pagesChanged', ({ pages }) => pages.length > 0 && reload())
  if (error) return <Notice tone="danger">{messageOf(error)}</Notice>
  if (value?.unknownScheme)
    return (
      <Notice>
        No scores: the model knows none of these categories, and the running one has learned the very pages that would
        be scored. On Model, Evaluate scores the settings in use.
      </Notice>
    )
  if (value?.pages === 0) return <p className="muted">Label some pages to see what the settings do to F1.</p>
  const [before, after] = value?.scores.map(({ macroF1 }) => macroF1) ?? []
  return (
    <>
      {' '}
      <details className="graphs-details" aria-busy={loading}>
        <summary>
          <span className="grow">Macro F1{value && ` on ${count(value.pages, 'page')}`}</span>
          {loading && (
            <span className="loading row">
              <Spinner />
            </span>
          )}
          {value && (
            <strong className="number" data-gain={gainText(after - before) ? Math.sign(after - before) : 0}>
              {gainText(after - before) && `${f1Text(before)} → `}
              {f1Text(after)}
            </strong>
          )}
        </summary>
        {value && <ScoreTable {...value} />}
      </details>
      {value && <p className="muted small">{describeAccepted(value.acceptedShare)}</p>}
    </>
  )
}

/** What the shown settings change, against the compared ones. It stays in sight while the settings scroll. */
export function Effects(): ReactNode {
  const { analysis } = useGraphSession()
  const { settings, compared } = useChosenSettings()
  const [listing, setListing] = useState(false)
  const models = useInspector((state) => state.models)
  const hasModelLabels = useWorkspace(({ info }) => info?.labellers.some(({ kind }) => kind === 'model'))
  const changed = changedBlocks(analysis)
  const differing = differences(compared, settings)
  return (
    <section className="graphs-effects" aria-label="Effects">
      {analysis.ranking.converged === false && (
        <Notice tone="warning">A walk did not converge in {count(analysis.rounds, 'round')}.</Notice>
      )}
      <details className="graphs-details">
        <summary>{count(differing.length, 'setting differs', 'settings differ')}</summary>
        {differing.map(({ name, change }) => (
          <div key={name} className="graphs-plain small">
            <code className="grow">{name}</code>
            <span className="number">{change}</span>
          </div>
        ))}
      </details>
      <details className="graphs-details" onToggle={({ currentTarget }) => setListing(currentTarget.open)}>
        <summary>
          <span role="status">
            {count(changed.length, 'block')} changed category on this page
            {analysis.seeded ? ', leaving your labels aside' : ''}
          </span>
        </summary>
        {listing && changed.length > 0 && (
          <>
            {analysis.changes.slice(0, MOST_LISTED).map(({ block, from, to }) => (
              <BlockRow
                key={block}
                block={block}
                category={to}
                before={
                  <>
                    <CategoryChip category={from} compact outline />→
                  </>
                }
              />
            ))}
            <Button variant="quiet" onClick={() => select(changed)}>
              Select all {changed.length}
            </Button>
          </>
        )}
      </details>
      <Scores />
      {hasModelLabels && (
        <Checkbox label="Count model-labelled labels" checked={models} onChange={(on) => change({ models: on })} />
      )}
    </section>
  )
}
