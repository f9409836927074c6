import { useMemo } from 'react'
import { type GraphName, ranksAt } from '../../../../engine/inspect/inspection.ts'
import { clamp } from '../../../../engine/numbers.ts'
import type { Block } from '../../../../engine/segment/blocks.ts'
import { useShell } from '../../../shell/state.ts'
import type { Plot } from '../draw/scene.ts'
import { categoriesIn, roundsOf } from '../rounds.ts'
import { shownGraph, useInspector } from '../state.ts'
import { type Analysis, changedBlocks } from '../work/analysis.ts'
import { useGraphSession } from '../work/session.ts'

const TRAIL_STEPS = 10

/** The blocks whose text holds the query, or the one whose number follows a #. */
export function findBlocks(blocks: Block[], query: string): number[] | undefined {
  const wanted = query.trim().toLowerCase()
  if (!wanted) return undefined
  return blocks.filter(({ id, text }) => wanted === `#${id}` || text.toLowerCase().includes(wanted)).map(({ id }) => id)
}

/** The round that is shown, or undefined at the end of the shown walk. */
export function useRound(analysis: Analysis): number | undefined {
  return useInspector((state) => {
    const { round = Number.POSITIVE_INFINITY } = state
    return round < roundsOf(analysis, shownGraph(state, analysis.categories)) ? round : undefined
  })
}

/** What any view shows of a graph right now, but for its edges. */
export function usePlots(): (name: GraphName) => Plot {
  const { analysis, segmented } = useGraphSession()
  const { blocks } = segmented
  const round = useRound(analysis)
  const query = useInspector((state) => state.query)
  const walker = useInspector((state) => state.walker)
  const selection = useShell((state) => state.selection)
  const matches = useMemo(() => findBlocks(blocks, query), [blocks, query])
  return (name) => {
    const [least, most] = analysis.rankRanges[name]
    const travel = (round ?? 0) % 1
    const walk = analysis.walks[name]
    const [before, after] = [Math.floor, Math.ceil].map((whole) =>
      round === undefined ? walk.ranks : ranksAt(walk, whole(round)),
    )
    return {
      name,
      blocks,
      sizes: before.map((rank, block) => clamp((rank + travel * (after[block] - rank) - least) / (most - least), 0, 1)),
      categories: categoriesIn(analysis, round),
      travel: (round ?? 0) < walk.rounds ? travel : 0,
      selected: new Set(selection.filter((block) => block < blocks.length)),
      matches: matches && new Set(matches),
      changed: changedBlocks(analysis),
      trail: walker?.graph === name ? walker.path.slice(Math.max(0, walker.at - TRAIL_STEPS), walker.at + 1) : [],
    }
  }
}
