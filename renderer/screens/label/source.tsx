import type { ReactNode } from 'react'
import { leavesOfBlocks, nodesOfBlocks, type Selection } from '../../../engine/assist/selection.ts'
import { addressesOf, markupOf } from '../../../engine/assist/source.ts'
import { pathOf } from '../../../engine/page/paths.ts'
import type { SegmentedPage } from '../../../engine/segment/blocks.ts'

const MOST_LINES = 8
const MOST_MARKUP = 6000

function Lines({ name, lines }: { name: string; lines: string[] }): ReactNode {
  if (!lines.length) return null
  return (
    <>
      <dt>{name}</dt>
      {lines.slice(0, MOST_LINES).map((line) => (
        <dd key={line}>{line}</dd>
      ))}
      {lines.length > MOST_LINES && <dd className="muted">and {lines.length - MOST_LINES} more</dd>}
    </>
  )
}

/** What lies behind the selection. All of it is the page's own, so it is text, and nothing can be followed. */
export function Source({ segmented, selection }: { segmented: SegmentedPage; selection: Selection }): ReactNode {
  if (!selection.blocks.length)
    return <p className="padded muted">Select a block to see its link, picture, path and HTML.</p>
  const { page } = segmented
  const { links, pictures } = addressesOf(page, leavesOfBlocks(segmented, selection.blocks))
  const [only, other] = selection.blocks
  const nodes = other === undefined ? segmented.blocks[only].nodes : nodesOfBlocks(segmented, selection.blocks)
  return (
    <dl className="label-source">
      <Lines name="Link target" lines={links} />
      <Lines name="Picture or frame" lines={pictures} />
      <Lines name="Path" lines={nodes.map((node) => pathOf(page, node))} />
      <Lines name="HTML" lines={[markupOf(page, nodes, MOST_MARKUP)]} />
    </dl>
  )
}
