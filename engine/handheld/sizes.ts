import { cleanBlocks } from '../clean-html/blocks.ts'
import { toHtml } from '../clean-html/serialise.ts'
import { area } from '../page/rect.ts'
import type { Role } from '../scheme/paper-scheme.ts'
import type { SegmentedPage } from '../segment/blocks.ts'
import { byteLength } from './split.ts'

/** A page beside its main content, as in Figure 2 of the Personal Webs paper. */
export type Sizes = Record<'bytes' | 'pixels', { page: number; content: number }>

export function sizesOf(segmented: SegmentedPage, roles: readonly Role[], htmlBytes: number): Sizes {
  const { page, blocks } = segmented
  const content = blocks.filter(({ id }) => roles[id] === 'content')
  const html = toHtml(
    cleanBlocks(
      segmented,
      content.map(({ id }) => id),
    ),
  )
  return {
    bytes: { page: htmlBytes, content: byteLength(html) },
    pixels: {
      page: page.width * page.height,
      content: Math.round(content.reduce((sum, { rect }) => sum + area(rect), 0)),
    },
  }
}
