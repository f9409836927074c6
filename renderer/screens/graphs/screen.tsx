import { wrap } from 'comlink'
import { EyeOff, Waypoints } from 'lucide-react'
import { type ReactNode, useEffect, useMemo, useState } from 'react'
import { selectionOfNodes } from '../../../engine/assist/selection.ts'
import { messageOf } from '../../../engine/errors.ts'
import { type Method, methodNamed, methodsFor } from '../../../engine/methods/rank.ts'
import type { PageLabels } from '../../../main/api/services/graphs.ts'
import type { PageContents } from '../../../main/api/services/label.ts'
import { api, useEvent } from '../../api/api.ts'
import { select, show, useShell } from '../../shell/state.ts'
import { useScheme } from '../../store/scheme.ts'
import { useWorkspace } from '../../store/workspace.ts'
import { Button } from '../../ui/button.tsx'
import { Pane, Panes, Toolbar } from '../../ui/layout.tsx'
import { Empty, Failure, Loaded, Loading, Notice } from '../../ui/states.tsx'
import { useAsync } from '../../ui/use-async.ts'
import { SidePanel } from './panels/side-panel.tsx'
import { useChosenSettings, useSavedSettings } from './settings.ts'
import { type AsEvaluated, change, useInspector } from './state.ts'
import { GraphsToolbar } from './toolbar.tsx'
import { Views } from './views/views.tsx'
import type { Inspector } from './work/inspector.worker.ts'
import { type GraphSession, SessionContext } from './work/session.ts'
import { useWork } from './work/use-work.ts'
import './graphs.css'

interface PageProps extends PageContents, PageLabels {
  method: Method
  asEvaluated?: AsEvaluated
}

interface PageWorker {
  worker: GraphSession['worker']
  ready: Promise<void>
}

/** A worker that holds the page for as long as it is shown. */
function usePageWorker({ record: { id }, segmented, method, asEvaluated }: PageProps): PageWorker | undefined {
  const [opened, setOpened] = useState<PageWorker>()
  useEffect(() => {
    const thread = new Worker(new URL('./work/inspector.worker.ts', import.meta.url), { type: 'module' })
    const worker = wrap<Inspector>(thread)
    const failed = new Promise<never>((_, reject) => {
      thread.onerror = ({ message }) => reject(new Error(message || 'The worker that holds the graphs did not start.'))
    })
    const ready = Promise.all([api.graphs.ranker(method, asEvaluated), api.graphs.onPage(id, method)]).then(
      ([{ ranker, identity }, onPage]) => worker.open(segmented, { ...ranker, ...onPage }, identity),
    )
    setOpened({ worker, ready: Promise.race([ready, failed]) })
    return () => thread.terminate()
  }, [id, segmented, method, asEvaluated])
  return opened
}

function InspectedPage(props: PageProps): ReactNode {
  const { record, segmented, hidden, labels, method, asEvaluated } = props
  const opened = usePageWorker(props)
  const chosen = useChosenSettings()
  const settings = asEvaluated?.settings ?? chosen.settings
  const compared = asEvaluated?.settings ?? chosen.compared
  const seeded = useInspector((state) => state.seeded && !asEvaluated)
  const { seeds, siteSeeds } = seeded ? props : {}
  const { value, error } = useWork(async () => {
    await opened?.ready
    return (
      opened && { worker: opened.worker, analysis: await opened.worker.analyse(settings, compared, seeds, siteSeeds) }
    )
  }, [opened, settings, compared, seeds, siteSeeds])
  const session = useMemo(
    () => value && { ...value, document: record.document, segmented, hidden, labels, method },
    [value, record, segmented, hidden, labels, method],
  )

  const wantedNodes = useShell((state) => state.wantedNodes)
  useEffect(() => {
    if (wantedNodes.length) select([...selectionOfNodes(segmented, wantedNodes).blocks])
  }, [wantedNodes, segmented])
  useEffect(() => () => change({ round: undefined, playing: false, walker: undefined, categories: undefined }), [])
  const categories = value?.analysis.categories
  useEffect(() => change({ categories }), [categories])

  if (!session)
    return error ? (
      <Failure title="The graphs cannot be built" error={error} />
    ) : (
      <Loading label="Walking the graphs…" />
    )
  return (
    <SessionContext value={session}>
      {error !== undefined && <Notice tone="danger">{messageOf(error)}</Notice>}
      <Panes id="graphs">
        <Pane id="views" minSize={420}>
          <Views />
        </Pane>
        <Pane id="side" defaultSize={330} minSize={300} maxSize={560}>
          <SidePanel />
        </Pane>
      </Panes>
    </SessionContext>
  )
}

