import { withoutUserInfo } from '../../engine/page/credentials.ts'
import { MADE_UP_ORIGIN, resourceKey, webAddress } from './addresses.ts'
import type { Resource, SavedPage, Stated } from './saved-page.ts'
import { decodePage } from './text.ts'

/** One file of a format that keeps a page and its resources together. */
export interface BundledFile {
  /** As the writer gave it: absolute, relative to the page, or empty. */
  location: string
  contentId?: string
  type: string
  bytes(): Uint8Array
}

/** A page that was saved from disk has `file:` locations, which no web page may load. */
function offDisk(location: string): string {
  return location.replace(/^file:\/\/\/?/i, `${MADE_UP_ORIGIN}/`)
}

/** The same for the references in its tags and style elements. Its text stays as it is. */
function markupOffDisk(html: string): string {
  return html.replace(/<(?:style\b[^<]*|[a-z][^<>]*)/gi, (markup) => markup.replace(/file:\/\/\/?/gi, offDisk))
}

export function bundledPage(document: BundledFile, files: BundledFile[], stated: Stated): SavedPage {
  const ownUrl = webAddress(withoutUserInfo(document.location))
  const resourceBase =
    ownUrl ?? webAddress(resourceKey(offDisk(document.location), MADE_UP_ORIGIN)) ?? `${MADE_UP_ORIGIN}/`
  const fromDisk = files.some(({ location }) => /^file:/i.test(location))
  const { html, encoding } = decodePage(document.bytes(), document.type, stated.encoding)

  const keyOf = ({ location }: BundledFile): string => resourceKey(offDisk(location), resourceBase)
  let index: Map<string, BundledFile> | undefined
  const buildIndex = (): Map<string, BundledFile> => {
    const known = new Map<string, BundledFile>()
    // Backwards, so that the first of two files with one address wins.
    for (const file of files.toReversed()) {
      if (file.location) known.set(keyOf(file), file)
      if (file.contentId) known.set(resourceKey(`cid:${file.contentId}`), file)
    }
    return known
  }

  return {
    url: ownUrl ?? stated.url,
    resourceBase,
    html: fromDisk ? markupOffDisk(html) : html,
    encoding,
    async resource(url: string): Promise<Resource | undefined> {
      index ??= buildIndex()
      const file = index.get(resourceKey(url))
      return file && { url: file.location ? keyOf(file) : url, type: file.type, bytes: file.bytes() }
    },
  }
}
