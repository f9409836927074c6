import { appendFile } from 'node:fs/promises'
import { join } from 'node:path'
import { cocoAnnotations, cocoHead, cocoImage } from '../../engine/formats/coco.ts'
import { type ExportedPage, hasNegatives, isMarked } from '../../engine/formats/exported-page.ts'
import { markForFathom } from '../../engine/formats/fathom.ts'
import type { Split } from '../../engine/formats/splits.ts'
import { webisFiles } from '../../engine/formats/webis.ts'
import { leafCount } from '../../engine/labels/anchors.ts'
import { closest } from '../../engine/page/tree.ts'
import { LEFT_OUT } from '../../engine/scheme/categories.ts'
import { count } from '../../engine/wording.ts'
import { appendArray, type ExportJob, openedFor, portableHtml, writeInto, writeSplits } from './export-job.ts'

const FATHOM_FOLDERS: Record<Split, string> = { train: 'training', validation: 'validation', test: 'testing' }

/** How many leaves of a sparse scheme's page are not known to be negatives, although these formats show them as such. */
function unknownsOn({ stamp }: ExportJob, { segmented, labels }: ExportedPage): number {
  const known = [...labels.values()].filter(({ category }) => category !== LEFT_OUT)
  return stamp.scheme.sparse ? leafCount(segmented.page) - known.length : 0
}

function noteUnknowns(job: ExportJob, page: ExportedPage): void {
  const unknowns = unknownsOn(job, page)
  if (unknowns)
    job.note(
      page,
      `Unlabelled, in dispute or left out, which this format cannot tell from a negative: ${count(unknowns, 'node')}.`,
    )
}

export async function writeCoco(job: ExportJob): Promise<void> {
  const file = join(job.path, 'annotations.json')
  const images: object[] = []
  let lastId = 0
  await appendFile(file, openedFor('annotations', cocoHead(job.stamp)))
  await appendArray(file, (add) =>
    job.eachPage(async (page, number) => {
      const { png, boxes } = await job.screenshot(page)
      const name = `${page.facts.id}.png`
      const annotations = cocoAnnotations(number, page, boxes, job.stamp.scheme)
      noteUnknowns(job, page)
      const shown = annotations.filter((annotation) => annotation !== undefined)
      const hidden = annotations.length - shown.length
      if (hidden)
        job.note(page, `Left out, since the screenshot does not show them: ${count(hidden, 'labelled block')}.`)
      await writeInto(job.path, ['images', name], png)
      images.push(cocoImage(number, name, page, boxes))
      await add(shown.map((annotation) => ({ id: ++lastId, ...annotation })))
    }),
  )
  await appendFile(file, `,"images":${JSON.stringify(images)}}\n`)
}

export function writeWebis(job: ExportJob): Promise<void> {
  return job.eachPage(async (page) => {
    const { png, boxes } = await job.screenshot(page)
    noteUnknowns(job, page)
    const hidden = [...page.labels].filter(([leaf, { category }]) => isMarked(category) && !boxes.around([leaf])).length
    if (hidden) job.note(page, `Left out, since the screenshot does not show them: ${count(hidden, 'labelled node')}.`)
    const files = {
      'screenshot.png': png,
      'dom.html': await portableHtml(job, page),
      ...webisFiles(page, boxes, job.stamp.scheme),
    }
    for (const [name, content] of Object.entries(files)) await writeInto(job.path, [page.facts.id, name], content)
  })
}

export async function writeFathom(job: ExportJob): Promise<void> {
  const splitOf = await writeSplits(job)
  await job.eachPage(async (page) => {
    const html = await portableHtml(job, page, (frozen) => markForFathom(frozen, page))
    const framed = [...page.labels.keys()].filter((leaf) => closest(page.segmented.page, leaf, '#frame') >= 0).length
    if (framed) job.note(page, `Not marked, since Fathom does not look into frames: ${count(framed, 'node')}.`)
    const isUnfinished = job.stamp.scheme.sparse && !hasNegatives(page)
    if (!isUnfinished) noteUnknowns(job, page)
    else if (page.labels.size)
      job.note(page, 'Put among the unused, since it is not finished and Fathom would take the rest for negatives.')
    const folder = page.labels.size && !isUnfinished ? FATHOM_FOLDERS[splitOf(page.facts)] : 'unused'
    await writeInto(job.path, ['samples', folder, `${page.facts.id}.html`], html)
  })
}
