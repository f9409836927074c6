import { type ComponentProps, type MouseEvent, type PointerEvent, type RefObject, useRef, useState } from 'react'
import type { Rect } from '../../engine/page/rect.ts'
import { between, type Point } from './boxes.ts'
import { originOf } from './layers.ts'
import type { LoadedCopy } from './loaded-copy.ts'
import { mainScroller, scrollAt, scrollBy } from './scroll.ts'

export interface PageHandlers {
  onHover?(block: number | undefined): void
  /** A click; the block is undefined beside all blocks. `event.detail` counts the clicks. */
  onPick?(block: number | undefined, event: MouseEvent): void
  /** A box was dragged around these blocks. Without it, dragging pans. */
  onBox?(blocks: number[], event: MouseEvent): void
}

interface Gestures {
  /** The block under the pointer, and the pointer's place in the window. */
  hover: { block: number; at: Point } | undefined
  /** The box being dragged, in the pixels of the frame. */
  band(): Rect | undefined
  /** Call when the page has moved under the pointer. */
  forgetHover(): void
  matProps: ComponentProps<'div'>
}

/** How far the pointer moves before a click becomes a drag, in pixels of the screen. */
const SLACK = 4

export function pointIn(
  canvas: Element,
  { clientX, clientY }: { clientX: number; clientY: number },
  scale: number,
): Point {
  const { x, y } = canvas.getBoundingClientRect()
  return [(clientX - x) / scale, (clientY - y) / scale]
}

/** The mat, which is the page and its margin, takes every gesture, so no link, field or hover style ever answers. */
export function useGestures(
  canvas: RefObject<HTMLCanvasElement | null>,
  loadedCopy: LoadedCopy | undefined,
  scale: number,
  handlers: PageHandlers,
  repaint: () => void,
): Gestures {
  const [hover, setHover] = useState<Gestures['hover']>()
  const drag = useRef<{ from: Point; to: Point; origin: Point; moving: boolean }>(undefined)
  const dragged = useRef(false)

  const pointOf = (event: MouseEvent): Point => pointIn(canvas.current as Element, event, scale)

  function hoverOver(next: Gestures['hover']): void {
    if (next?.block !== hover?.block) handlers.onHover?.(next?.block)
    setHover(next)
  }

  function band(): Rect | undefined {
    if (!loadedCopy || !handlers.onBox || !drag.current?.moving) return undefined
    const { from, to, origin } = drag.current
    const [x, y] = originOf(mainScroller(loadedCopy.layout))
    return between([from[0] + x - origin[0], from[1] + y - origin[1]], to)
  }

  function onPointerMove(event: PointerEvent<HTMLDivElement>): void {
    if (!loadedCopy) return
    const point = pointOf(event)
    const held = drag.current
    if (!held) {
      const block = loadedCopy.look().blockAt(point)
      hoverOver(block === undefined ? undefined : { block, at: [event.clientX, event.clientY] })
      return
    }
    held.to = point
    held.moving ||= Math.hypot(point[0] - held.from[0], point[1] - held.from[1]) * scale > SLACK
    if (!held.moving) return
    const view = loadedCopy.look()
    if (handlers.onBox) {
      const beyond = point[1] < 0 ? point[1] : Math.max(0, point[1] - view.viewport[3])
      scrollBy(mainScroller(loadedCopy.layout).element, [0, beyond])
    } else {
      for (const [x, y] of [
        [-event.movementX, 0],
        [0, -event.movementY],
      ]) {
        if (!scrollAt(loadedCopy.layout, view, held.from, [x / scale, y / scale]))
          event.currentTarget.closest('.frozen-desk')?.scrollBy(x, y)
      }
    }
    hoverOver(undefined)
    repaint()
  }

  const matProps: Gestures['matProps'] = {
    onPointerMove,
    onPointerLeave: () => hoverOver(undefined),
    onPointerDown(event) {
      if (!loadedCopy || event.button !== 0) return
      hoverOver(undefined)
      const from = pointOf(event)
      drag.current = { from, to: from, origin: originOf(mainScroller(loadedCopy.layout)), moving: false }
      event.currentTarget.setPointerCapture(event.pointerId)
    },
    onPointerUp(event) {
      const box = band()
      dragged.current = drag.current?.moving === true
      if (loadedCopy && box) handlers.onBox?.(loadedCopy.look().blocksIn(box), event)
    },
    onLostPointerCapture() {
      drag.current = undefined
      repaint()
    },
    onClick(event) {
      if (loadedCopy && !dragged.current) handlers.onPick?.(loadedCopy.look().blockAt(pointOf(event)), event)
    },
  }
  return { hover, band, forgetHover: () => hoverOver(undefined), matProps }
}
