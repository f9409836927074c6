import { type ReactNode, useMemo } from 'react'
import type { Page } from '../../../engine/page/page.ts'
import { leafKind } from '../../../engine/page/tags.ts'
import { leavesOf } from '../../../engine/page/tree.ts'
import { lookOf } from '../../../engine/scheme/scheme.ts'
import { count } from '../../../engine/wording.ts'
import { useScheme } from '../../store/scheme.ts'
import { Button } from '../../ui/button.tsx'
import { CategoryChip } from '../../ui/category.tsx'
import { Keys } from '../../ui/keys.tsx'
import { Section, Toolbar } from '../../ui/layout.tsx'
import { overlaps, selectRun, settle, useSettling } from './settle.ts'
import { reopenKeys, settlements } from './settlements.ts'

const QUOTED_LEAVES = 12
const UNSCROLLED_CHOICES = 10

export function revealCurrent(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' })
}

function quote({ nodes }: Page, leaves: number[]): string {
  const text = leaves.map((leaf) => nodes[leaf].text || nodes[leaf].attrs.alt || '').join(' ')
  return text.trim().slice(0, 200) || `A ${leafKind(nodes[leaves[0]])}`
}

export function DisagreementList({ page }: { page: Page }): ReactNode {
  const { disagreements, run, seen } = useSettling()
  const all = useMemo(() => leavesOf(page, 0), [page])
  const current = disagreements.find(({ leaves }) => overlaps(leaves, run))
  const scheme = useScheme()
  const voted = new Set(current?.votes.map(({ category }) => category))
  const choices = settlements(scheme)
  // A list that scrolls starts with the likeliest: what the labellers said.
  if (choices.length > UNSCROLLED_CHOICES) choices.sort((a, b) => +voted.has(b.category) - +voted.has(a.category))
  const open = disagreements.filter(({ gold }) => !gold).length
  return (
    <aside className="column" aria-label="Disagreements on this page">
      <Toolbar title="On this page">
        <span className="muted" role="status">
          {open ? `${open} of ${count(disagreements.length, 'disagreement')} open` : 'All settled'}
        </span>
      </Toolbar>
      <div className="grow scroll">
        {disagreements.map((disagreement) => {
          const { leaves, votes, gold } = disagreement
          const isCurrent = disagreement === current
          return (
            <button
              key={leaves[0]}
              ref={isCurrent ? revealCurrent : undefined}
              type="button"
              className="list-row agreement-item"
              tabIndex={isCurrent ? 0 : -1}
              aria-current={isCurrent}
              onClick={() => selectRun(leaves)}
            >
              <bdi className="truncate">
                {quote(page, all.slice(leaves[0], Math.min(leaves[1], leaves[0] + QUOTED_LEAVES)))}
              </bdi>
              {votes.map(({ labeller, category }) => (
                <span key={labeller} className="row small">
                  <span className="grow truncate muted">{labeller}</span>
                  <CategoryChip category={category} />
                </span>
              ))}
              {gold && (
                <strong className="row small">
                  <span className="grow">Gold</span>
                  <CategoryChip category={gold} />
                </strong>
              )}
            </button>
          )
        })}
      </div>
      <div className="agreement-settle">
        <Section title={current && current.leaves.join() !== run?.join() ? 'Settle this block as' : 'Settle as'}>
          <div className="agreement-keys">
            {choices.map(({ category, key }) => (
              <Button
                key={category}
                title={lookOf(scheme, category).title}
                aria-disabled={!seen}
                onClick={() => settle(category)}
              >
                <CategoryChip category={category} />
                {key && <Keys keys={key} />}
              </Button>
            ))}
          </div>
          <Button disabled={!current?.gold} aria-disabled={!seen} onClick={() => settle(null)}>
            Open again <Keys keys={reopenKeys(scheme)[0]} />
          </Button>
          <p className="muted small">
            Both originals are kept. <Keys keys="ArrowRight" /> takes one block at a time.
          </p>
        </Section>
      </div>
    </aside>
  )
}
