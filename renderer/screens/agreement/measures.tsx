import type { ReactNode } from 'react'
import type { PairAgreement } from '../../../engine/labels/agreement.ts'
import { explainNegatives, FEW_CATEGORIES, shownConfusion } from '../../../engine/labels/agreement-tables.ts'
import { formatCoefficient } from '../../../engine/labels/coefficients.ts'
import { sum } from '../../../engine/numbers.ts'
import { count } from '../../../engine/wording.ts'
import type { Comparison } from '../../../main/workspace/comparison.ts'
import { CategoryChip } from '../../ui/category.tsx'
import { proportion } from '../../ui/format.ts'
import { Section } from '../../ui/layout.tsx'
import { Notice } from '../../ui/states.tsx'

const leavesIn = (amount: number): string => count(amount, 'leaf', 'leaves')

function Figures({
  heading,
  values,
  strong,
}: {
  heading: ReactNode
  values: (number | null)[]
  strong?: boolean
}): ReactNode {
  const Value = strong ? 'strong' : 'span'
  return (
    <tr>
      <th scope="row">{heading}</th>
      {values.map((value, at) => (
        <td key={at} className="number">
          <Value>{formatCoefficient(value)}</Value>
        </td>
      ))}
    </tr>
  )
}

function Coefficients({
  comparison: { categories, alpha, alphaByCategory, pairs },
}: {
  comparison: Comparison
}): ReactNode {
  return (
    <table className="table agreement-table" aria-label="Coefficients">
      <thead>
        <tr>
          <td />
          <th scope="col" className="number">
            Krippendorff’s alpha
          </th>
          {pairs.map(({ labellers }) => (
            <th key={labellers.join('\n')} scope="col" className="number">
              Cohen’s kappa <div className="muted small">{labellers.join(' and ')}</div>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        <Figures strong heading={<strong>Overall</strong>} values={[alpha, ...pairs.map(({ kappa }) => kappa)]} />
        {categories
          .filter((category) => category !== null)
          .map((category) => (
            <Figures
              key={category}
              heading={<CategoryChip category={category} />}
              values={[alphaByCategory[category], ...pairs.map(({ kappaByCategory }) => kappaByCategory[category])]}
            />
          ))}
      </tbody>
    </table>
  )
}

function Confusion({ comparison, pair }: { comparison: Comparison; pair: PairAgreement }): ReactNode {
  const { labellers, leaves, observed } = pair
  const { names, counts: confusion } = shownConfusion(comparison, pair)
  const compact = names.length > FEW_CATEGORIES
  const shade = (amount: number, row: number, column: number): string =>
    `color-mix(in srgb, var(${row === column ? '--success' : '--danger'}) ${amount ? 6 + (24 * amount) / sum(confusion[row]) : 0}%, transparent)`
  return (
    <Section title={`${labellers[0]} and ${labellers[1]}`}>
      <p className="muted">
        Alike on {proportion(observed ?? 0)} of {leavesIn(leaves)}. Rows are what {labellers[0]} said, and columns what{' '}
        {labellers[1]} said.
        {names.length < comparison.categories.length && ' Categories that neither used are not shown.'}
      </p>
      <table
        className="table agreement-table"
        data-compact={compact || undefined}
        aria-label={`Confusion matrix of ${labellers.join(' and ')}`}
      >
        <thead>
          <tr>
            <td />
            {names.map((category) => (
              <th key={category} scope="col" className="number">
                <CategoryChip category={category} compact={compact} />
              </th>
            ))}
            <th scope="col" className="number">
              All
            </th>
          </tr>
        </thead>
        <tbody>
          {names.map((category, row) => (
            <tr key={category}>
              <th scope="row">
                <CategoryChip category={category} />
              </th>
              {confusion[row].map((amount, column) => (
                <td
                  key={names[column]}
                  className={amount ? 'number' : 'number muted'}
                  style={{ background: shade(amount, row, column) }}
                >
                  {amount || !compact ? amount.toLocaleString('en') : '·'}
                </td>
              ))}
              <td className="number">{sum(confusion[row]).toLocaleString('en')}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Section>
  )
}

export function Measures({ comparison }: { comparison: Comparison }): ReactNode {
  const { pages, leaves, accepted, negatives, withheld, pairs } = comparison
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll the tables.
    <section className="grow scroll agreement-measures" aria-label="Measures" tabIndex={0}>
      <Section title="Agreement beyond chance">
        <p className="muted">
          On {leavesIn(leaves)} of {count(pages, 'page')} that two or more have labelled. 1 is full agreement and 0 is
          what chance would give.
        </p>
        {accepted > 0 && (
          <Notice tone="warning">
            On {proportion(accepted / leaves)} of these leaves two or more accepted a prediction, which raises
            agreement. Pages that were labelled blind give a fairer figure.
          </Notice>
        )}
        {withheld > 0 && (
          <Notice>Left out: {count(withheld, 'shared page')} that you have still to label blind.</Notice>
        )}
        {negatives > 0 && <Notice>{explainNegatives(comparison)}</Notice>}
        {comparison.categories.includes(null) &&
          pairs.map(({ labellers, positive }) => (
            <p key={labellers.join('\n')}>
              Positive agreement of {labellers.join(' and ')}: <strong>{formatCoefficient(positive)}</strong>
            </p>
          ))}
        <Coefficients comparison={comparison} />
      </Section>
      {pairs.map((pair) => (
        <Confusion key={pair.labellers.join('\n')} comparison={comparison} pair={pair} />
      ))}
    </section>
  )
}
