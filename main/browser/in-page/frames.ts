import type { Measurement } from './measure.ts'

export interface FramedMeasurement extends Measurement {
  base: string
  /** The frames that have a box, and where their documents start. */
  frames: { node: number; origin: [x: number, y: number] }[]
}

/** Runs in the page, so it refers to nothing outside itself. Leaves the frames' elements in `framesByNode`. */
export function placeFrames({ measurement, nodes }: { measurement: Measurement; nodes: Node[] }): {
  measurement: FramedMeasurement
  nodes: Node[]
} {
  const frames: FramedMeasurement['frames'] = []
  const framesByNode = new Map<number, Element>()
  measurement.rows.forEach(([tag, , , , rect], node) => {
    if (!rect || (tag !== 'iframe' && tag !== 'frame')) return
    const element = nodes[node] as Element
    const { left, top } = element.getBoundingClientRect()
    const { paddingLeft, paddingTop } = getComputedStyle(element)
    const x = left + scrollX + element.clientLeft + Number.parseFloat(paddingLeft)
    const y = top + scrollY + element.clientTop + Number.parseFloat(paddingTop)
    frames.push({ node, origin: [Math.round(x), Math.round(y)] })
    framesByNode.set(node, element)
  })
  Object.assign(globalThis, { framesByNode })
  return { measurement: { ...measurement, base: document.baseURI, frames }, nodes }
}
