import { stat } from 'node:fs/promises'
import { filesUnder } from './folder.ts'
import { LIST_NAME } from './format.ts'
import { namedAsListing } from './listing-kind.ts'
import { readSources } from './read.ts'

const ARCHIVE_NAME = /\.(warc|wacz|har)(\.gz)?$/i
const SMALL_ARCHIVE_BYTES = 4 * 2 ** 20
const MAX_COUNTED = 20_000

/** About how many pages the arguments hold, for a progress bar; undefined if finding out would take long. */
export async function countPages(args: string[]): Promise<number | undefined> {
  let pages = 0
  for (const arg of args) {
    if (namedAsListing(arg)) return undefined
    const isFolder = (await stat(arg).catch(() => undefined))?.isDirectory()
    for await (const { path, expected } of isFolder ? filesUnder(arg) : [{ path: arg, expected: true }]) {
      if (ARCHIVE_NAME.test(path) || (!isFolder && LIST_NAME.test(path))) {
        if (((await stat(path).catch(() => undefined))?.size ?? 0) > SMALL_ARCHIVE_BYTES) return undefined
        const skip = (): boolean => ++pages > 0
        for await (const _ of readSources([path], { skip, notify() {} }));
        if (isFolder && pages > 100) return undefined
      } else if (expected) pages++
      if (pages > MAX_COUNTED) return undefined
    }
  }
  return pages
}
