import type { ReactNode } from 'react'
import { count } from '../../../../engine/wording.ts'
import { Section } from '../../../ui/layout.tsx'
import { ALL } from '../state.ts'
import { nameOf, partsOf } from '../words.ts'
import { useGraphSession, useShownGraph } from '../work/session.ts'
import { BlockRow } from './block-row.tsx'

const LISTED = 14

/** Where to start while nothing is selected. */
export function Leaders(): ReactNode {
  const { categories, walks } = useGraphSession().analysis
  const graph = useShownGraph()
  const name = graph === ALL ? categories[0] : graph
  const { ranks } = walks[name]
  const leaders = [...ranks.keys()].sort((a, b) => ranks[b] - ranks[a]).slice(0, LISTED)
  return (
    <Section title={`Highest in the ${nameOf(name)} graph`}>
      <p className="muted">Select any of the page’s {count(ranks.length, 'block')} to see where its ranks come from.</p>
      <div className="graphs-list">
        {leaders.map((block) => (
          <BlockRow key={block} block={block}>
            {partsOf(ranks[leaders[0]])(ranks[block])}
          </BlockRow>
        ))}
      </div>
    </Section>
  )
}
