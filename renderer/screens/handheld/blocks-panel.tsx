import { useVirtualizer } from '@tanstack/react-virtual'
import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef, useState } from 'react'
import { clamp } from '../../../engine/numbers.ts'
import { type Category, LEFT_OUT, NONE } from '../../../engine/scheme/categories.ts'
import { NONE_KEY } from '../../../engine/scheme/keys.ts'
import { PAPER_SCHEME } from '../../../engine/scheme/paper-scheme.ts'
import { roleOf } from '../../../engine/scheme/roles.ts'
import { answersOf, lookOf, type Scheme } from '../../../engine/scheme/scheme.ts'
import type { HandheldBlock } from '../../../main/api/services/handheld.ts'
import type { PreviewSource } from '../../../main/preview/pages.ts'
import { api } from '../../api/api.ts'
import { useCommands } from '../../shell/commands.ts'
import { select, show, useShell } from '../../shell/state.ts'
import { useScheme } from '../../store/scheme.ts'
import { Button } from '../../ui/button.tsx'
import { CategoryChip } from '../../ui/category.tsx'
import { Segmented } from '../../ui/fields.tsx'
import { percent } from '../../ui/format.ts'
import { Keys } from '../../ui/keys.tsx'
import { Loaded } from '../../ui/states.tsx'
import { useAsync } from '../../ui/use-async.ts'
import { useChoices, usePreview } from './state.ts'

const FILTERS = [
  { value: 'all', label: 'All' },
  { value: 'shown', label: 'Shown' },
  { value: 'folded', label: 'Folded away' },
] as const

const ROW_HEIGHT = 28

function keyFor({ categories }: Scheme, category: Category): string | undefined {
  return category === NONE ? NONE_KEY : categories.find(({ name }) => name === category)?.key || undefined
}

function reasonFor({ category, label, role }: HandheldBlock, scheme: Scheme): string {
  if (roleOf(scheme, category) !== role) return `It counts as “${lookOf(PAPER_SCHEME, role).title}” on a handheld.`
  if (label === LEFT_OUT) return 'It is left out, so its highest score decides this block.'
  return label ? 'A label decides this block.' : 'Its highest score decides this block.'
}

function Verdict({ block, relabel }: { block: HandheldBlock; relabel?(category: Category | null): void }): ReactNode {
  const scheme = useScheme()
  return (
    <div className="handheld-verdict">
      <p className="muted small">{reasonFor(block, scheme)}</p>
      <div className="scroll">
        {answersOf(scheme).map((category) => (
          <button
            key={category}
            type="button"
            className="list-row"
            title={lookOf(scheme, category).title}
            disabled={!relabel}
            aria-pressed={category === block.category}
            onClick={() => relabel?.(category)}
          >
            <span className="grow truncate">
              <CategoryChip category={category} />
            </span>
            {keyFor(scheme, category) && <Keys keys={keyFor(scheme, category) ?? ''} />}
            <span className="number small handheld-share">{percent(block.shares[category] ?? 0)}</span>
          </button>
        ))}
      </div>
      {relabel ? (
        <div className="row">
          <Button onClick={() => show({ screen: 'graphs' })}>Explain</Button>
          <Button disabled={!block.label} onClick={() => relabel(null)}>
            Clear my label
          </Button>
        </div>
      ) : (
        <p className="muted small">To label this page, capture it on the Browse screen.</p>
      )}
    </div>
  )
}

function BlockList({ blocks, pageId }: { blocks: HandheldBlock[]; pageId: string | undefined }): ReactNode {
  const shown = useChoices((choices) => choices.shown)
  const scheme = useScheme()
  // The screens share one selection, which is in the scheme's blocks.
  const [selected] = useShell((shell) => shell.selection)
  const chosen = blocks.findIndex(({ members }) => members.includes(selected))
  const [filter, setFilter] = useState<(typeof FILTERS)[number]['value']>('all')
  const [list, id] = [useRef<HTMLDivElement>(null), useId()]
  const listed = blocks.flatMap(({ role }, block) =>
    filter === 'all' || block === chosen || shown.includes(role) === (filter === 'shown') ? [block] : [],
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
    answersOf(scheme).map((category, at) => ({
      id: `handheld.label.${at}`,
      title: `Label as ${lookOf(scheme, category).title.toLowerCase()}`,
      group: 'Handheld',
      keys: keyFor(scheme, category),
      enabled: Boolean(relabel),
      run: () => relabel?.(category),
    })),
  )

  function step(event: KeyboardEvent): void {
    const by = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 }[event.key]
    if (!by || listed.length === 0) return
    event.preventDefault()
    const at = clamp(listed.indexOf(chosen) + by, 0, listed.length - 1)
    select([blocks[listed[at]].members[0]])
  }

  // The verdict opens under the list, and may take the chosen row's room.
  const [place, height] = [listed.indexOf(chosen), rows.scrollRect?.height]
  useEffect(() => {
    if (place >= 0) rows.scrollToIndex(place)
  }, [place, height, rows])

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
            const { text, category, label, role, members } = blocks[listed[index]]
            return (
              // biome-ignore lint/a11y/useFocusableInteractive: the list holds the focus.
              <div
                key={listed[index]}
                id={id + listed[index]}
                className="list-row"
                role="option"
                aria-selected={listed[index] === chosen}
                title={text}
                onPointerDown={() => select([members[0]])}
              >
                {category === NONE && !label ? (
                  <CategoryChip category={role} scheme={PAPER_SCHEME} compact outline />
                ) : (
                  <CategoryChip category={label ?? category} compact outline={!label} />
                )}
                <span className={shown.includes(role) ? 'truncate' : 'truncate muted'}>{text}</span>
              </div>
            )
          })}
        </div>
      </div>
      {blocks[chosen] ? (
        <Verdict block={blocks[chosen]} relabel={relabel} />
      ) : (
        <p className="handheld-verdict muted small">
          Choose a block to see its scores. A category’s key then corrects it.
        </p>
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
