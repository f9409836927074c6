import { mean } from 'd3'
import { type ReactNode, useMemo, useRef } from 'react'
import type { GraphName } from '../../../../engine/inspect/inspection.ts'
import { viewportOf } from '../../../../engine/page/page.ts'
import { api } from '../../../api/api.ts'
import { useCommands } from '../../../shell/commands.ts'
import { useShell } from '../../../shell/state.ts'
import { Pane, Panes } from '../../../ui/layout.tsx'
import { Failure } from '../../../ui/states.tsx'
import type { Figure } from '../draw/figure.ts'
import { forceScene } from '../draw/force-scene.ts'
import { captioned, colourEntries, pathEntries, scaleEntries } from '../draw/legend.ts'
import { matrixScene } from '../draw/matrix-scene.ts'
import { pageFigure } from '../draw/page-figure.ts'
import { pageScene } from '../draw/page-scene.ts'
import type { Plot, Scene } from '../draw/scene.ts'
import { askExport } from '../export-dialog.tsx'
import { ALL, useInspector } from '../state.ts'
import { describeDrawn, titleOf } from '../words.ts'
import { useGraphSession, useSeedPath, useSelected, useShownGraph } from '../work/session.ts'
import { EdgeFilterBar } from './filter-bar.tsx'
import { type GraphCell, GraphGrid } from './graph-grid.tsx'
import { Legend } from './legend.tsx'
import { PagePane } from './page-pane.tsx'
import { Player } from './player.tsx'
import { useDrawings } from './use-drawings.ts'
import { usePlots, useRound } from './use-plots.ts'

/** The page and the graphs, with the edge filter above and the player below. */
export function Views(): ReactNode {
  const session = useGraphSession()
  const { analysis, segmented, method } = session
  const state = useInspector()
  const { view, pageBeside, walker } = state
  const graph = useShownGraph()
  const { names, lines, places, matrices, busy, error } = useDrawings(state)
  const seedPath = useSeedPath()
  const plotWithoutLines = usePlots()
  const round = useRound(analysis)
  const selected = useSelected()
  const figure = useRef<() => Figure>(null)

  const plotOf = (name: GraphName): Plot => ({ ...plotWithoutLines(name), lines: lines.get(name), seedPath })
  const sceneOf = (name: GraphName): Scene | undefined => {
    if (view === 'page')
      return pageScene(
        plotOf(name),
        segmented.blocks.map(({ rect }) => rect),
        viewportOf(segmented.page).width,
      )
    const [layout, matrix] = [places.get(name), matrices.get(name)]
    if (view === 'force') return layout && forceScene(plotOf(name), layout)
    return matrix && matrixScene(plotOf(name), matrix)
  }
  const cells = names.map(
    (name): GraphCell => ({
      name,
      scene: sceneOf(name),
      shown: (view === 'matrix' ? matrices : lines).get(name)?.shown,
    }),
  )
  const shown = mean(cells, (cell) => cell.shown)
  const given = useMemo(() => {
    const found = new Set(analysis.categoriesByRound.flatMap((categories) => [...new Set(categories)]))
    return [...new Set([...analysis.categories, ...found])].filter((category) => found.has(category))
  }, [analysis])
  const legend = [
    ...colourEntries(given),
    ...scaleEntries(analysis.rankRanges[graph], view === 'matrix' ? matrices.get(graph)?.range : undefined),
    ...pathEntries(view === 'matrix' ? undefined : seedPath),
  ]
  const onPage = view === 'page' && graph !== ALL
  const followed = walker ? walker.path[walker.at].block : selected

  function exportView(): Promise<void> {
    const title = graph === ALL ? 'All graphs' : `${titleOf(graph)} graph`
    const ranked = `method ${method}${round === undefined ? '' : `, round ${Math.round(round)}`}`
    const caption = [`${title}, ${ranked}`, describeDrawn(shown)].filter(Boolean).join('; ')
    const plot = plotOf(walker?.graph ?? names[0])
    const onPicture = async (withGraph: boolean): Promise<Figure> =>
      pageFigure(await api.graphs.picture(useShell.getState().pageId ?? ''), plot, withGraph)
    const drawn = onPage ? undefined : figure.current?.()
    return askExport(session, graph, selected, {
      view: async () => captioned(drawn ?? (await onPicture(true)), caption, legend),
      page: async () => captioned(await onPicture(false), `Categories by ${ranked}`, colourEntries(given)),
    })
  }
  useCommands([
    { id: 'graphs.export', title: 'Export a graph or a figure…', group: 'Graphs', keys: 'e', run: exportView },
  ])

  return (
    <div className="column" aria-busy={busy}>
      <EdgeFilterBar busy={busy} />
      <Panes id="graph-views">
        {(onPage || pageBeside) && (
          <Pane key="page" id="page" defaultSize={onPage ? undefined : 290} minSize={200}>
            <PagePane plot={plotOf(walker?.graph ?? names[0])} withGraph={onPage} followed={followed} />
          </Pane>
        )}
        {!onPage && (
          <Pane key="graph" id="graph" minSize={200}>
            {error ? (
              <Failure error={error} />
            ) : (
              <GraphGrid key={`${view} ${names.length}`} ref={figure} cells={cells} followed={followed} />
            )}
          </Pane>
        )}
      </Panes>
      <Player>
        <Legend entries={legend} drawn={describeDrawn(shown)} />
      </Player>
    </div>
  )
}