function OpenPage({ pageId, method, model }: { pageId: string; method: Method; model: string }): ReactNode {
  const asEvaluated = useInspector((state) => state.asEvaluated)
  const contents = useAsync(() => api.label.contents(pageId), [pageId])
  const blindness = useWorkspace(({ info }) => `${info?.preferences.blind} ${info?.preferences.labeller}`)
  const labels = useAsync(() => api.graphs.labels(pageId), [pageId, blindness])
  useEvent('pagesChanged', ({ pages }) => pages.includes(pageId) && labels.reload())
  const view = (page: PageContents, known: PageLabels): ReactNode => {
    if (known.blind)
      return (
        <Empty icon={EyeOff} title="You are labelling this page blind">
          Its graphs would give the predictions away.
        </Empty>
      )
    if (page.segmented.blocks.length === 0) return <Empty icon={Waypoints} title="This page has no visible blocks" />
    return (
      <InspectedPage
        key={`${method} ${model} ${asEvaluated?.time}`}
        {...page}
        {...known}
        method={method}
        asEvaluated={asEvaluated}
      />
    )
  }
  return <Loaded state={contents}>{(page) => <Loaded state={labels}>{(known) => view(page, known)}</Loaded>}</Loaded>
}

function EvaluatedStrip({ method, fold }: AsEvaluated): ReactNode {
  return (
    <Toolbar>
      <span className="grow truncate" role="status">
        Ranked as it was evaluated: by{' '}
        {methodNamed(method).scores ? `the model of fold ${fold + 1}` : `method ${method}`}, with the evaluation’s
        settings and without your labels.
      </span>
      <Button onClick={() => change({ asEvaluated: undefined })}>Rank as usual</Button>
    </Toolbar>
  )
}

export default function GraphsScreen(): ReactNode {
  const pageId = useShell((state) => state.pageId)
  const preferences = useWorkspace(({ info }) => info?.preferences)
  const asEvaluated = useInspector((state) => state.asEvaluated)
  const chosen = useInspector((state) => state.method)
  const scheme = useScheme()
  const offered = useWorkspace(({ info }) => info?.methods)
  const methods = methodsFor(scheme, offered).flatMap(({ name, offers }) => (offers.graphs ? [name] : []))
  const method =
    [asEvaluated?.method, chosen, preferences?.method].find((name) => name && methods.includes(name)) ?? methods[0]
  // Colours and titles can change without the page being ranked again.
  const meaning = JSON.stringify([scheme.sparse, scheme.categories.map(({ name, id, merged }) => [name, id, merged])])
  const saved = useSavedSettings()
  if (!pageId)
    return (
      <Empty
        icon={Waypoints}
        title="No page is open"
        actions={<Button onClick={() => show({ screen: 'pages' })}>Choose a page</Button>}
      >
        Open a page to see its graphs and the walks on them.
      </Empty>
    )
  return (
    <div className="column graphs">
      <GraphsToolbar method={method} methods={methods} />
      {asEvaluated && <EvaluatedStrip {...asEvaluated} />}
      <Loaded state={saved}>
        {() =>
          preferences && (
            <OpenPage key={pageId + meaning} pageId={pageId} method={method} model={preferences.model ?? ''} />
          )
        }
      </Loaded>
    </div>
  )
}
