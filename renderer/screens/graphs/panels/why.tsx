import { type CSSProperties, type ReactNode, useState } from 'react'
import type { Category } from '../../../../engine/scheme/categories.ts'
import { CATEGORIES } from '../../../../engine/scheme/paper-scheme.ts'
import { CATEGORY_NAMES, CategoryChip } from '../../../ui/category.tsx'
import { Section } from '../../../ui/layout.tsx'
import { Badge, Loaded } from '../../../ui/states.tsx'
import { useAsync } from '../../../ui/use-async.ts'
import { describeBlock, partsOf } from '../words.ts'
import { useSession } from '../work/session.ts'
import { Sources } from './sources.tsx'

const nameOf = (category: Category): string => CATEGORY_NAMES[category].toLowerCase()

/** A block's five ranks, and where the chosen one comes from. */
export function Why({ block }: { block: number }): ReactNode {
  const { analysis, segmented, labels, method, worker } = useSession()
  const scores = analysis.ranking.scores[block]
  const category = analysis.ranking.categories[block]
  const byScore = CATEGORIES.toSorted((a, b) => scores[b] - scores[a])
  const [first] = byScore
  const [rival] = byScore.filter((name) => name !== category)
  const margin = scores[category] - scores[rival]
  const [chosen, setChosen] = useState<Category>()
  const explained = chosen ?? category
  const sources = useAsync(
    async () => ({ category: explained, explanation: await worker.explain(explained, block) }),
    [analysis, explained, block],
  )

  const rankOf = (name: Category): number => analysis.walks[name].ranks[block]
  const rankText = partsOf(Math.max(...CATEGORIES.map(rankOf)))
  const scored = method === 'learned'
  const scoreText = scored ? (score: number): string => score.toFixed(3) : rankText
  const label = labels.get(block)
  return (
    <>
      <Section
        title={<CategoryChip category={category} outline={label !== category} />}
        actions={<span className="muted number">#{block}</span>}
      >
        <p className="graphs-quote" dir="auto">
          {describeBlock(segmented.blocks[block], 140)}
        </p>
        {label && (
          <div>
            <Badge tone="accent">You labelled it {nameOf(label)}</Badge>
          </div>
        )}
        {analysis.seeds?.has(block) && !label && (
          <div>
            <Badge tone="accent">Carried over from your labels on this site</Badge>
          </div>
        )}
        <div className="graphs-list">
          <div className="graphs-five graphs-five-head muted small" aria-hidden>
            <span className="grow">Choose one to explain it</span>
            <span>rank</span>
            {scored && <span>score</span>}
          </div>
          {CATEGORIES.map((name) => (
            <button
              key={name}
              type="button"
              className="list-row graphs-five"
              data-category={name}
              aria-pressed={name === explained}
              onClick={() => setChosen(name)}
            >
              <CategoryChip category={name} />
              <span className="grow graphs-bar" style={{ '--share': scores[name] / scores[first] } as CSSProperties} />
              <span className="number">{rankText(rankOf(name))}</span>
              {scored && <span className="number">{scoreText(scores[name])}</span>}
            </button>
          ))}
        </div>
        <p>
          {margin < 0
            ? `Only a label makes it ${nameOf(category)}: it trails ${nameOf(rival)} by`
            : `The margin of ${nameOf(category)} over ${nameOf(rival)} is`}{' '}
          <strong className="number">{scoreText(Math.abs(margin))}</strong>.
        </p>
        {scored && (
          <p className="muted small">
            A score is a chance: the rank, adjusted for the block’s degree and for how much of the category the page
            has.
          </p>
        )}
      </Section>
      <Loaded state={sources}>{(loaded) => <Sources {...loaded} />}</Loaded>
    </>
  )
}
