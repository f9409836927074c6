import {
  type KeyboardEvent,
  type ReactNode,
  type Ref,
  useEffect,
  useEffectEvent,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  useState,
} from 'react'
import { viewportOf } from '../../engine/page/page.ts'
import type { SegmentedPage } from '../../engine/segment/blocks.ts'
import { Failure, Loading } from '../ui/states.tsx'
import { moved, rectOf, scaled } from './boxes.ts'
import { type FrozenCopy, useFrames } from './frames.tsx'
import { type PageHandlers, pointIn, useGestures } from './gestures.ts'
import type { LoadedCopy } from './loaded-copy.ts'
import { Overlay } from './overlay.ts'
import { type Mark, Painter, type Stroke } from './paint.ts'
import { Ruler, type RulerHandle } from './ruler.tsx'
import { distanceTo, mainScroller, scrollAt, scrollBy } from './scroll.ts'
import { Tooltip } from './tooltip.tsx'
import type { PageView } from './view.ts'
import { useZoom, ZoomButtons } from './zoom.tsx'
import './frozen-page.css'

/** One outline around all that these nodes show. */
export interface Highlight extends Stroke {
  nodes: readonly number[]
}

export interface FrozenPageHandle {
  /** Scrolls nodes into view, once the page has loaded. */
  reveal(nodes: readonly number[]): void
  /** By a number of screens. */
  scroll(screens: number): void
  /** Every render repaints; this is for animation without renders. */
  repaint(): void
}

interface FrozenPageProps extends PageHandlers {
  /** The name of the frozen copy's HTML file. */
  document: string
  segmented: SegmentedPage
  /** The copy that will be wanted next. */
  preload?: FrozenCopy
  /** Elements to take off the page. */
  hidden?: readonly number[]
  markOf?(block: number): Mark | undefined
  highlights?: readonly Highlight[]
  /** Blocks whose outlines show all their blocks, as the one under the pointer does. */
  selected?: readonly number[]
  /** Draws over the marks. The view is in pixels of the frame; times `painter.scale` gives those of the canvas. */
  draw?(painter: Painter, view: PageView): void
  tooltip?(block: number): ReactNode
  /** The copy has loaded and is in sight. */
  onShown?(document: string): void
  ref?: Ref<FrozenPageHandle>
}

/** In screens. */
const SCROLL_KEYS: Record<string, number> = { PageDown: 1, PageUp: -1, End: 1e4, Home: -1e4 }
/** A screen of scrolling leaves some lines in sight, which a sticky bar may cover. */
const OVERLAP = 0.85

