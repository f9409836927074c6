import { coverOf } from '../labels/anchors.ts'
import type { LeafLabels } from '../labels/resolve.ts'
import type { Page } from '../page/page.ts'
import { pathOf } from '../page/paths.ts'
import type { Rect } from '../page/rect.ts'
import { collapseSpace } from '../page/tags.ts'
import { leavesOf } from '../page/tree.ts'
import { namesOf, type Scheme } from '../scheme/scheme.ts'
import { csvLines } from './csv.ts'
import { type ExportedPage, type Provenance, provenanceOf } from './exported-page.ts'
import type { ScreenBoxes } from './screen-boxes.ts'

/** Polygons of closed rings of points. */
type Segment = number[][][][]

interface LabelledSegment {
  polygon: Segment
  tagType: string
  labelledBy: Provenance[]
}

function rectangle([left, top, width, height]: Rect): Segment {
  const [right, bottom] = [left + width, top + height]
  // biome-ignore format: a ring reads best on one line
  return [[[[left, top], [left, bottom], [right, bottom], [right, top], [left, top]]]]
}

/** Webis segments are as coarse as people draw them, so each is a largest subtree of one category. */
function labelledSegments(page: Page, labels: LeafLabels, boxes: ScreenBoxes, scheme: Scheme): LabelledSegment[] {
  return namesOf(scheme).flatMap((category) => {
    const labelled = [...labels.keys()].filter((leaf) => labels.get(leaf)?.category === category)
    return coverOf(page, labelled).flatMap((node) => {
      const leaves = leavesOf(page, node)
      const box = boxes.around(leaves)
      const given = leaves.flatMap((leaf) => labels.get(leaf) ?? []).map(provenanceOf)
      const labelledBy = [...new Map(given.map((entry) => [JSON.stringify(entry), entry])).values()]
      return box ? [{ polygon: rectangle(box), tagType: category, labelledBy }] : []
    })
  })
}

/** The text files of a page's folder, by name. */
export function webisFiles(
  { facts, segmented, labels, layers }: ExportedPage,
  boxes: ScreenBoxes,
  scheme: Scheme,
): Record<string, string> {
  const { page, blocks } = segmented
  const task = (segmentations: [string, unknown[]][]): string => {
    const filled = Object.fromEntries(segmentations.filter(([, segments]) => segments.length))
    return JSON.stringify({ id: facts.id, width: boxes.width, height: boxes.height, segmentations: filled })
  }
  const plain = (segments: LabelledSegment[]): Segment[] => segments.map(({ polygon }) => polygon)
  const truth = labelledSegments(page, labels, boxes, scheme)
  const people = layers.flatMap(({ labeller, labels }): [string, Segment[]][] =>
    labeller === undefined ? [] : [[labeller, plain(labelledSegments(page, labels, boxes, scheme))]],
  )
  const ours = blocks.map(({ leaves }) => boxes.around(leaves)).filter((box) => box !== undefined)
  const shown = page.nodes.flatMap((node, id) => {
    const box = node.rect && boxes.around([id])
    return box ? [{ node, box, path: pathOf(page, id) }] : []
  })
  return {
    'ground-truth.json': task([['ground-truth', plain(truth)]]),
    'ground-truth-labelled.json': task([['ground-truth', truth]]),
    'annotations.json': task(people),
    'blocks.json': task([['pagewalk', ours.map(rectangle)]]),
    'nodes.csv': csvLines([
      ['left', 'bottom', 'right', 'top', 'xpath'],
      ...shown.map(({ box: [x, y, width, height], path }) => [x, y + height, x + width, y, path]),
    ]),
    'nodes-texts.csv': csvLines([
      ['xpath', 'ncharacter'],
      ...shown
        .filter(({ node }) => node.tag === '#text')
        .map(({ node, path }) => [path, Array.from(collapseSpace(node.text)).length]),
    ]),
  }
}
