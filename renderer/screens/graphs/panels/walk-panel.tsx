import { Footprints } from 'lucide-react'
import { type ReactNode, useEffect } from 'react'
import { BASE } from '../../../../engine/inspect/inspection.ts'
import type { Step } from '../../../../engine/inspect/walker.ts'
import { runCommand, useCommands } from '../../../shell/commands.ts'
import { Button } from '../../../ui/button.tsx'
import { Section } from '../../../ui/layout.tsx'
import { Notice } from '../../../ui/states.tsx'
import { changeChart, rankChart } from '../draw/charts.ts'
import { scalingNote } from '../rounds.ts'
import { ALL, change, useInspector } from '../state.ts'
import { Painted } from '../views/painted.tsx'
import { useRound } from '../views/use-plots.ts'
import { describeBlock, figures, nameOf } from '../words.ts'
import { useGraphSession, useSelected, useShownGraph } from '../work/session.ts'
import { BlockRow } from './block-row.tsx'

const STEP_MILLISECONDS = 700

const STEP_NAMES: Record<Step['how'], string> = { start: 'starts', edge: 'walks', stay: 'stays', restart: 'restarts' }

/** Offers the single walker, and moves it on whichever tab is open. */
export function useWalkerSteps(): void {
  const { analysis, worker } = useGraphSession()
  const block = useSelected()
  const walker = useInspector((state) => state.walker)
  useEffect(() => {
    if (!walker || walker.at === walker.path.length - 1) return
    const timer = setTimeout(() => change({ walker: { ...walker, at: walker.at + 1 } }), STEP_MILLISECONDS)
    return () => clearTimeout(timer)
  }, [walker])
  // A walker belongs to the graph that it set out on.
  const shown = useShownGraph()
  useEffect(() => change({ walker: undefined }), [shown, analysis, block])

  async function send(): Promise<void> {
    if (block === undefined) return
    const own = analysis.categories.find((category) => category === analysis.ranking.categories[block])
    const graph = shown === ALL ? (own ?? BASE) : shown
    change({ walker: { graph, path: await worker.sendWalker(graph, block), at: 0 }, panel: 'walk' })
  }
  useCommands([
    {
      id: 'graphs.walker',
      title: 'Send a walker from the selected block',
      group: 'Graphs',
      keys: 'w',
      enabled: block !== undefined,
      run: send,
    },
  ])
}

function Walker({ block }: { block: number | undefined }): ReactNode {
  const walker = useInspector((state) => state.walker)
  const walking = walker && walker.at < walker.path.length - 1
  const steps = walker?.path.slice(0, walker.at + 1) ?? []
  const action = walking ? (
    <Button onClick={() => change({ walker: { ...walker, path: steps } })}>Stop the walker</Button>
  ) : (
    <Button icon={Footprints} disabled={block === undefined} onClick={() => runCommand('graphs.walker')}>
      Send a walker
    </Button>
  )
  return (
    <Section title="A single walker" actions={action}>
      <p className="muted">
        {walker
          ? `Step ${walker.at} on the ${nameOf(walker.graph)} graph, by all its edges, drawn or not.`
          : 'It sets out from the selected block. In the long run it visits each block in proportion to its rank.'}
      </p>
      <div className="graphs-list">
        {[...steps.entries()].reverse().map(([at, step]) => (
          <BlockRow key={at} block={step.block}>
            {at} · {STEP_NAMES[step.how]}
          </BlockRow>
        ))}
      </div>
    </Section>
  )
}

export function WalkPanel({ block }: { block: number | undefined }): ReactNode {
  const { analysis, segmented } = useGraphSession()
  const round = useRound(analysis)
  const note = scalingNote(analysis)
  const withBase = useShownGraph() === BASE
  return (
    <>
      <Section title="Change per round">
        {analysis.ranking.converged === false && (
          <Notice tone="warning">
            The rounds ran out before every walk got under the threshold, so these ranks are not final.
          </Notice>
        )}
        <Painted
          className="graphs-chart"
          label={`The summed change of each walk in each round, against the threshold of ${figures(analysis.threshold)}`}
          painting={changeChart(analysis, withBase, round)}
        />
        {note && <p className="muted small">{note}</p>}
      </Section>
      <Section
        title={block === undefined ? 'A block’s ranks' : `Ranks of “${describeBlock(segmented.blocks[block], 24)}”`}
      >
        {block === undefined ? (
          <p className="muted">Select a block to follow its ranks over the rounds.</p>
        ) : (
          <Painted
            className="graphs-chart"
            label="The selected block’s ranks in each round"
            painting={rankChart(analysis, block, round)}
          />
        )}
      </Section>
      <Walker block={block} />
    </>
  )
}
