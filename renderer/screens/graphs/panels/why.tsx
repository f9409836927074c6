import { type CSSProperties, type ReactNode, useState } from 'react'
import { methodNamed } from '../../../../engine/methods/rank.ts'
import type { Category } from '../../../../engine/scheme/categories.ts'
import { LEFT_OUT } from '../../../../engine/scheme/categories.ts'
import { Button } from '../../../ui/button.tsx'
import { CategoryChip } from '../../../ui/category.tsx'
import { Section } from '../../../ui/layout.tsx'
import { Loaded, Notice } from '../../../ui/states.tsx'
import { useAsync } from '../../../ui/use-async.ts'
import { describeBlock, nameOf, partsOf } from '../words.ts'
import { useGraphSession } from '../work/session.ts'
import { SeedPathSteps } from './seed-path.tsx'
import { Sources } from './sources.tsx'

/** Of more categories, only those with the best scores are listed at first. */
const LISTED = 7

/** A block's ranks, and where the chosen one comes from. */
export function Why({ block }: { block: number }): ReactNode {
  const { analysis, segmented, labels, method, worker } = useGraphSession()
  const { categories } = analysis
  const scores = analysis.ranking.scores[block]
  const category = analysis.ranking.categories[block]
  const byScore = categories.toSorted((a, b) => scores[b] - scores[a])
  const [first] = byScore
  const rival = byScore.find((name) => name !== category)
  const margin = (scores[category] ?? 0) - (rival ? scores[rival] : 0)
  const [chosen, setChosen] = useState<Category>()
  const explained = [chosen, category].find((name) => name && categories.includes(name)) ?? first
  const [whole, setWhole] = useState(false)
  const listed =
    categories.length <= LISTED
      ? categories
      : byScore.filter((name, at) => whole || at < LISTED - 1 || name === category || name === explained)
  const sources = useAsync(
    async () => ({ category: explained, explanation: await worker.explain(explained, block) }),
    [analysis, explained, block],
  )

  const rankOf = (name: Category): number => analysis.walks[name].ranks[block]
  const rankText = partsOf(Math.max(...categories.map(rankOf)))
  const scored = methodNamed(method).offers.probabilities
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
          <Notice tone="accent">{label === LEFT_OUT ? 'You left it out.' : `You labelled it ${nameOf(label)}.`}</Notice>
        )}
        <SeedPathSteps />
        <div className="graphs-list">
          <div className="graphs-ranks graphs-ranks-head muted small" aria-hidden>
            <span className="grow">Choose one to explain it</span>
            <span>rank</span>
            {scored && <span>score</span>}
          </div>
          {listed.map((name) => (
            <button
              key={name}
              type="button"
              className="list-row graphs-ranks"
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
        {listed.length < categories.length && (
          <div>
            <Button variant="quiet" onClick={() => setWhole(true)}>
              Show all {categories.length}
            </Button>
          </div>
        )}
        {rival && (
          <p>
            {margin < 0
              ? `Only a label makes it ${nameOf(category)}: it trails ${nameOf(rival)} by`
              : `The margin of ${nameOf(category)} over ${nameOf(rival)} is`}{' '}
            <strong className="number">{scoreText(Math.abs(margin))}</strong>.
          </p>
        )}
        {scored && (
          <p className="muted small">
            A score is a probability: the rank, adjusted for the block’s degree and for how much of the category the
            page has.
          </p>
        )}
      </Section>
      <Loaded state={sources}>{(loaded) => <Sources {...loaded} />}</Loaded>
    </>
  )
}
