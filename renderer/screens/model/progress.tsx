import { line } from 'd3'
import { ChartLine, EyeOff } from 'lucide-react'
import type { ReactNode } from 'react'
import { POOLED_PAGES } from '../../../engine/evaluation/prequential.ts'
import { describeAccepted, SUPPORT_UNIT } from '../../../engine/evaluation/report.ts'
import { namesOf } from '../../../engine/scheme/scheme.ts'
import { count } from '../../../engine/wording.ts'
import type { Progress, ProgressPoint } from '../../../main/training/running/progress.ts'
import { api } from '../../api/api.ts'
import { ExportButton } from '../../files/export-button.tsx'
import { show } from '../../shell/state.ts'
import { useScheme } from '../../store/scheme.ts'
import { useWorkspace } from '../../store/workspace.ts'
import { Button } from '../../ui/button.tsx'
import { CategoryChip } from '../../ui/category.tsx'
import { percent } from '../../ui/format.ts'
import { Section } from '../../ui/layout.tsx'
import { Empty, Loaded } from '../../ui/states.tsx'
import { useAsync } from '../../ui/use-async.ts'
import { type Axes, ChartFrame } from './chart-frame.tsx'
import { curveFigure } from './figures.ts'
import { useRunning } from './running.ts'
import { ACCEPTED_COLUMN } from './score-sections.tsx'
import { amountOf, figure } from './wording.ts'

const MOST_DOTS = 60

const axesOf = (points: ProgressPoint[]): Axes => ({
  axis: 'Pages finished',
  pages: [points[0].page - 1, points[points.length - 1].page],
  lowest: Math.min(...points.map(({ running, shipped = 1 }) => Math.min(running, shipped))),
})

function ExportProgress({ points }: Pick<Progress, 'points'>): ReactNode {
  const accepted = `At the last point: ${describeAccepted(points[points.length - 1].accepted)}`
  const table = {
    caption: `Macro F1 on finished pages, before they were learned from. ${accepted}`,
    columns: ['Pages finished', 'Pages pooled', 'Running model', 'Shipped model', ACCEPTED_COLUMN],
    rows: points.map(({ page, pages, running, shipped, accepted }) => [
      page,
      pages,
      running,
      shipped ?? null,
      accepted,
    ]),
  }
  const along = (model: 'running' | 'shipped'): [number, number][] =>
    points.flatMap(({ page, [model]: score }): [number, number][] => (score === undefined ? [] : [[page, score]]))
  const baseline = along('shipped')
  const note = `${baseline.length ? 'Dashed: the shipped model. ' : ''}${accepted}`
  return (
    <ExportButton
      name="progress"
      table={table}
      chart={curveFigure(axesOf(points), { course: along('running'), baseline }, note)}
    />
  )
}

function ProgressChart({ points }: Pick<Progress, 'points'>): ReactNode {
  const shipped = points.filter((point) => point.shipped !== undefined)
  return (
    <ChartFrame label="Macro F1 by the pages finished" {...axesOf(points)}>
      {(x, y) => {
        const course = (model: 'running' | 'shipped') =>
          line<ProgressPoint>(
            ({ page }) => x(page),
            (point) => y(point[model] ?? 0),
          )
        return (
          <>
            <path className="model-course" data-baseline d={course('shipped')(shipped) ?? ''} />
            <path className="model-course" d={course('running')(points) ?? ''} />
            {(points.length > MOST_DOTS ? points.slice(-1) : points).map(({ page, running }) => (
              <circle key={page} className="model-dot" cx={x(page)} cy={y(running)} r={4} />
            ))}
          </>
        )
      }}
    </ChartFrame>
  )
}

function CategoryScores({ categories }: Pick<Progress, 'categories'>): ReactNode {
  const present = namesOf(useScheme()).filter((category) => categories[category]?.support > 0)
  return (
    <table className="table model-curve" aria-label="Latest scores by category">
      <thead>
        <tr>
          <th scope="col">Category</th>
          {['Support, in blocks', 'Precision', 'Recall', 'F1'].map((title) => (
            <th key={title} scope="col" className="number">
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {present.map((category) => (
          <tr key={category}>
            <th scope="row">
              <CategoryChip category={category} />
            </th>
            <td className="number muted">{amountOf(categories[category].support)}</td>
            {(['precision', 'recall', 'f1'] as const).map((measure) => (
              <td key={measure} className="number">
                {figure(categories[category][measure])}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  )
}

function Report({ points, categories, blind }: Progress): ReactNode {
  const last = points.at(-1)
  if (!last && blind) {
    return (
      <Empty icon={EyeOff} title="The scores are hidden on pages that you label blind">
        They would tell you what was predicted there.
      </Empty>
    )
  }
  if (!last) {
    const action = <Button onClick={() => show({ screen: 'label' })}>Go to Label</Button>
    return (
      <Empty icon={ChartLine} title="No finished page has been scored yet" actions={action}>
        After each page that you finish, a model is trained again in the background. From the second page on, this shows
        how it improves.
      </Empty>
    )
  }
  const latest = last.pages > 1 ? `the last ${last.pages} pages` : 'the last page'
  const table = {
    caption: `The running model on ${latest}. ${describeAccepted(last.accepted)} ${SUPPORT_UNIT}`,
    columns: ['Category', 'Support', 'Precision', 'Recall', 'F1', ACCEPTED_COLUMN],
    rows: Object.entries(categories)
      .filter(([, { support }]) => support > 0)
      .map(([name, { support, precision, recall, f1 }]) => [name, support, precision, recall, f1, last.accepted]),
  }
  return (
    <div className="model-report">
      <Section
        title="Macro F1 on each finished page, before it was learned from"
        actions={<ExportProgress points={points} />}
      >
        <p role="status">
          On {latest} the running model scored <strong>{figure(last.running)}</strong>
          {last.shipped !== undefined && <>, and the shipped model (dashed) {figure(last.shipped)}</>}.
        </p>
        <ProgressChart points={points} />
        <p className="muted model-curve">
          Each point pools up to {POOLED_PAGES} pages. Accepted predictions flatter the model that made them, since a
          mistake that nobody notices counts as right: {percent(last.accepted)} of the labels on {latest} were accepted.
          A queue that puts doubtful pages first lowers the figure, and pages of known sites raise it. An evaluation
          tells how it does on other sites.
          {blind > 0 && ` Left out: ${count(blind, 'page')} that you label blind.`}
        </p>
      </Section>
      <Section title={`By category, on ${latest}`} actions={<ExportButton name="latest scores" table={table} />}>
        <CategoryScores categories={categories} />
      </Section>
    </div>
  )
}

export function RunningProgress(): ReactNode {
  const training = useRunning((state) => state.training)
  const { info, rows } = useWorkspace()
  const progress = useAsync(() => api.model.progress(), [training, info, rows])
  return <Loaded state={progress}>{(value) => <Report {...value} />}</Loaded>
}
