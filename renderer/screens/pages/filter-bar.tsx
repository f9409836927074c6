import { X } from 'lucide-react'
import { type ReactNode, useRef } from 'react'
import type { Labeller } from '../../../engine/labels/events.ts'
import { LEFT_OUT } from '../../../engine/scheme/categories.ts'
import { lookOf, namesOf } from '../../../engine/scheme/scheme.ts'
import type { PageRow } from '../../../main/workspace/page-rows.ts'
import { useCommands } from '../../shell/commands.ts'
import { deviceName, NO_FILTER, type PageFilter, siteName } from '../../store/page-filter.ts'
import { usePageFilter } from '../../store/queue.ts'
import { useScheme } from '../../store/scheme.ts'
import { IconButton } from '../../ui/button.tsx'
import { type Option, Select, TextField } from '../../ui/fields.tsx'
import { Toolbar } from '../../ui/layout.tsx'
import { STATUS_NAMES } from './page-item.tsx'
import { LIST_ID } from './page-list.tsx'

const STATUSES: Record<PageFilter['status'], string> = {
  '': 'Any status',
  todo: 'To do',
  ...STATUS_NAMES,
  outdated: 'Done before a new category',
  flagged: 'Flagged',
  disputed: 'With disagreements',
  shared: 'Shared, blind',
  removed: 'Removed',
}

const ORDERS: Record<PageFilter['order'], string> = {
  doubt: 'Least certain first',
  oldest: 'Oldest first',
  newest: 'Newest first',
  edited: 'Last edited first',
  site: 'By site',
}

function optionsOf<Value extends string>(names: Record<Value, string>): Option<Value>[] {
  return (Object.keys(names) as Value[]).map((value) => ({ value, label: names[value] }))
}

/** The present choice stays on offer even when no page has it any more. */
function choices(any: string, values: string[], chosen: string): Option<string>[] {
  const sorted = [...new Set([...values, chosen])].filter(Boolean).sort()
  return [{ value: '', label: any }, ...sorted.map((value) => ({ value, label: value }))]
}

export function FilterBar({ rows, labellers }: { rows: PageRow[]; labellers: Labeller[] }): ReactNode {
  const filter = usePageFilter()
  const scheme = useScheme()
  const search = useRef<HTMLInputElement>(null)
  const clear = (): void => usePageFilter.setState({ ...NO_FILTER, order: filter.order })
  const filtered = Boolean(
    filter.search || filter.site || filter.device || filter.status || filter.labeller || filter.category,
  )
  useCommands([
    { id: 'pages.search', title: 'Search the pages', group: 'Pages', keys: '/', run: () => search.current?.select() },
    { id: 'pages.clear', title: 'Clear the filters', group: 'Pages', keys: 'Escape', enabled: filtered, run: clear },
  ])
  const select = <Key extends keyof PageFilter>(
    key: Key,
    label: string,
    options: Option<PageFilter[Key]>[],
  ): ReactNode => (
    <Select
      className="pages-filter"
      hideLabel
      label={label}
      options={options}
      value={filter[key]}
      onChange={(value) => usePageFilter.setState({ [key]: value })}
    />
  )
  const offered = new Set([...namesOf(scheme), LEFT_OUT, filter.category].filter(Boolean))
  const categories = [...offered].map((value) => ({ value, label: lookOf(scheme, value).title }))
  return (
    <Toolbar>
      <TextField
        ref={search}
        className="pages-search"
        type="search"
        hideLabel
        label="Search the pages"
        placeholder="Title, address or note"
        value={filter.search}
        onChange={(text) => usePageFilter.setState({ search: text })}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' && event.key !== 'ArrowDown') return
          event.preventDefault()
          document.getElementById(LIST_ID)?.focus()
        }}
      />
      {select('site', 'Site', choices('Any site', rows.map(siteName), filter.site))}
      {(filter.device || rows.some(({ device }) => device)) &&
        select('device', 'Device', choices('Any device', rows.map(deviceName), filter.device))}
      {select('status', 'Status', optionsOf(STATUSES))}
      {select(
        'labeller',
        'Labeller',
        choices(
          'Anyone',
          labellers.map(({ name }) => name),
          filter.labeller,
        ),
      )}
      {select('category', 'Category', [{ value: '', label: 'Any category' }, ...categories])}
      {select('order', 'Order', optionsOf(ORDERS))}
      {filtered && <IconButton icon={X} label="Clear the filters" keys="Escape" onClick={clear} />}
    </Toolbar>
  )
}
