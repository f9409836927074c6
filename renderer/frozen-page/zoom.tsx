import { Minus, Plus } from 'lucide-react'
import { type ReactNode, type RefObject, useLayoutEffect, useState } from 'react'
import { clamp } from '../../engine/numbers.ts'
import type { Viewport } from '../../engine/page/page.ts'
import { Button, IconButton } from '../ui/button.tsx'
import { percent } from '../ui/format.ts'

const [SMALLEST, LARGEST] = [0.15, 2]
const STEP = 1.25

export interface Zoom {
  scale: number
  /** How tall a frame the pane has room for, in the pixels of the frame. */
  room: number
  by(factor: number): void
  /** Between the scale that fits the pane and the page's own size. */
  toggle(): void
}

export function useZoom(desk: RefObject<HTMLElement | null>, viewport: Viewport): Zoom {
  const [[width, height], setSize] = useState<[number, number]>([viewport.width, viewport.height])
  const [chosen, setChosen] = useState<number>()
  useLayoutEffect(() => {
    const element = desk.current as HTMLElement
    // The outer size, which does not change when zooming in brings scroll bars.
    const read = (): void => {
      const box = element.getBoundingClientRect()
      if (box.width && box.height) setSize([Math.floor(box.width), Math.floor(box.height)])
    }
    const observer = new ResizeObserver(read)
    observer.observe(element, { box: 'border-box' })
    read()
    return () => observer.disconnect()
  }, [desk])
  const fit = Math.min(width / viewport.width, height / viewport.height, LARGEST)
  const scale = chosen ?? fit
  return {
    scale,
    room: Math.floor(height / scale),
    by: (factor) => setChosen((last) => clamp((last ?? fit) * factor, SMALLEST, LARGEST)),
    toggle: () => setChosen((last) => (last === undefined ? 1 : undefined)),
  }
}

export function ZoomButtons({ zoom }: { zoom: Zoom }): ReactNode {
  return (
    <>
      <IconButton icon={Plus} label="Zoom in" onClick={() => zoom.by(STEP)} />
      <Button variant="quiet" className="frozen-scale" title="Fit the pane, or show at full size" onClick={zoom.toggle}>
        {percent(zoom.scale)}
      </Button>
      <IconButton icon={Minus} label="Zoom out" onClick={() => zoom.by(1 / STEP)} />
    </>
  )
}
