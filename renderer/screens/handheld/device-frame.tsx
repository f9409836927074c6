import { type KeyboardEvent, type PointerEvent, type ReactNode, useEffect, useEffectEvent, useRef } from 'react'
import { messageOf } from '../../../engine/errors.ts'
import type { Device } from '../../../engine/handheld/devices.ts'
import type { Gesture } from '../../../main/preview/pane.ts'
import { Button } from '../../ui/button.tsx'
import { Spinner } from '../../ui/states.tsx'
import { paint } from './screenshots.ts'
import type { Pane } from './use-pane.ts'

interface FrameProps {
  /** With its sides as it is held. */
  device: Device
  name: string
  pane: Pane
  /** Shown when there is no page. */
  placeholder: string
}

const TALLEST = 'max(380px, 52vh)'
const LARGEST_ZOOM = 1.5
const DRAG_PIXELS = 4

function gestureOf(key: string, height: number): Gesture | undefined {
  const scroll = (down: number): Gesture => ({ type: 'scroll', across: 0, down })
  const gestures: Record<string, Gesture> = {
    ArrowDown: scroll(height / 4),
    ArrowUp: scroll(-height / 4),
    PageDown: scroll(height * 0.9),
    PageUp: scroll(-height * 0.9),
    Home: scroll(-1e7),
    End: scroll(1e7),
    ArrowRight: { type: 'step', step: 1 },
    ArrowLeft: { type: 'step', step: -1 },
    Enter: { type: 'tap' },
  }
  return gestures[key]
}

/** A device's screen, which takes taps, drags, the wheel and keys. */
export function DeviceFrame({ device, name, pane, placeholder }: FrameProps): ReactNode {
  const { shot, error, loading, act } = pane
  const canvas = useRef<HTMLCanvasElement>(null)
  const drag = useRef<{ x: number; y: number; moved: boolean }>(undefined)
  const zoomOf = (): number => (canvas.current?.clientWidth ?? device.width) / device.width

  useEffect(() => {
    let current = true
    if (canvas.current && shot) paint(canvas.current, shot.png, device.greys, () => current)
    return () => {
      current = false
    }
  }, [shot, device.greys])

  // React's own wheel listeners cannot keep the screen around the frame from scrolling too.
  const onWheel = useEffectEvent((event: WheelEvent) => {
    const [top, bottom] = shot?.extent ?? [0, 1]
    if (event.deltaX === 0 && (event.deltaY > 0 ? bottom > 0.999 : top <= 0)) return
    event.preventDefault()
    act({ type: 'scroll', across: event.deltaX / zoomOf(), down: event.deltaY / zoomOf() })
  })
  useEffect(() => {
    const element = canvas.current
    element?.addEventListener('wheel', onWheel, { passive: false })
    return () => element?.removeEventListener('wheel', onWheel)
  }, [])

  function move({ clientX: x, clientY: y }: PointerEvent): void {
    const from = drag.current
    if (!from || (!from.moved && Math.hypot(x - from.x, y - from.y) < DRAG_PIXELS)) return
    act({ type: 'scroll', across: (from.x - x) / zoomOf(), down: (from.y - y) / zoomOf() })
    drag.current = { x, y, moved: true }
  }

  function release({ nativeEvent: { offsetX, offsetY } }: PointerEvent): void {
    if (drag.current?.moved === false) act({ type: 'tap', point: [offsetX / zoomOf(), offsetY / zoomOf()] })
    drag.current = undefined
  }

  function press(event: KeyboardEvent): void {
    const gesture = event.altKey || event.ctrlKey || event.metaKey ? undefined : gestureOf(event.key, device.height)
    if (!gesture) return
    event.preventDefault()
    act(gesture)
  }

  const [top, bottom] = shot?.extent ?? [0, 1]
  const width = `min(${device.width * LARGEST_ZOOM}px, ${TALLEST} * ${device.width / device.height})`
  return (
    <div
      className="handheld-frame"
      data-early={!device.layoutViewport || undefined}
      style={{ maxWidth: `calc(${width} + 20px)` }}
    >
      <div className="handheld-glass" style={{ aspectRatio: device.width / device.height }} aria-busy={loading}>
        <canvas
          ref={canvas}
          hidden={!shot}
          tabIndex={0}
          data-screenshot={`${device.id} ${name}`}
          aria-label={`${name} on ${device.name}. Up and down scroll, left and right choose a link, Enter follows it.`}
          onPointerDown={(event) => {
            if (event.button !== 0) return
            event.currentTarget.setPointerCapture(event.pointerId)
            drag.current = { x: event.clientX, y: event.clientY, moved: false }
          }}
          onPointerMove={move}
          onPointerUp={release}
          onKeyDown={press}
        />
        {bottom - top < 0.99 && (
          <span className="handheld-thumb" style={{ top: `${top * 100}%`, height: `${(bottom - top) * 100}%` }} />
        )}
        {!shot && !loading && (
          <div className="handheld-message small" role={error ? 'alert' : undefined}>
            {error ? messageOf(error) : placeholder}
            {Boolean(error) && <Button onClick={pane.reload}>Try again</Button>}
          </div>
        )}
        {loading && (
          <div className="handheld-wait" role="status" aria-label="Loading">
            <Spinner />
          </div>
        )}
      </div>
    </div>
  )
}
