import type { Remote } from 'comlink'
import { createContext, use } from 'react'
import type { SeedPath, Seeds } from '../../../../engine/graph/graph.ts'
import type { GraphName } from '../../../../engine/inspect/inspection.ts'
import type { Method } from '../../../../engine/methods/rank.ts'
import type { SegmentedPage } from '../../../../engine/segment/blocks.ts'
import { useShell } from '../../../shell/state.ts'
import { useAsync } from '../../../ui/use-async.ts'
import { shownGraph, useInspector } from '../state.ts'
import type { Analysis } from './analysis.ts'
import type { Inspector } from './inspector.worker.ts'

/** One page under one method: what every part of the screen looks at. */
export interface GraphSession {
  /** The name of the frozen copy. */
  document: string
  segmented: SegmentedPage
  /** The nodes that the labeller took off the page. */
  hidden: number[]
  labels: Seeds
  method: Method
  analysis: Analysis
  worker: Remote<Inspector>
}

export const SessionContext = createContext<GraphSession | undefined>(undefined)

export function useGraphSession(): GraphSession {
  return use(SessionContext) as GraphSession
}

/** A graph's name, or `ALL`. */
export function useShownGraph(): GraphName {
  const { categories } = useGraphSession().analysis
  return useInspector((state) => shownGraph(state, categories))
}

/** The block that was selected last. */
export function useSelected(): number | undefined {
  const { length } = useGraphSession().segmented.blocks
  return useShell(({ selection }) => selection.findLast((block) => block < length))
}

/** How the selected block's category came from a label, if it did. */
export function useSeedPath(): SeedPath | undefined {
  const { analysis, worker } = useGraphSession()
  const block = useSelected()
  const { value } = useAsync(async () => (block === undefined ? undefined : worker.pathTo(block)), [analysis, block])
  return value?.steps.at(-1)?.block === block ? value : undefined
}
