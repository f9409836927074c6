import { type ReactNode, useEffect, useRef } from 'react'
import { NONE } from '../../../../engine/scheme/categories.ts'
import { scaled } from '../../../frozen-page/boxes.ts'
import { FrozenPage, type FrozenPageHandle } from '../../../frozen-page/frozen-page.tsx'
import { categoryMark, SELECTION_COLOUR } from '../../../frozen-page/marks.ts'
import type { Mark, Painter } from '../../../frozen-page/paint.ts'
import type { PageView } from '../../../frozen-page/view.ts'
import { useScheme } from '../../../store/scheme.ts'
import { canvasPen } from '../draw/canvas-pen.ts'
import { paintNodeLink } from '../draw/node-link.ts'
import { VEIL } from '../draw/page-figure.ts'
import { spotsOnPage } from '../draw/page-scene.ts'
import { lightPalette } from '../draw/pen.ts'
import type { Plot } from '../draw/scene.ts'
import { useGraphSession } from '../work/session.ts'
import { BlockTip, pickBlock } from './block-tip.tsx'

interface PagePaneProps {
  plot: Plot
  /** Whether to draw the graph on the page, or only to colour its blocks. */
  withGraph: boolean
  followed?: number
}

const MOST_OUTLINED = 60

export function PagePane({ plot, withGraph, followed }: PagePaneProps): ReactNode {
  const { document, segmented, hidden, labels } = useGraphSession()
  const { blocks } = segmented
  const page = useRef<FrozenPageHandle>(null)
  const palette = lightPalette(useScheme())

  useEffect(() => {
    if (followed !== undefined) page.current?.reveal(blocks[followed].nodes)
  }, [followed, blocks])

  function draw({ context, scale }: Painter, view: PageView): void {
    const [, , width, height] = scaled(view.viewport, scale)
    const boxes = blocks.map(({ id }) => view.boxOf(id))
    const pen = canvasPen(context, palette)
    context.globalCompositeOperation = 'destination-over'
    pen.shape((path) => path.rect(0, 0, width, height), { fill: palette.paper, opacity: VEIL })
    context.globalCompositeOperation = 'source-over'
    paintNodeLink(
      pen,
      plot,
      spotsOnPage(
        boxes.map((box) => box && scaled(box, scale)),
        scale,
        width,
        height,
      ),
    )
  }

  function markOf(block: number): Mark | undefined {
    if (plot.matches?.has(block) === false) return undefined
    if (plot.categories[block] === NONE && !changed.has(block)) return undefined
    const mark = categoryMark(
      plot.categories[block],
      labels.get(block) === plot.categories[block] ? 'label' : 'prediction',
    )
    if (withGraph) return { colour: mark.colour, fill: 0.07, line: 'none' }
    return changed.has(block) ? { ...mark, fill: 0.3, line: 'hatched' } : mark
  }

  const changed = new Set(plot.changed)
  const steps = [...plot.trail.slice(-1), ...(plot.seedPath?.steps ?? [])]
  const outlined = new Set([...plot.selected, ...steps.map(({ block }) => block)])
  return (
    <FrozenPage
      ref={page}
      document={document}
      segmented={segmented}
      hidden={hidden}
      markOf={markOf}
      highlights={[...outlined]
        .slice(0, MOST_OUTLINED)
        .map((block) => ({ nodes: blocks[block].nodes, colour: SELECTION_COLOUR }))}
      draw={withGraph ? draw : undefined}
      tooltip={(block) => <BlockTip block={block} graph={plot.name} />}
      onPick={pickBlock}
    />
  )
}
