import { Download } from 'lucide-react'
import type { ReactNode } from 'react'
import { BASE } from '../../../engine/inspect/inspection.ts'
import { isOutside, type Method } from '../../../engine/methods/rank.ts'
import type { Category } from '../../../engine/scheme/categories.ts'
import { answersOf } from '../../../engine/scheme/scheme.ts'
import { capitalised } from '../../../engine/wording.ts'
import { runCommand, useCommands } from '../../shell/commands.ts'
import { show, useShell } from '../../shell/state.ts'
import { useScheme } from '../../store/scheme.ts'
import { useWorkspace } from '../../store/workspace.ts'
import { Button } from '../../ui/button.tsx'
import { Segmented, Select } from '../../ui/fields.tsx'
import { Spacer, Toolbar } from '../../ui/layout.tsx'
import { ALL, change, shownGraph, useInspector } from './state.ts'
import { titleOf } from './words.ts'

const VIEWS = [
  { value: 'page', label: 'On the page', keys: 'p' },
  { value: 'force', label: 'Force', keys: 'f' },
  { value: 'matrix', label: 'Matrix', keys: 'm' },
] as const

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

function GraphChoice(): ReactNode {
  const scheme = useScheme()
  const categories = useInspector((state) => state.categories) ?? answersOf(scheme)
  const graph = useInspector((state) => shownGraph(state, categories))
  // A category's own key, if it is one that nothing else here uses.
  const digitOf = (category: Category): string | undefined =>
    scheme.categories.find(({ name, key }) => name === category && /^[1-9]$/.test(key))?.key
  const graphs = [
    ...categories.map((value) => ({ value, label: `${titleOf(value)} graph`, keys: digitOf(value) })),
    { value: BASE, label: 'Base graph', keys: 'b' },
    { value: ALL, label: 'All graphs', keys: 'a' },
  ]
  const step = (by: number): void =>
    change({ graph: graphs.at((graphs.findIndex(({ value }) => value === graph) + by) % graphs.length)?.value })
  useCommands([
    ...graphs.map(({ value, label, keys }, at) => ({
      id: `graphs.show.${at}`,
      title: label,
      group: 'Graphs',
      keys,
      run: () => change({ graph: value }),
    })),
    { id: 'graphs.previousGraph', title: 'The previous graph', group: 'Graphs', keys: '[', run: () => step(-1) },
    { id: 'graphs.nextGraph', title: 'The next graph', group: 'Graphs', keys: ']', run: () => step(1) },
  ])
  return (
    <Select
      label="Graph"
      hideLabel
      className="graphs-graph-choice"
      value={graph}
      options={graphs}
      onChange={(chosen) => change({ graph: chosen })}
    />
  )
}

export function GraphsToolbar({ method, methods }: { method: Method; methods: Method[] }): ReactNode {
  const view = useInspector((state) => state.view)
  useCommands(
    VIEWS.map(({ value, label, keys }) => ({
      id: `graphs.view.${value}`,
      title: `View: ${label}`,
      group: 'Graphs',
      keys,
      run: () => change({ view: value }),
    })),
  )
  return (
    <Toolbar title="Graphs">
      <PageChoice />
      <Select
        label="Method"
        hideLabel
        className="graphs-method-choice"
        value={method}
        options={methods.map((value) => ({ value, label: isOutside(value) ? value : capitalised(value) }))}
        onChange={(chosen) => change({ method: chosen, asEvaluated: undefined })}
      />
      <GraphChoice />
      <Segmented label="View" value={view} options={VIEWS} onChange={(chosen) => change({ view: chosen })} />
      <Spacer />
      <Button icon={Download} onClick={() => runCommand('graphs.export')}>
        Export…
      </Button>
    </Toolbar>
  )
}
