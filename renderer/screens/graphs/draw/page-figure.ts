import { NONE } from '../../../../engine/scheme/categories.ts'
import type { PagePicture } from '../../../../main/api/services/graphs.ts'
import type { Figure } from './figure.ts'
import { paintNodeLink } from './node-link.ts'
import { spotsOnPage } from './page-scene.ts'
import { drawEach, groupedByCategory } from './pen.ts'
import type { Plot } from './scene.ts'

/** The page is paled by so much under a graph. */
export const VEIL = 0.6

/** The whole page with its blocks in their categories' colours, and perhaps the graph on it. */
export async function pageFigure({ png, boxes }: PagePicture, plot: Plot, withGraph: boolean): Promise<Figure> {
  const picture = await createImageBitmap(new Blob([png as BlobPart]))
  const { width, height } = picture
  const coloured = boxes.flatMap((box, block) => (box && plot.categories[block] !== NONE ? [{ box, block }] : []))
  return {
    width,
    height,
    paint(pen) {
      const { paper, colourOf } = pen.palette
      pen.picture(picture, [0, 0, width, height], true)
      if (withGraph) pen.shape((path) => path.rect(0, 0, width, height), { fill: paper, opacity: VEIL })
      for (const [category, own] of groupedByCategory(coloured, ({ block }) => plot.categories[block])) {
        const colour = colourOf(category)
        drawEach(pen, own, (path, { box }) => path.rect(...box), { fill: colour, opacity: withGraph ? 0.07 : 0.2 })
        if (!withGraph) drawEach(pen, own, (path, { box }) => path.rect(...box), { stroke: colour, width: 1.5 })
      }
      if (withGraph) paintNodeLink(pen, plot, spotsOnPage(boxes, 1, width, height))
    },
  }
}
