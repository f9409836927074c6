import { appendFile } from 'node:fs/promises'
import { join } from 'node:path'
import { cocoAnnotations, cocoHead, cocoImage } from '../../engine/formats/coco.ts'
import { markForFathom } from '../../engine/formats/fathom.ts'
import type { Split } from '../../engine/formats/splits.ts'
import { webisFiles } from '../../engine/formats/webis.ts'
import { count } from '../../engine/wording.ts'
import { appendArray, type ExportJob, openedFor, portableHtml, writeInto, writeSplits } from './export-job.ts'

const FATHOM_FOLDERS: Record<Split, string> = { train: 'training', validation: 'validation', test: 'testing' }

export async function writeCoco(job: ExportJob): Promise<void> {
  const file = join(job.path, 'annotations.json')
  const images: object[] = []
  let lastId = 0
  await appendFile(file, openedFor('annotations', cocoHead(job.stamp)))
  await appendArray(file, (add) =>
    job.eachPage(async (page, number) => {
      const { png, boxes } = await job.screenshot(page)
      const name = `${page.facts.id}.png`
      const annotations = cocoAnnotations(number, page, boxes)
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
    const hidden = [...page.labels.keys()].filter((leaf) => !boxes.around([leaf])).length
    if (hidden) job.note(page, `Left out, since the screenshot does not show them: ${count(hidden, 'labelled node')}.`)
    const files = { 'screenshot.png': png, 'dom.html': await portableHtml(job, page), ...webisFiles(page, boxes) }
    for (const [name, content] of Object.entries(files)) await writeInto(job.path, [page.facts.id, name], content)
  })
}

export async function writeFathom(job: ExportJob): Promise<void> {
  const splitOf = await writeSplits(job)
  await job.eachPage(async (page) => {
    const html = await portableHtml(job, page, (frozen) => markForFathom(frozen, page))
    const folder = page.labels.size ? FATHOM_FOLDERS[splitOf(page.facts)] : 'unused'
    await writeInto(job.path, ['samples', folder, `${page.facts.id}.html`], html)
  })
}
