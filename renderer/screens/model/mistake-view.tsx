import { Tags, Waypoints } from 'lucide-react'
import { type ReactNode, useEffect, useRef } from 'react'
import type { Mistake } from '../../../engine/evaluation/scoreboard.ts'
import { isOutside, methodsFor } from '../../../engine/methods/rank.ts'
import { isSameScheme, lookOf, type Scheme } from '../../../engine/scheme/scheme.ts'
import { api } from '../../api/api.ts'
import { FrozenPage, type FrozenPageHandle } from '../../frozen-page/frozen-page.tsx'
import { useCommands } from '../../shell/commands.ts'
import { show } from '../../shell/state.ts'
import { useScheme } from '../../store/scheme.ts'
import { useWorkspace } from '../../store/workspace.ts'
import { Button } from '../../ui/button.tsx'
import { Toolbar } from '../../ui/layout.tsx'
import { Failure, Loading } from '../../ui/states.tsx'
import { useAsync } from '../../ui/use-async.ts'
import { useInspector } from '../graphs/state.ts'
import { useModel } from './state.ts'

/** A wrong block on its page, among the page's other mistakes. */
export function MistakeView({
  method,
  mistake,
  others,
  scheme,
}: {
  method: string
  mistake: Mistake
  others: Mistake[]
  scheme: Scheme
}): ReactNode {
  const view = useRef<FrozenPageHandle>(null)
  const contents = useAsync(() => api.label.contents(mistake.page), [mistake.page])
  const page = contents.value?.record.id === mistake.page ? contents.value : undefined
  const { evaluated } = useModel()
  const place = { pageId: mistake.page, nodes: mistake.nodes }
  const openInLabel = (): void => show({ screen: 'label', ...place })
  const isCurrent = isSameScheme(scheme, useScheme())
  const methods = useWorkspace(({ info }) => info?.methods)
  const graphed = methodsFor(scheme, methods).find(({ name, offers }) => name === method && offers.graphs)
  const hasGraphs = isCurrent && graphed !== undefined
  const whyNoGraphs = isCurrent ? `Method ${method} has no graphs` : 'The categories have changed since'

  function openInGraphs(): void {
    if (!hasGraphs || !evaluated) return
    const { time, evaluation } = evaluated
    const fold = evaluation.folds.findIndex((pages) => pages.some(({ page }) => page === mistake.page))
    const asEvaluated = { pageId: mistake.page, method: graphed.name, time, fold, settings: evaluation.settings }
    // Only a fold's model is kept with the evaluation.
    useInspector.setState({
      ...(fold < 0 || isOutside(method) ? { asEvaluated: undefined, method } : { asEvaluated }),
      panel: 'why',
      graph: mistake.said,
    })
    show({ screen: 'graphs', ...place })
  }

  useCommands([
    { id: 'model.label', title: 'Open the block in Label', keys: 'l', run: openInLabel },
    { id: 'model.graphs', title: 'Open the block in Graphs', keys: 'g', enabled: hasGraphs, run: openInGraphs },
  ])
  useEffect(() => view.current?.reveal(mistake.nodes), [mistake, page])

  const highlights = [
    ...others
      .filter((other) => other.page === mistake.page && other !== mistake)
      .map(({ nodes, said }) => ({ nodes, colour: lookOf(scheme, said).colour, dashed: true })),
    {
      nodes: mistake.nodes,
      colour: lookOf(scheme, mistake.said).colour,
      fill: 0.15,
      caption: `Ranked “${lookOf(scheme, mistake.said).title}”, labelled “${lookOf(scheme, mistake.gold).title}”`,
    },
  ]
  return (
    <div className="column">
      <Toolbar>
        <h2 className="grow truncate" dir="auto" title={mistake.name}>
          {mistake.name}
        </h2>
        <Button icon={Tags} title="Open the block in Label (L)" onClick={openInLabel}>
          Label
        </Button>
        <Button
          icon={Waypoints}
          title={hasGraphs ? 'Open the block in Graphs (G)' : whyNoGraphs}
          disabled={!hasGraphs}
          onClick={openInGraphs}
        >
          Graphs
        </Button>
      </Toolbar>
      <div className="grow">
        {contents.error ? <Failure error={contents.error} retry={contents.reload} /> : !page && <Loading />}
        {page && (
          <FrozenPage ref={view} document={page.record.document} segmented={page.segmented} highlights={highlights} />
        )}
      </div>
    </div>
  )
}
