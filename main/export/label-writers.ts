import { appendFile, writeFile } from 'node:fs/promises'
import { jsonLine } from '../../engine/formats/json-lines.ts'
import { labelStudioTask } from '../../engine/formats/label-studio.ts'
import { labelStudioConfig } from '../../engine/formats/label-studio-config.ts'
import { markForLabelStudio } from '../../engine/formats/label-studio-html.ts'
import { annotationPageHead, webAnnotations } from '../../engine/formats/web-annotation.ts'
import { count } from '../../engine/wording.ts'
import { checkReadable } from '../import/label-file.ts'
import { packCapture } from '../workspace/packed-capture.ts'
import { appendArray, type ExportJob, openedFor, portableHtml, prettyJson } from './export-job.ts'

const BLOCKS_AT_ONCE = 2000

export async function writeJsonLines({ path, stamp, eachPage }: ExportJob): Promise<void> {
  await eachPage(async (page) => {
    const { blocks, ...head } = jsonLine(page, stamp)
    checkReadable(head)
    // The line of a very large page is longer than a string can be.
    await appendFile(path, `${openedFor('blocks', head)}[`)
    for (let at = 0; at < blocks.length; at += BLOCKS_AT_ONCE)
      await appendFile(path, (at ? ',' : '') + JSON.stringify(blocks.slice(at, at + BLOCKS_AT_ONCE)).slice(1, -1))
    await appendFile(path, ']}\n')
  })
}

export function writeLabelStudio(job: ExportJob): Promise<void> {
  return appendArray(job.path, (add) =>
    job.eachPage(async (page, number) => {
      const html = await portableHtml(job, page, (frozen) => markForLabelStudio(frozen, page.segmented.page))
      const capture = await packCapture(await job.snapshot(page), html)
      const { task, leftOut } = labelStudioTask(number, page, { html, capture }, job.stamp)
      checkReadable(task)
      if (leftOut)
        job.note(
          page,
          `Left out, since Label Studio cannot reach into frames, shadow trees or the head: ${count(leftOut, 'label')}.`,
        )
      await add([task])
    }),
  )
}

export const writeLabelStudioConfig = ({ path, stamp }: ExportJob): Promise<void> =>
  writeFile(path, labelStudioConfig(stamp.scheme))

export const writeScheme = ({ path, stamp }: ExportJob): Promise<void> => writeFile(path, prettyJson(stamp.scheme))

export async function writeWebAnnotations({ path, stamp, eachPage }: ExportJob): Promise<void> {
  await appendFile(path, openedFor('items', annotationPageHead(stamp)))
  await appendArray(path, (add) => eachPage((page) => add(webAnnotations(page, stamp))))
  await appendFile(path, '}\n')
}
