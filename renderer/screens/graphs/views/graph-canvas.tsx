import { type D3ZoomEvent, zoom as makeZoom, pointer, select, type ZoomTransform, zoomIdentity } from 'd3'
import { type KeyboardEvent, type MouseEvent, type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react'
import type { GraphName } from '../../../../engine/inspect/inspection.ts'
import { clamp } from '../../../../engine/numbers.ts'
import { containsPoint, type Point } from '../../../frozen-page/boxes.ts'
import { Tooltip } from '../../../frozen-page/tooltip.tsx'
import type { Frame, Scene } from '../draw/scene.ts'
import { titleOf } from '../words.ts'
import { BlockTip, pickBlock } from './block-tip.tsx'
import { Painted } from './painted.tsx'

const ZOOM_RANGE: [number, number] = [0.05, 200]
const KEY_STEP = 60
const PAN_KEYS: Record<string, Point> = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }

/** Zooms about the middle of a canvas. */
export function zoomedBy(zoom: ZoomTransform, factor: number, { clientWidth, clientHeight }: Element): ZoomTransform {
  const [x, y] = zoom.invert([clientWidth / 2, clientHeight / 2])
  const scale = clamp(zoom.k * factor, ZOOM_RANGE[0], ZOOM_RANGE[1])
  return zoomIdentity.translate(clientWidth / 2 - scale * x, clientHeight / 2 - scale * y).scale(scale)
}

interface GraphCanvasProps {
  name: GraphName
  scene: Scene
  zoom: ZoomTransform
  onZoom(zoom: ZoomTransform): void
  /** A block to keep in sight. */
  followed?: number
}

/** A scene that can be zoomed, panned and clicked. Its zoom is the parent's, so that small multiples move together. */
export function GraphCanvas({ name, scene, zoom, onZoom, followed }: GraphCanvasProps): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null)
  const [hover, setHover] = useState<{ hit: ReturnType<Scene['hit']>; at: Point }>()
  const [behaviour] = useState(() => makeZoom<HTMLCanvasElement, unknown>().scaleExtent(ZOOM_RANGE).clickDistance(4))
  const frame = (): Frame => ({
    width: canvas.current?.clientWidth ?? 0,
    height: canvas.current?.clientHeight ?? 0,
    zoom,
  })
  const hitBy = (event: MouseEvent): ReturnType<Scene['hit']> =>
    scene.hit(pointer(event.nativeEvent, canvas.current), frame())

  const onGesture = useEffectEvent(({ transform }: D3ZoomEvent<HTMLCanvasElement, unknown>) => {
    setHover(undefined)
    onZoom(transform)
  })
  useEffect(() => {
    select(canvas.current as HTMLCanvasElement).call(behaviour.on('zoom', (event) => onGesture(event)))
  }, [behaviour])
  // d3 starts each gesture from the transform that it finds on the element.
  useEffect(() => {
    select(canvas.current).property('__zoom', zoom)
  }, [zoom])

  const reveal = useEffectEvent((block: number) => {
    const { width, height } = frame()
    const [x, y] = scene.placeOf(block, frame())
    const across = x < 0 || x > width ? width / 2 - x : 0
    if (Number.isFinite(x) && !containsPoint([0, 0, width, height], [x, y]))
      onZoom(zoom.translate(across / zoom.k, (height / 2 - y) / zoom.k))
  })
  useEffect(() => {
    if (followed !== undefined) reveal(followed)
  }, [followed])

  function onKeyDown(event: KeyboardEvent): void {
    const step = PAN_KEYS[event.key]
    if (!step) return
    event.preventDefault()
    onZoom(zoom.translate((step[0] * KEY_STEP) / zoom.k, (step[1] * KEY_STEP) / zoom.k))
  }

  return (
    <>
      <Painted
        ref={canvas}
        className="graphs-canvas"
        label={`${titleOf(name)} graph`}
        tabIndex={0}
        data-over-block={hover?.hit && true}
        painting={(pen, width, height) => scene.paint(pen, { width, height, zoom })}
        onKeyDown={onKeyDown}
        onClick={(event) => pickBlock(hitBy(event)?.block, event)}
        onMouseMove={(event) => {
          const hit = hitBy(event)
          const same = JSON.stringify(hit) === JSON.stringify(hover?.hit)
          if (!same) setHover({ hit, at: [event.clientX, event.clientY] })
        }}
        onMouseLeave={() => setHover(undefined)}
      />
      {hover?.hit && (
        <Tooltip at={hover.at}>
          <BlockTip graph={name} {...hover.hit} />
        </Tooltip>
      )}
    </>
  )
}
