import { whyEmpty } from '../../engine/extract/why-empty.ts'
import type { Device } from '../../engine/handheld/devices.ts'
import type { Metadata } from '../../engine/metadata/metadata.ts'
import { type ClassifiedPage, classifyPage } from '../../engine/methods/classify.ts'
import { schemeFor } from '../../engine/methods/method.ts'
import type { Ranker } from '../../engine/methods/rank.ts'
import { pageWithoutCredentials } from '../../engine/page/credentials.ts'
import type { Page } from '../../engine/page/page.ts'
import { type FrameSources, parsePage } from '../../engine/page/parse.ts'
import { byCategory } from '../../engine/scheme/categories.ts'
import { namesOf } from '../../engine/scheme/scheme.ts'
import type { Shape } from '../export/parquet-file.ts'
import { type ExtractChoices, type Extraction, extractAs } from './extract-job.ts'
import type { LayoutChoice } from './layout.ts'

/** What to do with each page. Plain data, so that threads and other machines can do it. */
export type CrawlTask = { ranker: Ranker; layout: LayoutChoice; device?: Device } & (
  | { command: 'classify' }
  | ({ command: 'extract' } & ExtractChoices)
)

export type ResultOf<Task extends CrawlTask> = {
  classify: ClassifiedPage
  extract: Extraction & { note?: string }
}[Task['command']]

/** A page from the browser, or HTML that is still to be parsed. */
export type TaskInput = Page | { html: string; url: string; frames?: FrameSources }

export async function runTask(task: CrawlTask, input: TaskInput): Promise<ResultOf<CrawlTask>> {
  const attributes = task.command === 'extract' && task.format !== 'text'
  const page = pageWithoutCredentials('html' in input ? parsePage(input.html, input.url, input.frames) : input, {
    attributes,
  })
  if (task.command === 'classify') return classifyPage(page, task.ranker)
  const extraction = await extractAs(page, task.ranker, task)
  return extraction.text ? extraction : { ...extraction, note: whyEmpty(page) }
}

const METADATA_SHAPE: Record<keyof Metadata, Shape> = {
  title: 'text',
  authors: ['text'],
  date: 'text',
  language: 'text',
  site: 'text',
  description: 'text',
  image: 'text',
}

/** The columns of a result in Parquet. */
export function resultShape(task: CrawlTask): Record<string, Shape> {
  if (task.command === 'extract')
    return { url: 'text', ...METADATA_SHAPE, text: 'text', comments: ['text'], [task.format]: 'text', note: 'text' }
  const scores = byCategory(namesOf(schemeFor(task.ranker)), (): Shape => 'number')
  return {
    url: 'text',
    blocks: [{ id: 'integer', paths: ['text'], category: 'text', scores, rect: ['number'], text: 'text' }],
  }
}
