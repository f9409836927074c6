import { Download, Files, Import, SearchX, Users } from 'lucide-react'
import { type ReactNode, useEffect, useMemo, useState } from 'react'
import { count } from '../../../engine/wording.ts'
import type { WorkspaceInfo } from '../../../main/api/services/workspace.ts'
import type { PageRow } from '../../../main/workspace/page-rows.ts'
import { api } from '../../api/api.ts'
import { runCommand, useCommands } from '../../shell/commands.ts'
import { show, useShell } from '../../shell/state.ts'
import { StatusItem } from '../../shell/status.tsx'
import { useDoubts } from '../../store/doubts.ts'
import { isBlind, matcher, NO_FILTER, ordered } from '../../store/page-filter.ts'
import { pageQueue, usePageFilter } from '../../store/queue.ts'
import { loadWorkspace, useWorkspace } from '../../store/workspace.ts'
import { type PageScope, useTransfer } from '../../transfer/state.ts'
import { Button } from '../../ui/button.tsx'
import { Pane, Panes, Spacer, Toolbar } from '../../ui/layout.tsx'
import { Empty, Failure, Loading } from '../../ui/states.tsx'
import { toast } from '../../ui/toasts.tsx'
import { useSeen } from '../../ui/use-seen.ts'
import { AssignDialog } from './assign-dialog.tsx'
import { Details } from './details.tsx'
import { FilterBar } from './filter-bar.tsx'
import { PagesNotices } from './notices.tsx'
import { PageList, type Picked } from './page-list.tsx'
import { ClassBalance, StudyProgress } from './progress.tsx'
import './pages.css'

export default function PagesScreen(): ReactNode {
  const { info, rows, error } = useWorkspace()
  if (error) return <Failure title="The pages cannot be listed" error={error} retry={loadWorkspace} />
  return info && rows ? <Pages info={info} rows={rows} /> : <Loading label="Reading the workspace…" />
}

async function setRemoved(rows: PageRow[], removed: boolean): Promise<void> {
  const ids = rows.map(({ id }) => id)
  const edit = await api.workspace.remove(ids, removed)
  const undo = { label: 'Undo', run: () => edit && api.label.revert(edit) }
  toast(`${removed ? 'Removed' : 'Restored'} ${count(ids.length, 'page')}.`, undo)
}

/** Lets Export keep to the selection or the filter while this screen is shown. */
function useExportScopes(selected: PageRow[], listed: PageRow[]): void {
  const idsOf = (rows: PageRow[]): string[] => rows.map(({ id }) => id).sort()
  const scopes: PageScope[] = [
    { name: 'selected', ids: idsOf(selected) },
    { name: 'listed', ids: idsOf(listed) },
  ]
  useEffect(() => {
    useTransfer.setState({ scopes: scopes.filter(({ ids }) => ids.length) })
    return () => useTransfer.setState({ scopes: [] })
  }, [JSON.stringify(scopes)])
}

