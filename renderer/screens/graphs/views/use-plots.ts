import { useMemo } from 'react'
import { BASE, type GraphName, ranksAt } from '../../../../engine/inspect/inspection.ts'
import { clamp } from '../../../../engine/numbers.ts'
import type { Block } from '../../../../engine/segment/blocks.ts'
import { useShell } from '../../../shell/state.ts'
import type { Plot } from '../draw/scene.ts'
import { ALL, useInspector } from '../state.ts'
import { type Analysis, changedBlocks } from '../work/analysis.ts'
import { useGraphSession } from '../work/session.ts'

const TRAIL_STEPS = 10

/** The blocks whose text holds the query, or the one whose number follows a #. */
export function findBlocks(blocks: Block[], query: string): number[] | undefined {
  const wanted = query.trim().toLowerCase()
  if (!wanted) return undefined
  return blocks.filter(({ id, text }) => wanted === `#${id}` || text.toLowerCase().includes(wanted)).map(({ id }) => id)
}

/** The base graph decides nothing and is slow to settle, so its rounds count only while it is shown alone. */
export function roundsOf({ rounds, walks }: Analysis, graph: GraphName): number {
  return graph === BASE ? Math.max(rounds, walks[BASE].rounds) : rounds
}

/** The round that is shown, which the walks may have become too short for. */
export function useRound(analysis: Analysis): number {
  return useInspector(({ round = Number.POSITIVE_INFINITY, graph = ALL }) => Math.min(round, roundsOf(analysis, graph)))
}

/** What any view shows of a graph right now, but for its edges. */
export function usePlots(): (name: GraphName) => Plot {
  const { analysis, segmented } = useGraphSession()
  const { blocks } = segmented
  const round = useRound(analysis)
  const atEnd = useInspector((state) => state.round === undefined)
  const query = useInspector((state) => state.query)
  const walker = useInspector((state) => state.walker)
  const selection = useShell((state) => state.selection)
  const matches = useMemo(() => findBlocks(blocks, query), [blocks, query])
  return (name) => {
    const [least, most] = analysis.rankRanges[name]
    const travel = round % 1
    const walk = analysis.walks[name]
    const [before, after] = [Math.floor(round), Math.ceil(round)].map((each) =>
      atEnd ? walk.ranks : ranksAt(walk, each),
    )
    return {
      name,
      blocks,
      sizes: before.map((rank, block) => clamp((rank + travel * (after[block] - rank) - least) / (most - least), 0, 1)),
      categories: analysis.categoriesByRound[Math.min(analysis.rounds, Math.round(round))],
      travel: round < walk.rounds ? travel : 0,
      selected: new Set(selection.filter((block) => block < blocks.length)),
      matches: matches && new Set(matches),
      changed: changedBlocks(analysis),
      trail: walker?.graph === name ? walker.path.slice(Math.max(0, walker.at - TRAIL_STEPS), walker.at + 1) : [],
    }
  }
}
