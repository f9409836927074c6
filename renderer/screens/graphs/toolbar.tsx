import { Download } from 'lucide-react'
import type { ReactNode } from 'react'
import { GRAPH_NAMES } from '../../../engine/inspect/inspection.ts'
import { runCommand, useCommands } from '../../shell/commands.ts'
import { show, useShell } from '../../shell/state.ts'
import { useWorkspace } from '../../store/workspace.ts'
import { Button } from '../../ui/button.tsx'
import { Segmented, Select } from '../../ui/fields.tsx'
import { Divider, Spacer, Toolbar } from '../../ui/layout.tsx'
import { change, GRAPH_TITLES, useInspector, type WalkMethod } from './state.ts'

const METHODS = [
  { value: 'learned', label: 'Learned' },
  { value: 'paper', label: 'Paper' },
] as const

const VIEWS = [
  { value: 'page', label: 'On the page', keys: 'p' },
  { value: 'force', label: 'Force', keys: 'f' },
  { value: 'matrix', label: 'Matrix', keys: 'm' },
] as const

const GRAPHS = [
  ...GRAPH_NAMES.map((value) => ({ value, label: `${GRAPH_TITLES[value]} graph` })),
  { value: 'all', label: 'All six graphs' } as const,
]

function PageChoice(): ReactNode {
  const pageId = useShell((state) => state.pageId) ?? ''
  const rows = useWorkspace((state) => state.rows)
  const pages = [...(rows?.values() ?? [])].filter(({ id, removed }) => !removed || id === pageId)
  return (
    <Select
      label="Page"
      hideLabel
      className="graphs-page-choice"
      value={pageId}
      options={pages.map(({ id, title, url }) => ({ value: id, label: (title || url || 'Untitled').slice(0, 90) }))}
      onChange={(id) => show({ pageId: id })}
    />
  )
}

export function GraphsToolbar({ method }: { method: WalkMethod }): ReactNode {
  const view = useInspector((state) => state.view)
  const graph = useInspector((state) => state.graph)
  useCommands([
    ...VIEWS.map(({ value, label, keys }) => ({
      id: `graphs.view.${value}`,
      title: `View: ${label}`,
      group: 'Graphs',
      keys,
      run: () => change({ view: value }),
    })),
    ...GRAPHS.map(({ value, label }, at) => ({
      id: `graphs.show.${value}`,
      title: label,
      group: 'Graphs',
      keys: String(at + 1),
      run: () => change({ graph: value }),
    })),
  ])
  return (
    <Toolbar title="Graphs">
      <PageChoice />
      <Segmented
        label="Method"
        value={method}
        options={METHODS}
        onChange={(chosen) => change({ method: chosen, asEvaluated: undefined })}
      />
      <Divider />
      <Select label="Graph" hideLabel value={graph} options={GRAPHS} onChange={(chosen) => change({ graph: chosen })} />
      <Segmented label="View" value={view} options={VIEWS} onChange={(chosen) => change({ view: chosen })} />
      <Spacer />
      <Button icon={Download} onClick={() => runCommand('graphs.export')}>
        Export…
      </Button>
    </Toolbar>
  )
}
