import { format, sum } from 'd3'
import { type ReactNode, useState } from 'react'
import type { Evidence } from '../../../../engine/graph/graph.ts'
import type { Explanation, Sender } from '../../../../engine/inspect/explain.ts'
import type { Category } from '../../../../engine/scheme/categories.ts'
import { count } from '../../../../engine/wording.ts'
import { select } from '../../../shell/state.ts'
import { Button } from '../../../ui/button.tsx'
import { CategoryChip } from '../../../ui/category.tsx'
import { Section } from '../../../ui/layout.tsx'
import { describeBlock, describeTerm, figures, nameOf, partsOf, titleOf } from '../words.ts'
import { useGraphSession } from '../work/session.ts'
import { Ledger } from './ledger.tsx'

const FEATURES_NAMED = 7

function byTerm(terms: string[], amounts: number[]): { name: string; amount: number }[] {
  return terms
    .map((term, at) => ({ name: describeTerm(term), amount: amounts[at] }))
    .filter(({ name, amount }) => amount !== 0 || name.includes('·'))
}

function Features({ evidence, restarts }: { evidence: Evidence[]; restarts: boolean }): ReactNode {
  const all = evidence.map(({ feature, contribution }) => ({ name: feature, amount: contribution }))
  const [named, setNamed] = useState(FEATURES_NAMED)
  const rest = all.slice(named)
  const amountOf = (entries: typeof all): number => sum(entries, ({ amount }) => amount)
  return (
    <>
      <Ledger
        label="Features"
        entries={
          rest.length
            ? [...all.slice(0, named), { name: count(rest.length, 'other feature'), amount: amountOf(rest) }]
            : all
        }
        total={{ name: restarts ? 'Log-probability before the walk' : 'Log-odds of its pull', amount: amountOf(all) }}
        text={format('+.2f')}
      />
      {rest.length > 0 && (
        <div>
          <Button variant="quiet" onClick={() => setNamed(3 * named)}>
            Name more of them
          </Button>
        </div>
      )}
    </>
  )
}

function SenderDetails({
  sender,
  terms,
  open,
  text,
}: {
  sender: Sender
  terms: string[]
  open: boolean
  text(mass: number): string
}): ReactNode {
  const { analysis, segmented } = useGraphSession()
  const { source, target, mass, weight, parts } = sender
  return (
    <details className="graphs-details" open={open}>
      <summary>
        <CategoryChip category={analysis.ranking.categories[source]} compact outline />
        <span className="grow truncate" dir="auto">
          {source === target ? <em>Itself</em> : describeBlock(segmented.blocks[source])}
        </span>
        <span className="number">{text(mass)}</span>
      </summary>
      <div className="graphs-edge">
        <Ledger
          label={`The edge from block ${source}`}
          entries={byTerm(terms, parts)}
          total={{ name: 'Weight of the edge', amount: weight }}
          text={partsOf(weight)}
        />
        <div className="row muted small">
          <span className="grow number">
            × d {figures(analysis.damping)} × its rank {figures(mass / weight / analysis.damping || 0)}
          </span>
          <Button variant="quiet" onClick={() => select([source])}>
            Select #{source}
          </Button>
        </div>
      </div>
    </details>
  )
}

/** Where one of a block's ranks comes from. Each list adds up to the number under it. */
export function Sources({ category, explanation }: { category: Category; explanation: Explanation }): ReactNode {
  const { rank, kept, restarts, senders, others, terms, massByTerm, evidence } = explanation
  const name = nameOf(category)
  const text = partsOf(rank)
  const chief = senders.find(({ source, target }) => source !== target)
  const keptName = restarts ? 'Walkers that restart here' : 'Walkers that stay here'
  const plain = (label: string, mass: number, className = ''): ReactNode => (
    <div className={`graphs-plain ${className}`}>
      <span className="grow">{label}</span>
      <span className="number">{text(mass)}</span>
    </div>
  )
  return (
    <div data-category={category} className="graphs-sources">
      <Section title={`What draws the ${name} walk here`}>
        <Features evidence={evidence} restarts={restarts} />
      </Section>
      <Section title="Who sends it mass">
        <div>
          {senders.map((sender) => (
            <SenderDetails key={sender.source} sender={sender} terms={terms} open={sender === chief} text={text} />
          ))}
          {others.count > 0 && plain(count(others.count, 'other block'), others.mass)}
          {plain(keptName, kept)}
          {plain(`${titleOf(category)} rank`, rank, 'graphs-total')}
        </div>
      </Section>
      <Section title="The same mass, by term">
        <Ledger
          label="Mass by term"
          entries={[...byTerm(terms, massByTerm), { name: keptName, amount: kept }]}
          total={{ name: `${titleOf(category)} rank`, amount: rank }}
          text={text}
        />
      </Section>
    </div>
  )
}
