import { useMemo } from 'react'
import { BASE, type GraphName } from '../../../../engine/inspect/inspection.ts'
import { useScheme } from '../../../store/scheme.ts'
import { ALL, filterOf, type InspectorState } from '../state.ts'
import type { Places } from '../work/force-layout.ts'
import type { Lines } from '../work/lines.ts'
import type { MatrixPicture } from '../work/matrix-picture.ts'
import { useGraphSession, useShownGraph } from '../work/session.ts'
import { useWork } from '../work/use-work.ts'

type Some<T> = ReadonlyMap<GraphName, T>

/** Showing a part paints every graph in sight, so parts are not shown more often than this. */
const PARTS_MILLISECONDS = 400

interface Drawings {
  names: readonly GraphName[]
  lines: Some<Lines>
  places: Some<Places>
  matrices: Some<MatrixPicture>
  busy: boolean
  error: unknown
}

/** Asks the worker for what the view needs of each graph in sight. The last answers stay until the next come. */
export function useDrawings(state: InspectorState): Drawings {
  const { worker, analysis } = useGraphSession()
  const { view, order } = state
  const graph = useShownGraph()
  const scheme = useScheme()
  const names = graph === ALL ? [...analysis.categories, BASE] : [graph]
  const filter = filterOf(state)
  const filterKey = JSON.stringify(filter)

  function useEach<T>(
    wanted: boolean,
    make: (name: GraphName) => Promise<T>,
    dependencies: unknown[],
  ): ReturnType<typeof useWork<Some<T>>> {
    const work = useWork<Some<T>>(
      async (show) => {
        const made = new Map<GraphName, T>()
        let due = 0
        for (const name of wanted ? names : []) {
          made.set(name, await make(name))
          if (performance.now() < due) continue
          if (!show(new Map([...(work.value ?? []), ...made]))) break
          due = performance.now() + PARTS_MILLISECONDS
        }
        return made
      },
      [wanted, graph, ...dependencies],
    )
    return work
  }

  const lines = useEach(view !== 'matrix', (name) => worker.lines(name, filter ?? {}), [analysis, filterKey])
  // A layout is made once for a page, so that blocks keep their places while the settings are changed.
  const layouts = useMemo(() => new Map<GraphName, Promise<Places>>(), [])
  const layoutOf = (name: GraphName): Promise<Places> => {
    // Small multiples share one, so that a block is in the same place in all.
    const source = graph === ALL ? BASE : name
    const layout = layouts.get(source) ?? worker.layout(source)
    layouts.set(source, layout)
    return layout
  }
  const places = useEach(view === 'force', layoutOf, [])
  const matrices = useEach(
    view === 'matrix',
    (name) =>
      worker.matrix(name, {
        order,
        filter,
        mostPixels: graph === ALL ? 600 : 2400,
        scheme,
      }),
    [analysis, filterKey, order, JSON.stringify(scheme)],
  )
  const all = [lines, places, matrices]
  return {
    names,
    lines: lines.value ?? new Map(),
    places: places.value ?? new Map(),
    matrices: matrices.value ?? new Map(),
    busy: all.some(({ busy }) => busy),
    error: all.find(({ error }) => error)?.error,
  }
}
