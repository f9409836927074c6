import { PanelLeft } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useRef } from 'react'
import { useCommands } from '../../../shell/commands.ts'
import { select } from '../../../shell/state.ts'
import { IconButton } from '../../../ui/button.tsx'
import { Select, TextField } from '../../../ui/fields.tsx'
import { Spacer, Toolbar } from '../../../ui/layout.tsx'
import { Spinner } from '../../../ui/states.tsx'
import { ALL, change, useInspector } from '../state.ts'
import { useGraphSession, useSelected } from '../work/session.ts'
import { findBlocks } from './use-plots.ts'

const LINE_FILTERS = [
  { value: 'strongest', label: 'Strongest edges' },
  { value: 'weight', label: 'Edges of weight' },
] as const

const MATRIX_FILTERS = [{ value: 'all', label: 'All edges' }, ...LINE_FILTERS] as const

const ORDERS = [
  { value: 'document', label: 'By document' },
  { value: 'category', label: 'By category' },
  { value: 'rank', label: 'By rank' },
] as const

function Search(): ReactNode {
  const { blocks } = useGraphSession().segmented
  const query = useInspector((state) => state.query)
  const selected = useSelected()
  const field = useRef<HTMLInputElement>(null)
  const found = findBlocks(blocks, query)
  const step = (by: 1 | -1): void => {
    const among = found ?? blocks.map(({ id }) => id)
    const next = by > 0 ? among.find((id) => id > (selected ?? -1)) : among.findLast((id) => id < (selected ?? 0))
    if (among.length) select([next ?? among[by > 0 ? 0 : among.length - 1]])
  }
  useCommands([
    { id: 'graphs.search', title: 'Search the blocks', group: 'Graphs', keys: '/', run: () => field.current?.select() },
    { id: 'graphs.next', title: 'Select the next block', group: 'Graphs', keys: 'j', run: () => step(1) },
    { id: 'graphs.previous', title: 'Select the previous block', group: 'Graphs', keys: 'k', run: () => step(-1) },
    {
      id: 'graphs.clear',
      title: 'Select nothing',
      group: 'Graphs',
      keys: 'Escape',
      run: () => {
        select([])
        change({ walker: undefined, query: '' })
      },
    },
  ])
  function onKeyDown({ key, shiftKey }: KeyboardEvent): void {
    if (key === 'Enter') step(shiftKey ? -1 : 1)
    if (key === 'Escape') field.current?.blur()
  }
  return (
    <>
      <span className="muted small number" role="status">
        {found && `${found.length} found`}
      </span>
      <TextField
        ref={field}
        label="Search the blocks"
        hideLabel
        className="graphs-search"
        type="search"
        placeholder="Search the blocks"
        value={query}
        onChange={(typed) => change({ query: typed })}
        onKeyDown={onKeyDown}
      />
    </>
  )
}

export function EdgeFilterBar({ busy }: { busy: boolean }): ReactNode {
  const { view, graph, pageBeside, lineFilter, matrixFilter, strongest, leastWeight, order } = useInspector()
  const kind = view === 'matrix' ? matrixFilter : lineFilter
  return (
    <Toolbar>
      {(view !== 'page' || graph === ALL) && (
        <IconButton
          icon={PanelLeft}
          label="Show the page beside the graph"
          aria-pressed={pageBeside}
          onClick={() => change({ pageBeside: !pageBeside })}
        />
      )}
      {view === 'matrix' ? (
        <>
          <Select
            label="Order"
            hideLabel
            value={order}
            options={ORDERS}
            onChange={(chosen) => change({ order: chosen })}
          />
          <Select
            label="Edges"
            hideLabel
            value={matrixFilter}
            options={MATRIX_FILTERS}
            onChange={(chosen) => change({ matrixFilter: chosen })}
          />
        </>
      ) : (
        <Select
          label="Edges"
          hideLabel
          value={lineFilter}
          options={LINE_FILTERS}
          onChange={(chosen) => change({ lineFilter: chosen })}
        />
      )}
      {kind === 'strongest' && (
        <>
          <input
            type="range"
            className="graphs-filter"
            aria-label="Edges out of each block"
            min={0}
            max={12}
            value={strongest}
            onChange={({ target }) => change({ strongest: target.valueAsNumber })}
          />
          <span className="number">{strongest} per block</span>
        </>
      )}
      {kind === 'weight' && (
        <>
          <input
            type="range"
            className="graphs-filter"
            aria-label="Least weight"
            aria-valuetext={String(leastWeight)}
            min={-3.5}
            max={0}
            step={0.05}
            value={Math.log10(leastWeight)}
            onChange={({ target }) => change({ leastWeight: Number((10 ** target.valueAsNumber).toPrecision(2)) })}
          />
          <span className="number">≥ {leastWeight}</span>
        </>
      )}
      {busy && (
        <span className="loading row">
          <Spinner />
        </span>
      )}
      <Spacer />
      <Search />
    </Toolbar>
  )
}
