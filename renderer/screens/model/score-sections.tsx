import type { ReactNode } from 'react'
import type { LeftOutPage } from '../../../engine/evaluation/cross-validate.ts'
import type { Estimate } from '../../../engine/evaluation/estimate.ts'
import { describeAccepted, describeLeftOut, SUPPORT_UNIT } from '../../../engine/evaluation/report.ts'
import type { Scoreboard } from '../../../engine/evaluation/scoreboard.ts'
import { namesOf, type Scheme } from '../../../engine/scheme/scheme.ts'
import { count } from '../../../engine/wording.ts'
import { ExportButton } from '../../files/export-button.tsx'
import { Section } from '../../ui/layout.tsx'
import { type Measure, ScoreTable, Whiskers } from './estimates.tsx'
import { whiskerFigure } from './figures.ts'

/** What a set of scores rests on. Every export says it too. */
export interface Basis {
  description: string
  acceptedShare?: number
}

interface SectionProps {
  title: string
  basis: Basis
  /** What the scores are of. */
  subject: 'Method' | 'Model'
}

export const ACCEPTED_COLUMN = 'Accepted share'

export function MacroSection({
  title,
  basis,
  subject,
  rows,
  children,
}: SectionProps & { rows: [string, Estimate][]; children?: ReactNode }): ReactNode {
  const table = {
    caption: `${title}, with 95% intervals. ${basis.description}`,
    columns: [subject, 'Macro F1', 'Low', 'High', ACCEPTED_COLUMN],
    rows: rows.map(([name, { value, low, high }]) => [name, value, low, high, basis.acceptedShare ?? null]),
  }
  const chart = whiskerFigure(rows, describeAccepted(basis.acceptedShare))
  return (
    <Section title={title} actions={<ExportButton name={title} table={table} chart={chart} />}>
      <p>{basis.description}</p>
      <Whiskers label={title} rows={rows} />
      {children}
    </Section>
  )
}

export function CategorySection({
  title,
  basis,
  subject,
  ...scores
}: SectionProps & { boards: [string, Scoreboard][]; measures: Measure[]; scheme: Scheme }): ReactNode {
  const table = {
    caption: `${title}. Low and High bound the 95% interval of F1. ${basis.description} ${SUPPORT_UNIT}`,
    columns: [subject, 'Category', 'Support', 'Precision', 'Recall', 'F1', 'Low', 'High', ACCEPTED_COLUMN],
    rows: scores.boards.flatMap(([name, { categories }]) =>
      namesOf(scores.scheme)
        .filter((category) => categories[category].support > 0)
        .map((category) => {
          const { support, precision, recall, f1 } = categories[category]
          const figures = [precision.value, recall.value, f1.value, f1.low, f1.high]
          return [name, category, Math.max(1, Math.round(support)), ...figures, basis.acceptedShare ?? null]
        }),
    ),
  }
  return (
    <Section title={title} actions={<ExportButton name={title} table={table} />}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div className="scroll" tabIndex={0}>
        <ScoreTable label={title} {...scores} />
      </div>
      <p className="muted small">{SUPPORT_UNIT}</p>
    </Section>
  )
}

export function LeftOut({ pages = [] }: { pages?: LeftOutPage[] }): ReactNode {
  if (pages.length === 0) return null
  return (
    <details>
      <summary>{count(pages.length, 'labelled page')} left out</summary>
      {describeLeftOut(pages).map((line) => (
        <p key={line} className="muted">
          {line}
        </p>
      ))}
    </details>
  )
}