function Pages({ info, rows }: { info: WorkspaceInfo; rows: ReadonlyMap<string, PageRow> }): ReactNode {
  const viewer = info.preferences
  const filter = usePageFilter()
  const { doubts, error: doubtError } = useDoubts()
  const [picked, setPicked] = useState<Picked>(() => ({ cursor: useShell.getState().pageId }))
  const [assigning, setAssigning] = useState(false)

  const all = useMemo(() => [...rows.values()], [rows])
  const matching = useMemo(() => all.filter(matcher(filter, viewer)), [all, filter, viewer])
  const shown = useMemo(
    () => ordered(matching, filter.order, doubts, viewer.labeller),
    [matching, filter.order, doubts, viewer],
  )
  const kept = all.filter(({ removed }) => !removed)
  const unmeasured = kept.filter((row) => !doubts.has(row.id) && !isBlind(row, viewer)).length
  const cursor = shown.find(({ id }) => id === picked.cursor) ?? shown.at(0)
  const selected = shown.filter(({ id }) => picked.ids?.has(id) ?? id === cursor?.id)
  const restoring = filter.status === 'removed'
  const isSeen = useSeen(selected.map(({ id }) => id).join()) || !picked.advanced

  // The cursor alone is no selection, since it is always on some page.
  useExportScopes(picked.ids && !restoring ? selected : [], shown.length < kept.length && !restoring ? shown : [])

  function removeSelected(): Promise<void> {
    const last = shown.indexOf(selected[selected.length - 1])
    setPicked({ cursor: (shown[last + 1] ?? shown[shown.indexOf(selected[0]) - 1])?.id, advanced: true })
    return setRemoved(selected, !restoring)
  }

  function open(row: PageRow | undefined): void {
    if (row?.removed) toast('Restore the page to open it.', { label: 'Restore', run: () => setRemoved([row], false) })
    else if (row) show({ screen: 'label', pageId: row.id })
  }

  useCommands(
    [
      { id: 'pages.open', title: 'Label this page', keys: 'Enter', enabled: Boolean(cursor), run: () => open(cursor) },
      {
        id: 'pages.next',
        title: 'Label the first page of the queue',
        keys: 'n',
        run: () => open(rows.get(pageQueue()[0])),
      },
      {
        id: 'pages.all',
        title: 'Select all listed pages',
        keys: 'mod+a',
        run: () => setPicked({ cursor: cursor?.id, ids: new Set(shown.map(({ id }) => id)) }),
      },
      {
        id: 'pages.remove',
        title: `${restoring ? 'Restore' : 'Remove'} the selected pages`,
        keys: 'Delete',
        enabled: selected.length > 0 && isSeen,
        repeats: false,
        run: removeSelected,
      },
      {
        id: 'pages.assign',
        title: 'Split pages among labellers…',
        enabled: shown.length > 0 && !restoring,
        run: () => setAssigning(true),
      },
    ].map((command) => ({ ...command, group: 'Pages' })),
  )

  const importButton = (
    <Button icon={Import} variant="primary" onClick={() => runCommand('import')}>
      Import…
    </Button>
  )
  if (!all.length) {
    const samples = <Button onClick={() => runCommand('workspace.samples')}>Add the sample pages</Button>
    return (
      <div className="column">
        <Toolbar title="Pages" />
        <PagesNotices info={info} />
        <Empty
          icon={Files}
          title="This workspace has no pages yet"
          actions={
            <>
              {importButton}
              {samples}
            </>
          }
        >
          Import a list of addresses, saved pages or an archive, drop them on this window, or capture a page in Browse.
        </Empty>
      </div>
    )
  }

  return (
    <div className="column">
      <Toolbar title="Pages">
        <span className="muted number" role="status">
          {shown.length === kept.length || restoring ? '' : `${shown.length.toLocaleString('en')} of `}
          {count(restoring ? shown.length : kept.length, restoring ? 'removed page' : 'page')}
        </span>
        <Spacer />
        <Button icon={Users} disabled={!shown.length || restoring} onClick={() => setAssigning(true)}>
          Split among labellers…
        </Button>
        <Button icon={Download} onClick={() => runCommand('export')}>
          Export…
        </Button>
        {importButton}
      </Toolbar>
      <PagesNotices info={info} />
      <Panes id="pages">
        <Pane id="list" minSize={480}>
          <div className="column">
            <FilterBar rows={kept} labellers={info.labellers} />
            {cursor ? (
              <PageList {...{ shown, cursor, selected, picked, viewer, open }} onPick={setPicked} />
            ) : (
              <Empty
                icon={SearchX}
                title={kept.length ? 'No page matches' : 'Every page is removed'}
                actions={
                  <Button
                    onClick={() =>
                      usePageFilter.setState({
                        ...NO_FILTER,
                        order: filter.order,
                        status: kept.length ? '' : 'removed',
                      })
                    }
                  >
                    {kept.length ? 'Clear the filters' : 'Show removed pages'}
                  </Button>
                }
              />
            )}
          </div>
        </Pane>
        <Pane id="summary" defaultSize={300} minSize={240}>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll the pane. */}
          <aside className="column scroll" aria-label="Summary" tabIndex={0}>
            <StudyProgress rows={kept} labellers={info.labellers} me={viewer.labeller} />
            <ClassBalance rows={matching} viewer={viewer} labeller={filter.labeller} />
            {selected.length > 0 && <Details rows={selected} viewer={viewer} />}
          </aside>
        </Pane>
      </Panes>
      {unmeasured > 0 && !doubtError && (
        <StatusItem>
          <span className="muted number">Ranking {count(unmeasured, 'page')} for the queue…</span>
        </StatusItem>
      )}
      {assigning && (
        <AssignDialog rows={selected.length > 1 ? selected : shown} info={info} onClose={() => setAssigning(false)} />
      )}
    </div>
  )
}