/** A frozen copy, laid out as it was captured and scaled to fill its parent, with an overlay drawn outside it. */
export function FrozenPage(props: FrozenPageProps): ReactNode {
  const { document, segmented, preload, hidden = [], markOf = () => undefined, highlights = [] } = props
  const desk = useRef<HTMLDivElement>(null)
  const overlay = useRef<HTMLCanvasElement>(null)
  const mat = useRef<HTMLDivElement>(null)
  const [marks] = useState(() => new Overlay())
  const ruler = useRef<RulerHandle>(null)
  const wanted = useRef<{ document: string; nodes: readonly number[] }>(undefined)
  const viewport = viewportOf(segmented.page)
  const zoom = useZoom(desk, viewport)
  const { scale } = zoom
  const { loadedCopy, frames, failed } = useFrames({ document, page: segmented.page }, preload, zoom)
  const [height, setHeight] = useState<number>(viewport.height)
  const gestures = useGestures(overlay, loadedCopy, scale, props, repaint)
  const { hover } = gestures

  function repaint(): void {
    if (!overlay.current) return
    const painter = new Painter(overlay.current, scale)
    if (loadedCopy) paint(painter, loadedCopy, overlay.current)
    ruler.current?.repaint()
  }

  function paint(painter: Painter, loadedCopy: LoadedCopy, canvas: HTMLCanvasElement): void {
    if (wanted.current?.document === document) {
      const box = loadedCopy.reveal(wanted.current.nodes)
      const { x, y } = canvas.getBoundingClientRect()
      if (box)
        desk.current?.scrollBy(
          ...distanceTo(moved(scaled(box, scale), [x, y]), rectOf(desk.current.getBoundingClientRect())),
        )
      wanted.current = undefined
    }
    const view = loadedCopy.look()
    const open = new Set([hover?.block, ...(props.selected ?? [])])
    marks.update(loadedCopy.pieces, markOf)
    marks.paint(painter, view, (block) => open.has(block))
    for (const piece of loadedCopy.pieces[hover?.block ?? -1] ?? [])
      painter.outline(view.seen(piece), { colour: '#000', dashed: true })
    for (const { nodes, ...outline } of highlights) {
      loadedCopy.piecesOfNodes(nodes).forEach((piece, index) => {
        painter.outline(view.seen(piece), index ? { ...outline, caption: undefined } : outline)
      })
    }
    props.draw?.(painter, view)
    const band = gestures.band()
    if (band) painter.outline(band, { colour: '#000', dashed: true, fill: 0.08 })
  }

  useLayoutEffect(() => {
    loadedCopy?.setBlocks(segmented.blocks)
    loadedCopy?.setHidden(hidden)
    if (loadedCopy) setHeight(loadedCopy.setRoom(zoom.room))
    repaint()
  })

  useImperativeHandle(props.ref, () => ({
    repaint,
    scroll,
    reveal(nodes) {
      wanted.current = { document, nodes }
      gestures.forgetHover()
      repaint()
    },
  }))

  // The frame is scrolled from here, so that the page and the overlay move in the same frame of animation.
  const onWheel = useEffectEvent((event: WheelEvent) => {
    if (!loadedCopy || !overlay.current) return
    const [x, y] = event.shiftKey && !event.deltaX ? [event.deltaY, 0] : [event.deltaX, event.deltaY]
    if (event.ctrlKey || event.metaKey) zoom.by(2 ** (-y / 400))
    else if (
      scrollAt(loadedCopy.layout, loadedCopy.look(), pointIn(overlay.current, event, scale), [x / scale, y / scale])
    )
      repaint()
    else return
    gestures.forgetHover()
    event.preventDefault()
  })
  useEffect(() => {
    const element = mat.current
    const listener = (event: WheelEvent): void => onWheel(event)
    element?.addEventListener('wheel', listener, { passive: false })
    return () => element?.removeEventListener('wheel', listener)
  }, [])

  const onShown = useEffectEvent(() => props.onShown?.(document))
  useEffect(() => {
    if (loadedCopy) onShown()
  }, [loadedCopy])

  const onReflow = useEffectEvent(repaint)
  useEffect(() => loadedCopy?.onReflow(() => onReflow()), [loadedCopy])

  function scroll(screens: number): void {
    if (!loadedCopy || !desk.current) return
    const pixels = screens * OVERLAP * Math.min(height * scale, desk.current.clientHeight)
    if (!scrollBy(mainScroller(loadedCopy.layout).element, [0, pixels / scale])) desk.current.scrollBy(0, pixels)
    gestures.forgetHover()
    repaint()
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (!SCROLL_KEYS[event.key] || event.ctrlKey || event.metaKey || event.altKey) return
    event.preventDefault()
    scroll(SCROLL_KEYS[event.key])
  }

  const tooltip = hover && hover.block < segmented.blocks.length && props.tooltip?.(hover.block)
  return (
    <div className="frozen-page" data-ready={loadedCopy !== undefined}>
      <section
        ref={desk}
        className="frozen-desk"
        aria-label={`Page: ${segmented.page.title || 'untitled'}`}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll the page.
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        <div ref={mat} className="frozen-mat" {...gestures.matProps}>
          <div
            className="frozen-sheet"
            style={{ width: Math.floor(viewport.width * scale), height: Math.floor(height * scale) }}
          >
            {frames}
            <canvas ref={overlay} className="frozen-overlay" />
          </div>
        </div>
      </section>
      <div className="frozen-margin">
        <Ruler ref={ruler} loadedCopy={loadedCopy} markOf={markOf} onScroll={repaint} />
        <ZoomButtons zoom={zoom} />
      </div>
      {!loadedCopy && !failed && <Loading label="Loading the page…" />}
      {failed && (
        <Failure
          title="The page cannot be shown"
          error="Its frozen copy is missing from the workspace. Import the page again."
        />
      )}
      {hover && tooltip && <Tooltip at={hover.at}>{tooltip}</Tooltip>}
    </div>
  )
}
