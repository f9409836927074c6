import type { ReactNode } from 'react'
import type { Labeller } from '../../../engine/labels/events.ts'
import { sum } from '../../../engine/numbers.ts'
import { type Category, LEFT_OUT, NONE } from '../../../engine/scheme/categories.ts'
import { namesOf } from '../../../engine/scheme/scheme.ts'
import type { PageRow } from '../../../main/workspace/page-rows.ts'
import { countsFor, isFor, statusFor, type Viewer } from '../../store/page-filter.ts'
import { useScheme } from '../../store/scheme.ts'
import { CategoryChip } from '../../ui/category.tsx'
import { percent } from '../../ui/format.ts'
import { Section } from '../../ui/layout.tsx'
import { ProgressBar } from '../../ui/states.tsx'

const figure = (value: number): string => value.toLocaleString('en')

export function StudyProgress({
  rows,
  labellers,
  me,
}: {
  rows: PageRow[]
  labellers: Labeller[]
  me: string
}): ReactNode {
  const names = new Set([me, ...labellers.filter(({ kind }) => kind === 'person').map(({ name }) => name)])
  return (
    <Section title="Progress">
      {[...names].map((name) => {
        const statuses = rows
          .filter((row) => isFor(row, name) || statusFor(row, name) === 'done')
          .map((row) => statusFor(row, name))
        const [done, skipped] = ['done', 'skipped'].map(
          (wanted) => statuses.filter((status) => status === wanted).length,
        )
        return (
          <div key={name}>
            <div className="row">
              <span className="grow truncate">
                {name} {name === me && <span className="muted">(you)</span>}
              </span>
              <span className="muted small number">
                {figure(done)} of {figure(statuses.length)} done{skipped > 0 && `, ${figure(skipped)} skipped`}
              </span>
            </div>
            <ProgressBar label={`Progress of ${name}`} done={done + skipped} total={statuses.length || 1} />
          </div>
        )
      })}
    </Section>
  )
}

export function ClassBalance({
  rows,
  viewer,
  labeller,
}: {
  rows: PageRow[]
  viewer: Viewer
  labeller: string
}): ReactNode {
  const counts = rows.map((row) => countsFor(row, viewer, labeller))
  const scheme = useScheme()
  const totalOf = (category: Category): number => sum(counts.map((page) => page.get(category) ?? 0))
  const categories = [...namesOf(scheme), ...(totalOf(LEFT_OUT) ? [LEFT_OUT] : [])]
  const totals = categories.map(totalOf)
  const negatives = scheme.sparse ? totalOf(NONE) : 0
  const total = sum(totals)
  const whose = labeller || (viewer.blind ? viewer.labeller : '')
  return (
    <Section title="Class balance">
      <p className="muted small">
        {total ? 'Labelled leaves' : 'No labels yet'} on the listed pages, {whose ? `by ${whose}` : 'by people'}.
        {!total && ' Predictions do not count.'}
        {negatives > 0 && ` Another ${figure(negatives)} have no category.`}
      </p>
      {total > 0 &&
        categories.map((category, index) => (
          <div key={category} className="pages-balance">
            <CategoryChip category={category} />
            <span className="pages-bar" title={percent(totals[index] / total)}>
              <span data-category={category} style={{ width: `${(100 * totals[index]) / total}%` }} />
            </span>
            <span className="number small">{figure(totals[index])}</span>
          </div>
        ))}
    </Section>
  )
}
