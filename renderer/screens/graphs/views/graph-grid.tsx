import { zoomIdentity } from 'd3'
import { Minus, Plus } from 'lucide-react'
import { type ReactNode, type Ref, useImperativeHandle, useRef, useState } from 'react'
import type { GraphName } from '../../../../engine/inspect/inspection.ts'
import { useCommands } from '../../../shell/commands.ts'
import { Button, IconButton } from '../../../ui/button.tsx'
import { percent } from '../../../ui/format.ts'
import { Loading } from '../../../ui/states.tsx'
import type { Figure } from '../draw/figure.ts'
import type { Scene } from '../draw/scene.ts'
import { change } from '../state.ts'
import { describeDrawn, titleOf } from '../words.ts'
import { GraphCanvas, zoomedBy } from './graph-canvas.tsx'

export interface GraphCell {
  name: GraphName
  /** Undefined until the worker has made it. */
  scene?: Scene
  /** The share of the weight that is drawn. */
  shown?: number
}

interface GraphGridProps {
  cells: GraphCell[]
  followed?: number
  /** Gives what is in sight as a figure. */
  ref: Ref<() => Figure>
}

const MOST_COLUMNS = 4
const STEP = 1.5
const TITLE_HEIGHT = 24

/** One graph, or all as small multiples that zoom and pan together. */
export function GraphGrid({ cells, followed, ref }: GraphGridProps): ReactNode {
  const grid = useRef<HTMLDivElement>(null)
  const [zoom, setZoom] = useState(zoomIdentity)
  const columns = Math.min(MOST_COLUMNS, Math.ceil(Math.sqrt(cells.length)))
  const several = cells.length > 1
  const firstCell = (): Element => grid.current?.querySelector('.graphs-cell-body') as Element
  const zoomBy = (factor: number): void => setZoom(zoomedBy(zoom, factor, firstCell()))
  useCommands([
    { id: 'graphs.zoomIn', title: 'Zoom into the graph', group: 'Graphs', keys: ['+', '='], run: () => zoomBy(STEP) },
    { id: 'graphs.zoomOut', title: 'Zoom out of the graph', group: 'Graphs', keys: '-', run: () => zoomBy(1 / STEP) },
    { id: 'graphs.fit', title: 'Fit the graph', group: 'Graphs', keys: '0', run: () => setZoom(zoomIdentity) },
  ])

  useImperativeHandle(ref, () => (): Figure => {
    const { clientWidth: width, clientHeight: height } = firstCell()
    const top = several ? TITLE_HEIGHT : 0
    return {
      width: columns * width,
      height: Math.ceil(cells.length / columns) * (top + height),
      paint(pen) {
        cells.forEach(({ name, scene }, at) => {
          const [x, y] = [(at % columns) * width, Math.floor(at / columns) * (top + height) + top]
          pen.within([x, y, width, height], () => scene?.paint(pen, { width, height, zoom }))
          if (!several) return
          pen.within([x, y - top, width, top], () => pen.text(titleOf(name), 8, top / 2, { bold: true }))
          pen.shape((path) => path.rect(x, y - top, width, top + height), { stroke: pen.palette.rule })
        })
      },
    }
  })

  return (
    <div className="graphs-grid-frame">
      <div ref={grid} className="graphs-grid" style={{ gridTemplateColumns: `repeat(${columns}, minmax(0, 1fr))` }}>
        {cells.map(({ name, scene, shown }, at) => (
          <div key={several ? name : 'one'} className="graphs-cell">
            {several && (
              <button
                type="button"
                className="graphs-cell-title"
                title={[titleOf(name), describeDrawn(shown), 'click to show it alone'].filter(Boolean).join('; ')}
                onClick={() => change({ graph: name })}
              >
                <strong className="truncate">{titleOf(name)}</strong>
              </button>
            )}
            <div className="graphs-cell-body">
              {scene ? (
                <GraphCanvas
                  name={name}
                  scene={scene}
                  zoom={zoom}
                  onZoom={setZoom}
                  followed={at === 0 ? followed : undefined}
                />
              ) : (
                <Loading label="Laying out…" />
              )}
            </div>
          </div>
        ))}
      </div>
      <div className="graphs-zoom">
        <IconButton icon={Minus} label="Zoom out of the graph" keys="-" onClick={() => zoomBy(1 / STEP)} />
        <Button
          variant="quiet"
          className="number small"
          title="Fit the graph (0)"
          onClick={() => setZoom(zoomIdentity)}
        >
          {percent(zoom.k)}
        </Button>
        <IconButton icon={Plus} label="Zoom into the graph" keys="+" onClick={() => zoomBy(STEP)} />
      </div>
    </div>
  )
}
