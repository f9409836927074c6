import { useVirtualizer } from '@tanstack/react-virtual'
import { type KeyboardEvent, type ReactNode, useId, useRef, useState } from 'react'
import { clamp } from '../../../engine/numbers.ts'
import type { Category } from '../../../engine/scheme/categories.ts'
import { CATEGORIES } from '../../../engine/scheme/paper-scheme.ts'
import type { BlockRow } from '../../../main/api/services/handheld.ts'
import type { PreviewSource } from '../../../main/preview/pages.ts'
import { api } from '../../api/api.ts'
import { useCommands } from '../../shell/commands.ts'
import { select, show, useShell } from '../../shell/state.ts'
import { Button } from '../../ui/button.tsx'
import { CATEGORY_NAMES, CategoryChip } from '../../ui/category.tsx'
import { Segmented } from '../../ui/fields.tsx'
import { percent } from '../../ui/format.ts'
import { Loaded } from '../../ui/states.tsx'
import { useAsync } from '../../ui/use-async.ts'
import { useChoices, usePreview } from './state.ts'

const FILTERS = [
  { value: 'all', label: 'All' },
  { value: 'shown', label: 'Shown' },
  { value: 'folded', label: 'Folded away' },
] as const

const ROW_HEIGHT = 28

function Verdict({ block, relabel }: { block: BlockRow; relabel?(category: Category | null): void }): ReactNode {
  const total = CATEGORIES.reduce((sum, category) => sum + block.scores[category], 0) || 1
  return (
    <div className="handheld-verdict">
      <p className="muted small">
        {block.labelled ? 'A label decides this block.' : 'Its highest score decides this block.'}
      </p>
      {CATEGORIES.map((category, at) => (
        <button
          key={category}
          type="button"
          className="list-row"
          disabled={!relabel}
          aria-pressed={category === block.category}
          onClick={() => relabel?.(category)}
        >
          <kbd>{at + 1}</kbd>
          <span className="grow">
            <CategoryChip category={category} />
          </span>
          <span className="number small">{percent(block.scores[category] / total)}</span>
        </button>
      ))}
      {relabel ? (
        <div className="row">
          <Button onClick={() => show({ screen: 'graphs' })}>Explain</Button>
          <Button disabled={!block.labelled} onClick={() => relabel(null)}>
            Clear my label
          </Button>
        </div>
      ) : (
        <p className="muted small">To label this page, capture it on the Browse screen.</p>
      )}
    </div>
  )
}

function BlockList({ blocks, pageId }: { blocks: BlockRow[]; pageId: string | undefined }): ReactNode {
  const shown = useChoices((choices) => choices.shown)
  const [chosen] = useShell((shell) => shell.selection)
  const [filter, setFilter] = useState<(typeof FILTERS)[number]['value']>('all')
  const [list, id] = [useRef<HTMLDivElement>(null), useId()]
  const listed = blocks.flatMap(({ category }, block) =>
    filter === 'all' || block === chosen || shown.includes(category) === (filter === 'shown') ? [block] : [],
  )
  const rows = useVirtualizer({
    count: listed.length,
    getScrollElement: () => list.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 10,
  })
  const relabel =
    pageId && blocks[chosen] ? (category: Category | null) => api.handheld.relabel(pageId, chosen, category) : undefined

  useCommands(
    CATEGORIES.map((category, at) => ({
      id: `handheld.label.${category}`,
      title: `Label as ${CATEGORY_NAMES[category].toLowerCase()}`,
      group: 'Handheld',
      keys: `${at + 1}`,
      enabled: Boolean(relabel),
      run: () => relabel?.(category),
    })),
  )

  function step(event: KeyboardEvent): void {
    const by = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 }[event.key]
    if (!by || listed.length === 0) return
    event.preventDefault()
    const at = clamp(listed.indexOf(chosen) + by, 0, listed.length - 1)
    select([listed[at]])
    rows.scrollToIndex(at)
  }

  const items = rows.getVirtualItems()
  return (
    <div className="column">
      <div className="padded">
        <Segmented label="Blocks to list" options={FILTERS} value={filter} onChange={(value) => setFilter(value)} />
      </div>
      <div
        ref={list}
        className="grow scroll"
        role="listbox"
        aria-label="Blocks"
        aria-activedescendant={items.some(({ index }) => listed[index] === chosen) ? id + chosen : undefined}
        tabIndex={0}
        onKeyDown={step}
      >
        <div style={{ height: rows.getTotalSize(), paddingTop: items[0]?.start }}>
          {items.map(({ index }) => {
            const { text, category, labelled } = blocks[listed[index]]
            return (
              // biome-ignore lint/a11y/useFocusableInteractive: the list holds the focus.
              <div
                key={listed[index]}
                id={id + listed[index]}
                className="list-row"
                role="option"
                aria-selected={listed[index] === chosen}
                title={text}
                onPointerDown={() => select([listed[index]])}
              >
                <CategoryChip category={category} compact outline={!labelled} />
                <span className={shown.includes(category) ? 'truncate' : 'truncate muted'}>{text}</span>
              </div>
            )
          })}
        </div>
      </div>
      {blocks[chosen] ? (
        <Verdict block={blocks[chosen]} relabel={relabel} />
      ) : (
        <p className="handheld-verdict muted small">Choose a block to see its scores. Keys 1–5 then correct it.</p>
      )}
    </div>
  )
}

/** Why each block is shown or folded away, and one key to correct it. */
export function BlocksPanel({ source }: { source: PreviewSource }): ReactNode {
  const round = usePreview(({ rounds }) => rounds.reduced)
  const blocks = useAsync(() => api.handheld.blocks(source), [round])
  const pageId = 'pageId' in source ? source.pageId : undefined
  return <Loaded state={blocks}>{(value) => <BlockList blocks={value} pageId={pageId} />}</Loaded>
}
