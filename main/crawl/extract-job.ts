import { type ExtractedPage, extractedFrom, extractPage, mainContent } from '../../engine/extract/extract.ts'
import { frontMatterOf } from '../../engine/metadata/front-matter.ts'
import type { Ranker } from '../../engine/methods/rank.ts'
import type { Page } from '../../engine/page/page.ts'

export const CONTENT_FORMATS = ['text', 'markdown', 'html'] as const

export interface ExtractChoices {
  format: (typeof CONTENT_FORMATS)[number]
  /** For Markdown. */
  frontMatter?: boolean
}

export type Extraction = ExtractedPage & { markdown?: string; html?: string }

export async function extractAs(
  page: Page,
  ranker: Ranker,
  { format, frontMatter }: ExtractChoices,
): Promise<Extraction> {
  if (format === 'text') return extractPage(page, ranker)
  // Its libraries take a while to load.
  const { contentHtml, contentMarkdown } = await import('../../engine/extract/markup.ts')
  const content = mainContent(page, ranker)
  const marked = format === 'html' ? contentHtml(content) : contentMarkdown(content)
  const head = frontMatter ? frontMatterOf({ ...content.metadata, url: content.url }) : ''
  return { ...extractedFrom(content), [format]: head + marked }
}
