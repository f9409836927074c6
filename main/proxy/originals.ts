import { element } from '../../engine/clean-html/tree.ts'
import { OUR_LANGUAGE, type ReducedPage } from '../../engine/handheld/reduced-page.ts'
import { withoutUserInfo } from '../../engine/page/credentials.ts'
import { NotAPage } from '../sources/not-a-page.ts'

export function originalOf(url: string): ReducedPage['exits'][number] {
  return { label: 'Original', href: withoutUserInfo(url) }
}

/** The address itself if it names a PDF, which a device opens better than we could reduce it. */
export function pdfLink(url: string): string | undefined {
  return /^https?:[^?#]*\.pdf($|[?#])/i.test(url) ? withoutUserInfo(url) : undefined
}

/** Whether a page could not be read because its address holds a PDF. */
export function foundPdf(error: unknown): boolean {
  return error instanceof NotAPage && error.type === 'application/pdf'
}

export function pdfPage(url: string): ReducedPage {
  const original = originalOf(url)
  const open = element('a', [`Open the PDF at ${new URL(url).host}`], { href: original.href })
  return { title: 'PDF', language: OUR_LANGUAGE, body: [element('p', [open])], folds: [], exits: [original] }
}
