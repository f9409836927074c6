import { useVirtualizer } from '@tanstack/react-virtual'
import { ChevronDown, ChevronRight } from 'lucide-react'
import { type ReactNode, useEffect, useId, useMemo, useRef, useState } from 'react'
import { regionsAround, type Selection, selectedRegion, spanOf } from '../../../engine/assist/selection.ts'
import type { Sheet, Verdict } from '../../../engine/assist/sheet.ts'
import { blockRow, type TreeRow, treeRows, verdictsOf } from './block-tree-rows.ts'
import { clicked } from './moves.ts'
import { choose } from './session.ts'
import { VerdictChip } from './verdict-chip.tsx'
import { hasCategory, isShown, useViewOptions } from './view-options.ts'
import { blockName, regionHint, regionName } from './wording.ts'

const ROW_HEIGHT = 24
const INDENT = 10
const DEEPEST_INDENT = 12
const MOST_CHIPS = 6

const pointAt = (pointedAt?: readonly number[]): void => useViewOptions.setState({ pointedAt })

/** The block list or the region tree. The screen's own keys move through both, and the tree opens to the selection. */
export function BlockTree({
  sheet,
  sparse,
  selection,
  asTree,
}: {
  sheet: Sheet
  /** The list then has only the blocks with a category or in doubt, and the one that the selection began at. */
  sparse: boolean
  selection: Selection
  asTree: boolean
}): ReactNode {
  const { segmented, verdicts } = sheet
  const id = useId()
  const scroller = useRef<HTMLDivElement>(null)
  const off = useViewOptions((state) => state.off)
  const [unfolded, setUnfolded] = useState<ReadonlyMap<number, boolean>>(new Map())
  const region = asTree ? selectedRegion(segmented, selection) : undefined
  const selected = useMemo(() => new Set(selection.blocks), [selection])

  const rows = useMemo(() => {
    const isListed = (verdict: Verdict, block: number): boolean =>
      !sparse || hasCategory(verdict) || verdict.doubtful || block === selection.focus
    if (!asTree)
      return verdicts.flatMap((verdict, block) =>
        isShown(verdict, off) && isListed(verdict, block) ? [blockRow(block)] : [],
      )
    const path = new Set(regionsAround(segmented, selection.focus).filter((each) => !region || each.id < region.id))
    return treeRows(segmented, (each) => path.has(each) || (unfolded.get(each.id) ?? false))
  }, [asTree, sparse, segmented, verdicts, off, selection.focus, region, unfolded])

  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 4,
    scrollPaddingStart: 2 * ROW_HEIGHT,
    scrollPaddingEnd: 3 * ROW_HEIGHT,
  })
  const activeKey = region ? `r${region.id}` : `b${selection.focus}`
  const active = rows.findIndex(({ key }) => key === activeKey)
  useEffect(() => {
    if (active >= 0) list.scrollToIndex(active)
  }, [activeKey])
  useEffect(() => () => pointAt(), [])

  const selectionOfRow = ({ firstBlock, endBlock }: TreeRow): Selection => spanOf(firstBlock, endBlock - 1)
  const items = list.getVirtualItems()

  function renderRow(row: TreeRow, top: number): ReactNode {
    const block = segmented.blocks[row.firstBlock]
    const Chevron = row.expanded ? ChevronDown : ChevronRight
    const doubtful = verdicts.slice(row.firstBlock, row.endBlock).some((verdict) => verdict.doubtful)
    return (
      // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the tree has the focus, and the screen the keys.
      <div
        key={row.key}
        id={id + row.key}
        role="treeitem"
        className="list-row label-row"
        style={{ top, height: ROW_HEIGHT, paddingLeft: 12 + INDENT * Math.min(row.depth, DEEPEST_INDENT) }}
        aria-level={row.depth + 1}
        aria-expanded={row.expanded}
        aria-selected={selectionOfRow(row).blocks.every((each) => selected.has(each))}
        onClick={(event) => choose(clicked(segmented, selection, selectionOfRow(row), event))}
        onPointerMove={() => pointAt((row.region ?? block).nodes)}
      >
        {row.region ? (
          <Chevron
            aria-hidden
            onClick={(event) => {
              event.stopPropagation()
              setUnfolded(new Map(unfolded).set(row.region?.id ?? 0, !row.expanded))
              if (row.expanded && selectionOfRow(row).blocks.includes(selection.focus))
                choose(selectionOfRow(row), false)
            }}
          />
        ) : (
          <VerdictChip {...verdicts[block.id]} />
        )}
        <span className="grow truncate">
          <bdi>{row.region ? regionName(row.region) : blockName(segmented, block)}</bdi>
          {row.region && !row.region.name && <bdi className="muted"> {regionHint(segmented, row.region)}</bdi>}
        </span>
        {doubtful && (
          <span className="label-doubt" role="img" aria-label="doubtful">
            ?
          </span>
        )}
        {row.region &&
          verdictsOf(sheet, row)
            .filter((verdict) => !sparse || hasCategory(verdict))
            .slice(0, MOST_CHIPS)
            .map((verdict) => <VerdictChip key={verdict.category ?? ''} {...verdict} />)}
      </div>
    )
  }

  if (!rows.length && sparse && verdicts.length)
    return <p className="padded muted">Blocks are listed here once they have a category.</p>
  if (!rows.length)
    return (
      <p className="padded muted">{verdicts.length ? 'Every block is hidden.' : 'Nothing can be seen on this page.'}</p>
    )
  return (
    <div
      ref={scroller}
      className="label-outline scroll"
      role="tree"
      aria-label={asTree ? 'Regions' : 'Blocks'}
      aria-multiselectable
      aria-activedescendant={items.some(({ index }) => index === active) ? id + activeKey : undefined}
      tabIndex={0}
      onPointerLeave={() => pointAt()}
    >
      <div style={{ height: list.getTotalSize() }}>
        {items.map(({ index, start }) => renderRow(rows[index], start))}
      </div>
    </div>
  )
}
