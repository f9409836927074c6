import { Pause, Play, SkipBack, StepBack, StepForward, X } from 'lucide-react'
import { type ReactNode, useEffect } from 'react'
import { BASE } from '../../../../engine/inspect/inspection.ts'
import { count } from '../../../../engine/wording.ts'
import { useCommands } from '../../../shell/commands.ts'
import { Button, IconButton } from '../../../ui/button.tsx'
import { Badge } from '../../../ui/states.tsx'
import { roundsOf } from '../rounds.ts'
import { ALL, change, useInspector } from '../state.ts'
import { titleOf } from '../words.ts'
import { useGraphSession, useShownGraph } from '../work/session.ts'
import { useRound } from './use-plots.ts'

/** The first rounds, in which most of the mass moves, take this long; later ones go faster and faster. */
const ROUND_MILLISECONDS = 1100
const SLOW_ROUNDS = 4

function usePlaying(playing: boolean, rounds: number): void {
  useEffect(() => {
    if (!playing) return
    let last = performance.now()
    const advance = (): void => {
      const now = performance.now()
      const from = useInspector.getState().round ?? 0
      const round = from + ((now - last) / ROUND_MILLISECONDS) * Math.max(1, from / SLOW_ROUNDS) ** 1.5
      last = now
      change(round < rounds ? { round } : { round: undefined, playing: false })
      if (round < rounds) request = requestAnimationFrame(advance)
    }
    let request = requestAnimationFrame(advance)
    return () => cancelAnimationFrame(request)
  }, [playing, rounds])
}

/** The foot of the views: `children`, and the player once it is wanted. */
export function Player({ children }: { children: ReactNode }): ReactNode {
  const { analysis } = useGraphSession()
  const { categories, walks } = analysis
  const playing = useInspector((state) => state.playing)
  const unfolded = useInspector((state) => state.player)
  const graph = useShownGraph()
  const rounds = roundsOf(analysis, graph)
  const round = Math.round(useRound(analysis) ?? rounds)
  usePlaying(playing, rounds)

  const goTo = (wanted: number): void =>
    change({ round: wanted >= rounds ? undefined : Math.max(0, wanted), playing: false, player: true })
  const toggle = (): void =>
    playing ? goTo(round) : change({ playing: true, player: true, round: round < rounds ? round : 0 })
  useCommands([
    { id: 'graphs.play', title: 'Play or pause the walk', group: 'Graphs', keys: 'Space', run: toggle },
    { id: 'graphs.back', title: 'One round back', group: 'Graphs', keys: ',', run: () => goTo(round - 1) },
    { id: 'graphs.forward', title: 'One round on', group: 'Graphs', keys: '.', run: () => goTo(round + 1) },
  ])

  const counted = graph === BASE || graph === ALL ? [...categories, BASE] : categories
  const unsettled = counted.filter((name) => !walks[name].converged)
  const controls = (
    <div className="toolbar graphs-player">
      <IconButton icon={SkipBack} label="To the start" onClick={() => goTo(0)} />
      <IconButton icon={StepBack} label="One round back" keys="," onClick={() => goTo(round - 1)} />
      <IconButton icon={playing ? Pause : Play} label={playing ? 'Pause' : 'Play'} keys="Space" onClick={toggle} />
      <IconButton icon={StepForward} label="One round on" keys="." onClick={() => goTo(round + 1)} />
      <input
        type="range"
        className="grow"
        aria-label="Round"
        min={0}
        max={rounds}
        value={round}
        onChange={({ target }) => goTo(target.valueAsNumber)}
      />
      <span className="number graphs-round">
        Round {round} of {rounds}
      </span>
      <IconButton
        icon={X}
        label="Fold the player away"
        onClick={() => change({ player: false, playing: false, round: undefined })}
      />
    </div>
  )
  return (
    <>
      <div className="graphs-foot row">
        {children}
        <span role="status" title={unsettled.map((name) => titleOf(name)).join(', ') || undefined}>
          {unsettled.length > 0 && <Badge tone="warning">{count(unsettled.length, 'walk')} did not converge</Badge>}
        </span>
        {!unfolded && (
          <Button variant="quiet" icon={Play} title="Watch the ranks settle, round by round (Space)" onClick={toggle}>
            Play the walk
          </Button>
        )}
      </div>
      {unfolded && controls}
    </>
  )
}
