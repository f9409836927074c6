import { useVirtualizer } from '@tanstack/react-virtual'
import { ChevronDown, ChevronRight, Equal, Link, Shuffle, Star, Type } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useEffect, useId, useMemo, useRef, useState } from 'react'
import { elementsOf, type Hpt, type HptElement } from '../../../../engine/webs/hpt.ts'
import { selectElement } from '../state.ts'
import { elementName } from '../wording.ts'

interface Row {
  element: HptElement
  depth: number
  parent?: number
  /** Undefined for content. */
  expanded?: boolean
}

const ROW_HEIGHT = 24
const INDENT = 10
const DEEPEST_INDENT = 12

/** Regions are folded, but for the way to the destinations and to the selected element. */
function rowsOf(hpt: Hpt, selected: number | undefined, toggled: Map<number, boolean>): Row[] {
  const onWay = new Set<HptElement>()
  for (const element of elementsOf(hpt.root).reverse()) {
    if (element.kind === 'region' && element.children.some((child) => child.id === selected || onWay.has(child)))
      onWay.add(element)
  }
  const rows: Row[] = []
  const visit = (element: HptElement, depth: number, parent?: number): void => {
    if (element.kind !== 'region') return void rows.push({ element, depth, parent })
    const expanded = onWay.has(element) || (toggled.get(element.id) ?? (!depth || Boolean(element.contains)))
    rows.push({ element, depth, parent, expanded })
    if (expanded) for (const child of element.children) visit(child, depth + 1, element.id)
  }
  visit(hpt.root, 0)
  return rows
}

function firstText(element: HptElement): string | undefined {
  if (element.kind !== 'region') return element.kind === 'static' ? element.text : element.name
  return element.children.slice(0, 3).reduce<string | undefined>((text, child) => text ?? firstText(child), undefined)
}

export function ElementTree({ hpt, selected }: { hpt: Hpt; selected: number | undefined }): ReactNode {
  const [toggled, setToggled] = useState(new Map<number, boolean>())
  const rows = useMemo(() => rowsOf(hpt, selected, toggled), [hpt, selected, toggled])
  const scroller = useRef<HTMLDivElement>(null)
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
  })
  const prefix = useId()
  const active = rows.findIndex(({ element }) => element.id === selected)
  useEffect(() => {
    if (active >= 0) list.scrollToIndex(active)
  }, [active, list])

  function setExpanded({ element: { id } }: Row, expanded: boolean): void {
    // What was opened for the selection stays open when the selection moves on.
    const open = rows.flatMap((row): [number, boolean][] => (row.expanded ? [[row.element.id, true]] : []))
    setToggled(new Map([...toggled, ...open]).set(id, expanded))
    selectElement(id)
  }
  const select = (row: Row | undefined): void => row && setExpanded(row, row.expanded ?? false)

  function onKeyDown(event: KeyboardEvent): void {
    const row = rows[active] ?? rows[0]
    const moves: Record<string, () => void> = {
      ArrowDown: () => select(rows[active + 1]),
      ArrowUp: () => select(rows[active - 1]),
      Home: () => select(rows[0]),
      End: () => select(rows.at(-1)),
      ArrowRight: () => (row.expanded === false ? setExpanded(row, true) : row.expanded && select(rows[active + 1])),
      ArrowLeft: () =>
        row.expanded ? setExpanded(row, false) : select(rows.find(({ element }) => element.id === row.parent)),
    }
    if (!moves[event.key]) return
    event.preventDefault()
    moves[event.key]()
  }

  const items = list.getVirtualItems()
  return (
    <div
      ref={scroller}
      className="grow scroll"
      role="tree"
      aria-label="Elements"
      aria-activedescendant={items.some(({ index }) => index === active) ? prefix + active : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: list.getTotalSize() }}>
        {items.map(({ index, start }) => {
          const row = rows[index]
          const { element, depth, expanded } = row
          const Content =
            element.kind === 'dynamic' ? Shuffle : element.kind === 'static' && element.links ? Link : Type
          const Chevron = expanded ? ChevronDown : ChevronRight
          return (
            // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the tree has the focus and the keys.
            <div
              key={index}
              id={prefix + index}
              role="treeitem"
              className="list-row webs-row"
              style={{ top: start, height: ROW_HEIGHT, paddingLeft: 8 + INDENT * Math.min(depth, DEEPEST_INDENT) }}
              aria-level={depth + 1}
              aria-expanded={expanded}
              aria-selected={index === active}
              onClick={() => setExpanded(row, !expanded || index !== active)}
            >
              {expanded === undefined ? <Content role="img" aria-label={element.kind} /> : <Chevron aria-hidden />}
              <span className="grow truncate">
                <bdi>{elementName(element)}</bdi>
                {expanded === false && <bdi className="muted"> {firstText(element)}</bdi>}
              </span>
              {element.equivalentTo && <Equal role="img" aria-label="also on an earlier page" />}
              {element.isDestination && <Star className="webs-star" role="img" aria-label="destination" />}
              <span className="small muted">{element.id}</span>
            </div>
          )
        })}
      </div>
    </div>
  )
}
