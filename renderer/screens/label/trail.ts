import { create } from 'zustand'
import { api } from '../../api/api.ts'
import type { FrozenCopy } from '../../frozen-page/frames.tsx'
import { show, useShell } from '../../shell/state.ts'
import { pageQueue } from '../../store/queue.ts'
import { useWorkspace } from '../../store/workspace.ts'
import { contentsOf, outbox } from './session.ts'

interface Trail {
  /** The pages that were open, in the order in which they first were. */
  visited: string[]
  /** The page that is loaded ahead. */
  ahead?: FrozenCopy & { id: string }
}

export const useTrail = create<Trail>(() => ({ visited: [] }))

export function visit(id: string): void {
  useTrail.setState(({ visited }) => ({ visited: visited.includes(id) ? visited : [...visited, id] }))
}

/** The next page still to do. Those that were passed over come round again at the end. */
function nextToDo(): string | undefined {
  const { visited } = useTrail.getState()
  const { pageId } = useShell.getState()
  const leaving = outbox.waiting().flatMap(({ events }) => events.filter(({ type }) => type === 'status'))
  const toDo = new Set(pageQueue())
  for (const { page } of [...leaving, { page: pageId ?? '' }]) toDo.delete(page)
  const seen = new Set(visited)
  const later = visited.slice(visited.indexOf(pageId ?? '') + 1)
  const unseen = [...toDo].filter((id) => !seen.has(id))
  return [...later, ...unseen, ...visited].find((id) => toDo.has(id))
}

/** Along the trail; before its start, in the order in which pages came into the workspace. */
function neighbour(by: 1 | -1): string | undefined {
  const { pageId = '' } = useShell.getState()
  const rows = useWorkspace.getState().rows ?? new Map()
  const isThere = (id: string): boolean => id === pageId || rows.get(id)?.removed === false
  const beside = (ids: string[]): string | undefined => ids[ids.indexOf(pageId) + by]
  const visited = useTrail.getState().visited.filter(isThere)
  return beside(visited) ?? (by > 0 ? nextToDo() : undefined) ?? beside([...rows.keys()].filter(isThere))
}

/** What was selected on each page when it was left. */
const selections = new Map<string | undefined, number[]>()

/** False if there is no such page. */
export function goTo(where: 'next' | 'previous' | 'next to do'): boolean {
  const pageId = where === 'next to do' ? nextToDo() : neighbour(where === 'next' ? 1 : -1)
  if (!pageId) return false
  if (where === 'previous')
    useTrail.setState(({ visited }) => ({ visited: visited.includes(pageId) ? visited : [pageId, ...visited] }))
  const left = useShell.getState()
  selections.set(left.pageId, left.selection)
  show({ pageId, blocks: selections.get(pageId) })
  return true
}

/** Reads and ranks the next page. A failure is left for when the page is opened. */
export async function loadAhead(): Promise<void> {
  const id = nextToDo()
  if (!id || id === useTrail.getState().ahead?.id) return
  try {
    const { record, segmented } = await contentsOf(id)
    useTrail.setState({ ahead: { id, document: record.document, page: segmented.page } })
    await api.label.advise(id, new Map())
  } catch {
    useTrail.setState({ ahead: undefined })
  }
}
