import { create } from 'zustand'
import { readView, writeView } from './cache.ts'
import { useDoubts } from './doubts.ts'
import { NO_FILTER, type PageFilter, queueOf } from './page-filter.ts'
import { useWorkspace } from './workspace.ts'

/** The filter of the Pages screen, which the queue follows too. */
export const usePageFilter = create<PageFilter>(() => NO_FILTER)

readView<PageFilter>('filter').then((saved) => {
  usePageFilter.setState(saved ?? {})
  usePageFilter.subscribe((filter) => writeView('filter', filter))
})

/** The ids of the pages that the labeller has still to do: least certain first, unless Pages is ordered otherwise. */
export function pageQueue(): string[] {
  const { info, rows } = useWorkspace.getState()
  if (!info || !rows) return []
  return queueOf([...rows.values()], usePageFilter.getState(), info.preferences, useDoubts.getState().doubts)
}
