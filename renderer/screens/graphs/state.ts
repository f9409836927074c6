import { create } from 'zustand'
import type { EdgeFilter } from '../../../engine/inspect/edges.ts'
import type { GraphName } from '../../../engine/inspect/inspection.ts'
import { BASE } from '../../../engine/inspect/inspection.ts'
import type { MatrixOrder } from '../../../engine/inspect/matrix.ts'
import type { Step } from '../../../engine/inspect/walker.ts'
import type { Method } from '../../../engine/methods/rank.ts'
import type { RankSettings } from '../../../engine/methods/settings.ts'
import type { Category } from '../../../engine/scheme/categories.ts'
import type { EvaluatedFold } from '../../../main/training/last-evaluation.ts'
import { useShell } from '../../shell/state.ts'

/** In the place of a graph's name: every graph, as small multiples. */
export const ALL = '(all)'

export type View = 'page' | 'force' | 'matrix'

/** How an evaluation ranked a page: by its fold's model, under these settings, and without seeds. */
export interface AsEvaluated extends EvaluatedFold {
  pageId: string
  method: Method
  settings: RankSettings
}

export interface InspectorState {
  /** While it lasts it overrules the method, the model, the settings and the seeds. */
  asEvaluated?: AsEvaluated
  /** Until one is chosen here, that of the workspace. */
  method?: Method
  view: View
  /** A graph's name, or `ALL`. Read it through `shownGraph`. */
  graph?: GraphName
  /** Those that have a graph on the page that is shown. */
  categories?: readonly Category[]
  pageBeside: boolean
  /** Drawing every edge as a line would show nothing, so `all` is for the matrix alone. */
  lineFilter: 'strongest' | 'weight'
  matrixFilter: 'strongest' | 'weight' | 'all'
  strongest: number
  leastWeight: number
  order: MatrixOrder
  query: string
  /** Between two rounds while playing. Undefined at the end of the walks. */
  round?: number
  playing: boolean
  /** Whether the player is unfolded. */
  player: boolean
  walker?: { graph: GraphName; path: Step[]; at: number }
  panel: 'why' | 'walk' | 'whatIf'
  /** Whether the labeller's own labels are seeds. */
  seeded: boolean
  /** Whether F1 counts model-labelled labels. */
  models: boolean
  /** The names of saved settings; empty for the defaults. Until chosen here, the workspace's. */
  settingsName?: string
  comparedName?: string
  /** Changes to the settings that are not saved. */
  draft?: RankSettings
}

/** It outlives the screen, so that a look at another screen loses nothing. */
export const useInspector = create<InspectorState>(() => ({
  view: 'page',
  pageBeside: true,
  lineFilter: 'strongest',
  matrixFilter: 'all',
  strongest: 3,
  leastWeight: 0.02,
  order: 'document',
  query: '',
  playing: false,
  player: false,
  panel: 'why',
  seeded: true,
  models: false,
}))

export const change = useInspector.setState

useShell.subscribe(({ pageId }) => {
  const { asEvaluated } = useInspector.getState()
  if (asEvaluated && asEvaluated.pageId !== pageId) change({ asEvaluated: undefined })
})

/** The first category's, if none is chosen or the chosen one has gone with a change of scheme or method. */
export function shownGraph({ graph }: InspectorState, categories: readonly Category[]): GraphName {
  return [...categories, BASE, ALL].find((name) => name === graph) ?? categories[0]
}

/** Undefined for all edges. */
export function filterOf({
  view,
  lineFilter,
  matrixFilter,
  strongest,
  leastWeight,
}: InspectorState): EdgeFilter | undefined {
  return { strongest: { strongest }, weight: { leastWeight }, all: undefined }[
    view === 'matrix' ? matrixFilter : lineFilter
  ]
}
