import { NODE_STAMP, TEXT_STAMP } from '../../engine/page/page.ts'
import type { FrozenFiles } from './frozen-files.ts'
import type { MeasuredDocument } from './read-page.ts'

/** A copy's document, whose stamps are still those of its own rows. Node ids are known once all frames are read. */
export interface FrozenDocument extends MeasuredDocument {
  /** Markup with stamps, text to keep as it is, and frames, which stand for their file's name. */
  parts: ({ stamped: string } | string | FrozenDocument)[]
}

const STAMP = new RegExp(`( ${NODE_STAMP}="|<!--${TEXT_STAMP})(\\d+)`, 'g')

/** Keeps a document and its frames with the page's node ids as stamps, and returns its name. */
export function keepDocument(
  document: FrozenDocument,
  idsOf: (document: MeasuredDocument) => Int32Array | undefined,
  kept: FrozenFiles,
): string {
  const ids = idsOf(document)
  const parts = document.parts.map((part) => {
    if (typeof part === 'string') return part
    if ('parts' in part) return keepDocument(part, idsOf, kept)
    return ids ? part.stamped.replace(STAMP, (_, start, row) => start + ids[row]) : part.stamped
  })
  return kept.add(Buffer.from(parts.join('')), 'html')
}
