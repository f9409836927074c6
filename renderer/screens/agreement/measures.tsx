import type { ReactNode } from 'react'
import type { PairAgreement } from '../../../engine/labels/agreement.ts'
import { formatCoefficient } from '../../../engine/labels/coefficients.ts'
import { sum } from '../../../engine/numbers.ts'
import type { ByCategory } from '../../../engine/scheme/categories.ts'
import { CATEGORIES } from '../../../engine/scheme/paper-scheme.ts'
import { count } from '../../../engine/wording.ts'
import type { Comparison } from '../../../main/workspace/comparison.ts'
import { CategoryChip } from '../../ui/category.tsx'
import { percent } from '../../ui/format.ts'
import { Section } from '../../ui/layout.tsx'
import { Notice } from '../../ui/states.tsx'

const leavesIn = (amount: number): string => count(amount, 'leaf', 'leaves')

const CATEGORY_HEADS = CATEGORIES.map((category) => (
  <th key={category} scope="col" className="number">
    <CategoryChip category={category} />
  </th>
))

function Coefficients(props: { name: ReactNode; overall: number | null; parts: ByCategory<number | null> }): ReactNode {
  return (
    <tr>
      <th scope="row">{props.name}</th>
      {CATEGORIES.map((category) => (
        <td key={category} className="number">
          {formatCoefficient(props.parts[category])}
        </td>
      ))}
      <td className="number">
        <strong>{formatCoefficient(props.overall)}</strong>
      </td>
    </tr>
  )
}

function Confusion({ pair }: { pair: PairAgreement }): ReactNode {
  const { labellers, leaves, observed, confusion } = pair
  const shade = (amount: number, row: number, column: number): string =>
    `color-mix(in srgb, var(${row === column ? '--success' : '--danger'}) ${amount ? 6 + (24 * amount) / sum(confusion[row]) : 0}%, transparent)`
  return (
    <Section title={`${labellers[0]} and ${labellers[1]}`}>
      <p className="muted">
        Alike on {percent(observed ?? 0)} of {leavesIn(leaves)}. Rows are what {labellers[0]} said, and columns what{' '}
        {labellers[1]} said.
      </p>
      <table className="table agreement-table" aria-label={`Confusion matrix of ${labellers.join(' and ')}`}>
        <thead>
          <tr>
            <td />
            {CATEGORY_HEADS}
            <th scope="col" className="number">
              All
            </th>
          </tr>
        </thead>
        <tbody>
          {CATEGORIES.map((category, row) => (
            <tr key={category}>
              <th scope="row">
                <CategoryChip category={category} />
              </th>
              {confusion[row].map((amount, column) => (
                <td
                  key={CATEGORIES[column]}
                  className={amount ? 'number' : 'number muted'}
                  style={{ background: shade(amount, row, column) }}
                >
                  {amount.toLocaleString('en')}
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
  const { pages, leaves, accepted, withheld, alpha, alphaByCategory, pairs } = comparison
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
            On {percent(accepted / leaves)} of these leaves two or more accepted a prediction, which raises agreement.
            Pages that were labelled blind give a fairer figure.
          </Notice>
        )}
        {withheld > 0 && (
          <Notice>Left out: {count(withheld, 'shared page')} that you have still to label blind.</Notice>
        )}
        <table className="table agreement-table" aria-label="Coefficients">
          <thead>
            <tr>
              <td />
              {CATEGORY_HEADS}
              <th scope="col" className="number">
                Overall
              </th>
            </tr>
          </thead>
          <tbody>
            <Coefficients name="Krippendorff’s alpha" overall={alpha} parts={alphaByCategory} />
            {pairs.map(({ labellers, kappa, kappaByCategory }) => (
              <Coefficients
                key={labellers.join('\n')}
                name={
                  <>
                    Cohen’s kappa <span className="muted small">{labellers.join(', ')}</span>
                  </>
                }
                overall={kappa}
                parts={kappaByCategory}
              />
            ))}
          </tbody>
        </table>
      </Section>
      {pairs.map((pair) => (
        <Confusion key={pair.labellers.join('\n')} pair={pair} />
      ))}
    </section>
  )
}
