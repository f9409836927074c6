import { UserError } from '../../engine/errors.ts'
import { PAGE_LIMITS } from '../../engine/page/limits.ts'

export interface ByteLimit {
  bytes: number
  /** What is limited, as it ends the sentence "… the limit of 32 MB for". */
  of: string
}

const MB = 2 ** 20

export const HTML_LIMIT: ByteLimit = { bytes: PAGE_LIMITS.htmlBytes, of: 'the HTML of one page' }
export const SAVED_PAGE_LIMIT: ByteLimit = { bytes: PAGE_LIMITS.resourceBytes, of: 'a saved page with its resources' }
export const RESOURCE_LIMIT: ByteLimit = { bytes: 64 * MB, of: 'one resource' }
export const JSON_ITEM_LIMIT: ByteLimit = { bytes: 96 * MB, of: 'one entry of a JSON file' }
/** Room for the largest portable copy of a page, and as much again for its labels. */
export const LABELS_LIMIT: ByteLimit = { bytes: 256 * MB, of: 'the labels and HTML of one page' }
export const LIST_LIMIT: ByteLimit = { bytes: 128 * MB, of: 'a list of addresses' }
/** The sitemap protocol's own. */
export const LISTING_LIMIT: ByteLimit = { bytes: 50 * MB, of: 'a sitemap' }
export const FEED_LIMIT: ByteLimit = { bytes: 16 * MB, of: 'a feed or an OPML file' }
export const PREDICTIONS_LIMIT: ByteLimit = { bytes: 256 * MB, of: 'a table of predictions, or those of one page' }
export const GZIPPED_WACZ_LIMIT: ByteLimit = { bytes: 256 * MB, of: 'a WACZ file that is gzipped again' }
export const STUDY_FILE_LIMIT: ByteLimit = { bytes: 1024 * MB, of: 'one file of a study' }
export const STUDY_FILES = 200_000
export const MAX_PARTS = 50_000

/** Real archives shrink to a fifth or so. The allowance spares small files that happen to shrink far more. */
const UNPACKING = { ratio: 200, allowance: 256 * MB }

export function tooLarge({ bytes, of }: ByteLimit, subject = 'It'): UserError {
  return new UserError(`${subject} is larger than the limit of ${bytes / MB} MB for ${of}.`)
}

export function tooManyParts(): UserError {
  return new UserError(`It has more than the limit of ${MAX_PARTS.toLocaleString('en')} parts for one file.`)
}

export function checkUnpacking(stored: number, unpacked: number): void {
  if (unpacked > UNPACKING.allowance + stored * UNPACKING.ratio) {
    throw new UserError(`It unpacks to more than the limit of ${UNPACKING.ratio} times its size.`)
  }
}
