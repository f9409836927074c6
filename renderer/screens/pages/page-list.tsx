import { useVirtualizer } from '@tanstack/react-virtual'
import { type KeyboardEvent, type ReactNode, useEffect, useRef } from 'react'
import { clamp } from '../../../engine/numbers.ts'
import type { PageRow } from '../../../main/workspace/page-rows.ts'
import type { Viewer } from '../../store/page-filter.ts'
import { PageItem } from './page-item.tsx'

export const LIST_ID = 'page-list'

const ROW_HEIGHT = 57

export interface Picked {
  cursor?: string
  /** Where a range starts. */
  anchor?: string
  /** Without them, the cursor's page is selected. */
  ids?: ReadonlySet<string>
  /** Whether a removal put the cursor here, and not the user. */
  advanced?: boolean
}

interface PageListProps {
  shown: PageRow[]
  cursor: PageRow
  selected: PageRow[]
  picked: Picked
  viewer: Viewer
  onPick(picked: Picked): void
  open(row: PageRow): void
}

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, End: 1e9, Home: -1e9 }

export function PageList({ shown, cursor, selected, picked, viewer, onPick, open }: PageListProps): ReactNode {
  const ref = useRef<HTMLDivElement>(null)
  const list = useVirtualizer({
    count: shown.length,
    getScrollElement: () => ref.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 5,
  })
  const at = shown.indexOf(cursor)
  const ids = new Set(selected.map(({ id }) => id))
  const items = list.getVirtualItems()

  // A new order must not scroll the list under the reader.
  useEffect(() => list.scrollToIndex(at), [cursor.id])
  useEffect(() => {
    if (!document.activeElement?.closest('input, select, dialog')) ref.current?.focus()
  }, [])

  function pick(index: number, keys: { shiftKey: boolean; ctrlKey?: boolean; metaKey?: boolean }): void {
    const { id } = shown[index]
    if (keys.shiftKey) {
      const found = shown.findIndex((row) => row.id === picked.anchor)
      const from = found < 0 ? at : found
      const range = shown.slice(Math.min(from, index), Math.max(from, index) + 1)
      onPick({ cursor: id, anchor: shown[from].id, ids: new Set(range.map((row) => row.id)) })
    } else if (keys.ctrlKey || keys.metaKey) {
      onPick({ cursor: id, ids: new Set(ids.has(id) ? [...ids].filter((other) => other !== id) : [...ids, id]) })
    } else onPick({ cursor: id })
  }

  function onKeyDown(event: KeyboardEvent): void {
    const to = clamp(at + STEPS[event.key], 0, shown.length - 1)
    if (event.key === ' ') pick(at, { shiftKey: false, ctrlKey: true })
    else if (!STEPS[event.key]) return
    else if (event.ctrlKey || event.metaKey) onPick({ cursor: shown[to].id, ids })
    else pick(to, event)
    event.preventDefault()
  }

  return (
    <div
      ref={ref}
      id={LIST_ID}
      className="pages-list grow scroll"
      role="listbox"
      aria-label="Pages"
      aria-multiselectable
      aria-activedescendant={items.some(({ index }) => index === at) ? `page-${cursor.id}` : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div role="presentation" style={{ height: list.getTotalSize() }}>
        {items.map(({ index, start }) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents: the list takes the keys.
          // biome-ignore lint/a11y/useFocusableInteractive: the list keeps the focus.
          <div
            key={shown[index].id}
            id={`page-${shown[index].id}`}
            className="list-row pages-row"
            style={{ height: ROW_HEIGHT, translate: `0 ${start}px` }}
            role="option"
            aria-selected={ids.has(shown[index].id)}
            aria-posinset={index + 1}
            aria-setsize={shown.length}
            data-cursor={index === at || undefined}
            onClick={(event) => pick(index, event)}
            onDoubleClick={() => open(shown[index])}
          >
            <PageItem row={shown[index]} viewer={viewer} />
          </div>
        ))}
      </div>
    </div>
  )
}
