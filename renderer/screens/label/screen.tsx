import { Tags } from 'lucide-react'
import { lazy, type ReactNode, Suspense, useEffect, useState } from 'react'
import { runCommand } from '../../shell/commands.ts'
import { show, useShell } from '../../shell/state.ts'
import { useWorkspace } from '../../store/workspace.ts'
import { Button } from '../../ui/button.tsx'
import { Pane, Panes } from '../../ui/layout.tsx'
import { Empty, Failure, Loading } from '../../ui/states.tsx'
import { Tabs } from '../../ui/tabs.tsx'
import { BlockTree } from './block-tree.tsx'
import { CategoryPicker } from './category-picker.tsx'
import { useLabelCommands } from './commands.ts'
import { FindBar } from './find-bar.tsx'
import { FlagDialog } from './flag-dialog.tsx'
import { focusPage, RETURN_FOCUS } from './focus.ts'
import { Legend } from './legend.tsx'
import { Notices } from './notices.tsx'
import { PageView } from './page-view.tsx'
import { PageProgress } from './progress.tsx'
import { SelectionBar } from './selection-bar.tsx'
import { type OpenPage, session, trail, useSession } from './session.ts'
import { useSight } from './sight.ts'
import { SiteDialog } from './site-dialog.tsx'
import { Source } from './source.tsx'
import { LabelToolbar } from './toolbar.tsx'
import { closeDialog, useViewOptions } from './view-options.ts'
import './label.css'

const Guide = lazy(() => import('./guide.tsx'))

const TABS = [
  { value: 'blocks', label: 'Blocks' },
  { value: 'regions', label: 'Regions' },
  { value: 'source', label: 'Source' },
  { value: 'guide', label: 'Guide' },
] as const

function SidePane({ open }: { open: OpenPage }): ReactNode {
  const selection = useSession((state) => state.selection)
  const tab = useViewOptions((state) => state.tab)
  const finding = useViewOptions((state) => state.finding)
  return (
    <div className="column">
      {finding && <FindBar open={open} />}
      <SelectionBar open={open} selection={selection} />
      <Legend open={open} selection={selection} />
      <Notices open={open} />
      <Tabs label="Beside the page" value={tab} tabs={TABS} onChange={(tab) => useViewOptions.setState({ tab })}>
        {tab === 'guide' ? (
          <Suspense fallback={<Loading />}>
            <Guide />
          </Suspense>
        ) : tab === 'source' ? (
          <Source segmented={open.sheet.segmented} selection={selection} />
        ) : (
          <BlockTree
            key={open.contents.record.id + tab}
            sheet={open.sheet}
            sparse={open.scheme.sparse}
            selection={selection}
            asTree={tab === 'regions'}
          />
        )}
      </Tabs>
    </div>
  )
}

function NoPage(): ReactNode {
  const error = useSession((state) => state.error)
  const pageId = useShell((state) => state.pageId)
  const failure = useWorkspace((state) => state.error)
  const isEmpty = useWorkspace(
    ({ rows, current }) => current && ![...(rows?.values() ?? [])].some(({ removed }) => !removed),
  )
  if (error) return <Failure title="The page cannot be opened" error={error} retry={() => session.open()} />
  if (failure) return <Failure title="The workspace cannot be read" error={failure} />
  if (pageId || !isEmpty) return <Loading />
  return (
    <Empty
      icon={Tags}
      title="No pages to label yet"
      actions={
        <>
          <Button onClick={() => runCommand('import')}>Import pages…</Button>
          <Button onClick={() => show({ screen: 'browse' })}>Browse and capture</Button>
          <Button onClick={() => runCommand('workspace.samples')}>Add the samples</Button>
        </>
      }
    >
      Import saved pages or a list of addresses, drop files on this window, or capture a page from the web.
    </Empty>
  )
}

export default function LabelScreen(): ReactNode {
  const open = useSession((state) => state.open)
  const dialog = useViewOptions((state) => state.dialog)
  const pageId = useShell((state) => state.pageId)
  const [shown, setShown] = useState<string>()
  const inSight = open !== undefined && open.contents.record.id === pageId && open.contents.record.document === shown
  const hasPage = open !== undefined
  const sight = useSight(shown)
  useLabelCommands(sight)
  useEffect(() => session.follow(), [])
  useEffect(() => trail.follow(), [])
  useEffect(() => closeDialog, [pageId])
  useEffect(() => {
    if (hasPage && !document.activeElement?.closest('main, dialog')) focusPage()
  }, [hasPage])

  return (
    <div className="column" {...RETURN_FOCUS}>
      <LabelToolbar open={open} sight={sight} />
      {open ? (
        <>
          <Panes id="label">
            <Pane id="page" minSize={320}>
              <PageView open={open} onShown={setShown} />
            </Pane>
            <Pane id="side" defaultSize={310} minSize={280}>
              <SidePane open={open} />
            </Pane>
          </Panes>
          <PageProgress open={open} isSettled={inSight && (open.history.blind || open.advice !== undefined)} />
          {dialog === 'flag' && <FlagDialog open={open} />}
          {dialog === 'category' && <CategoryPicker />}
          {dialog === 'site' && <SiteDialog open={open} />}
        </>
      ) : (
        <NoPage />
      )}
    </div>
  )
}
