import { UserError } from '../../engine/errors.ts'
import { decodeFile, decodeText } from '../decoding.ts'
import { FEED_LIMIT, LISTING_LIMIT, tooLarge } from './limits.ts'
import { listingKind, withoutFeedScheme } from './listing-kind.ts'
import { encodingOf } from './text.ts'
import { unpackWhole } from './unpack.ts'

export interface ListingEntry {
  /** As written: it may be relative, or no web address at all. */
  reference: string
  isListing: boolean
}

const toPage = (reference: string): ListingEntry => ({ reference, isListing: false })
const toListing = (reference: string): ListingEntry => ({ reference, isListing: true })

/** What a sitemap, feed or OPML file lists; undefined for any other content. Each reader loads when it is needed. */
export async function readListing(stored: Buffer, type = '', address?: string): Promise<ListingEntry[] | undefined> {
  const bytes = await unpackWhole(stored, LISTING_LIMIT)
  // A stray byte in what a site sends is nothing that the user could mend.
  const text = (address ? decodeText(bytes, type) : decodeFile(bytes)).trim()
  const kind = listingKind(text)
  // The protocol allows a sitemap to be plain text.
  if (!kind) return /^https?:\/\/\S+\s*$/im.exec(text)?.index === 0 ? text.split(/\s*[\r\n]\s*/).map(toPage) : undefined
  if (!encodingOf(bytes, type)) throw new UserError('It declares no encoding and is not UTF-8. Save it as UTF-8.')
  if (kind === 'sitemap') {
    const { isIndex, locations } = (await import('./sitemap.ts')).readSitemap(text)
    return locations.map(isIndex ? toListing : toPage)
  }
  if (bytes.length > FEED_LIMIT.bytes) throw tooLarge(FEED_LIMIT)
  if (kind === 'feed') return (await import('./feed.ts')).readFeed(text, address).map(({ link }) => toPage(link))
  return (await import('./opml.ts')).readOpml(text).map(({ feed, include, page = '' }) => {
    const listing = feed === undefined ? include : withoutFeedScheme(feed)
    return listing ? toListing(listing) : toPage(page)
  })
}
