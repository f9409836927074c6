import { blockLabels } from '../labels/resolve.ts'
import { pathsOf } from '../page/paths.ts'
import { area } from '../page/rect.ts'
import { namesOf, type Scheme } from '../scheme/scheme.ts'
import { type ExportedPage, isMarked, provenanceOf, type Stamp } from './exported-page.ts'
import type { ScreenBoxes } from './screen-boxes.ts'

/** The fields of the file besides `images` and `annotations`. */
export function cocoHead(stamp: Stamp): object {
  return {
    info: { description: 'Blocks of web pages, by function', version: stamp.version, pagewalk: stamp },
    licenses: [],
    categories: namesOf(stamp.scheme).map((name, index) => ({ id: index + 1, name, supercategory: 'block' })),
  }
}

export function cocoImage(id: number, file: string, { facts }: ExportedPage, { width, height }: ScreenBoxes): object {
  return { id, file_name: file, width, height, date_captured: facts.time, page: facts }
}

/** One for each block with a category, still without its id; undefined for a block that is not on the screenshot. */
export function cocoAnnotations(
  image: number,
  { segmented, labels }: ExportedPage,
  boxes: ScreenBoxes,
  scheme: Scheme,
): (object | undefined)[] {
  const names = namesOf(scheme)
  return blockLabels(segmented, labels).flatMap((label, block) => {
    if (!label || !isMarked(label.category)) return []
    const { nodes, leaves } = segmented.blocks[block]
    const bbox = boxes.around(leaves)
    if (!bbox) return [undefined]
    const [x, y, width, height] = bbox
    return {
      image_id: image,
      category_id: names.indexOf(label.category) + 1,
      bbox,
      area: area(bbox),
      iscrowd: 0,
      segmentation: [[x, y, x + width, y, x + width, y + height, x, y + height]],
      attributes: { paths: pathsOf(segmented.page, nodes), ...provenanceOf(label) },
    }
  })
}
