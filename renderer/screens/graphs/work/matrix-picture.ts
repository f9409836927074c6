import { bisect, quantileSorted, rgb } from 'd3'
import type { EdgeFilter } from '../../../../engine/inspect/edges.ts'
import type { GraphName, Inspection } from '../../../../engine/inspect/inspection.ts'
import { adjacency, type MatrixOrder, orderBlocks } from '../../../../engine/inspect/matrix.ts'
import { lookOf, type Scheme } from '../../../../engine/scheme/scheme.ts'

export interface MatrixRequest {
  order: MatrixOrder
  filter?: EdgeFilter
  /** With more blocks than this, several share a pixel. */
  mostPixels: number
  /** For its colours, which may have changed since the page was ranked. */
  scheme: Scheme
}

export interface MatrixPicture {
  blocks: number[]
  picture: ImageBitmap
  /** The weight behind each pixel. */
  cells: Float32Array
  /** The weights of the faintest and the fullest shade. */
  range: [number, number]
  shown: number
}

const SAMPLE = 20_011
const SHADES = 64

/** A cell has the colour of its target's category. Shades go by the order of the weights, which shows fine structure. */
export async function matrixPicture(
  inspection: Inspection,
  name: GraphName,
  request: MatrixRequest,
): Promise<MatrixPicture> {
  const blocks = orderBlocks(inspection, name, request.order)
  const side = Math.min(blocks.length, request.mostPixels)
  const { cells, shown } = adjacency(inspection.graphs[name], blocks, side, request.filter)

  const weights = cells.filter((weight) => weight > 0)
  const stride = Math.ceil(weights.length / SAMPLE)
  const sample = Array.from(weights.filter((_, at) => at % stride === 0).sort())
  const steps = Array.from({ length: SHADES }, (_, shade) => quantileSorted(sample, (shade + 0.5) / SHADES) ?? 0)
  // The few cells of a sparse matrix would be lost if they were faint.
  const faintest = weights.length < cells.length / 5 ? 160 : 20

  const image = new ImageData(side, side)
  const colours = Array.from({ length: side }, (_, column) =>
    rgb(
      lookOf(request.scheme, inspection.ranking.categories[blocks[Math.ceil((column * blocks.length) / side)]]).colour,
    ),
  )
  for (let cell = 0; cell < cells.length; cell++) {
    if (cells[cell] === 0) continue
    const { r, g, b } = colours[cell % side]
    image.data[4 * cell] = r
    image.data[4 * cell + 1] = g
    image.data[4 * cell + 2] = b
    image.data[4 * cell + 3] = faintest + (255 - faintest) * (bisect(steps, cells[cell]) / SHADES) ** 2
  }
  return { blocks, picture: await createImageBitmap(image), cells, range: [steps[0], steps[SHADES - 1]], shown }
}
