import { type PointerEvent, type ReactNode, type Ref, useImperativeHandle, useRef } from 'react'
import { pointIn } from './gestures.ts'
import type { LoadedCopy } from './loaded-copy.ts'
import { type Mark, Painter } from './paint.ts'
import { mainScroller } from './scroll.ts'

export interface RulerHandle {
  repaint(): void
}

interface RulerProps {
  loadedCopy: LoadedCopy | undefined
  markOf(block: number): Mark | undefined
  onScroll(): void
  ref: Ref<RulerHandle>
}

function paintMiniature(canvas: HTMLCanvasElement, { loadedCopy, markOf }: RulerProps): void {
  const painter = new Painter(canvas, 1)
  if (!loadedCopy) return
  const { context } = painter
  const scroller = mainScroller(loadedCopy.layout)
  const [left, top] = scroller.origin
  const [across, down] = [
    canvas.clientWidth / loadedCopy.viewport.width,
    canvas.clientHeight / scroller.element.scrollHeight,
  ]
  for (const [block, [piece]] of loadedCopy.pieces.entries()) {
    const mark = piece?.layer === scroller && markOf(block)
    if (!mark) continue
    const [x, y, width, height] = piece.rect
    context.globalAlpha = mark.line === 'firm' ? 1 : 0.4
    context.fillStyle = painter.colour(mark.colour)
    context.fillRect((x - left) * across, (y - top) * down, Math.max(1, width * across), Math.max(1, height * down))
  }
}

/** The whole page in miniature, with the part in sight marked: the frame's scroll bar. */
export function Ruler(props: RulerProps): ReactNode {
  const { loadedCopy, markOf, onScroll } = props
  const canvas = useRef<HTMLCanvasElement>(null)
  const thumb = useRef<HTMLDivElement>(null)
  const painted = useRef<unknown[]>([])

  useImperativeHandle(props.ref, () => ({
    repaint() {
      if (!canvas.current || !thumb.current) return
      // Scrolling only moves the thumb.
      const sources = [loadedCopy?.pieces, markOf, canvas.current.clientHeight]
      if (sources.some((source, index) => source !== painted.current[index])) paintMiniature(canvas.current, props)
      painted.current = sources
      const {
        scrollTop = 0,
        scrollHeight = 1,
        clientHeight = 1,
      } = loadedCopy ? mainScroller(loadedCopy.layout).element : {}
      thumb.current.hidden = scrollHeight <= clientHeight
      thumb.current.style.top = `${(100 * scrollTop) / scrollHeight}%`
      thumb.current.style.height = `${(100 * clientHeight) / scrollHeight}%`
    },
  }))

  function drag(event: PointerEvent<HTMLDivElement>): void {
    if (!loadedCopy || event.buttons !== 1) return
    event.currentTarget.setPointerCapture(event.pointerId)
    const { element } = mainScroller(loadedCopy.layout)
    const [, share] = pointIn(event.currentTarget, event, event.currentTarget.clientHeight)
    element.scrollTop = share * element.scrollHeight - element.clientHeight / 2
    onScroll()
  }

  return (
    <div className="frozen-ruler" onPointerDown={drag} onPointerMove={drag}>
      <canvas ref={canvas} />
      <div ref={thumb} className="frozen-thumb" />
    </div>
  )
}
