import { MachineError, UserError } from '../../engine/errors.ts'
import type { Visitor } from '../fetch/polite.ts'
import { reachFrom } from '../fetch/private-hosts.ts'
import type { Reach } from '../fetch/reach.ts'
import { resourceKey, webAddress } from '../sources/addresses.ts'
import { readingError } from '../sources/input-file.ts'
import { LISTING_LIMIT } from '../sources/limits.ts'
import { type ListingEntry, readListing } from '../sources/listing.ts'
import { namedAsListing } from '../sources/listing-kind.ts'
import { MaybeListing } from '../sources/not-a-page.ts'
import type { ReadOptions } from '../sources/read.ts'
import type { Destination, PageSource } from '../sources/saved-page.ts'

/** For all that one source leads to. */
export const DISCOVERY_LIMITS = { levels: 5, listings: 2000, addresses: 1_000_000 }

type Pages = AsyncGenerator<PageSource>

interface Listing {
  source: string
  entries: ListingEntry[]
  /** None for a file. */
  address?: string
  reach?: Reach
}

interface Walk {
  seen: Set<string>
  listings: number
}

class PastLimit extends UserError {
  constructor(limit: number, what: string) {
    super(`It leads to more than the limit of ${limit.toLocaleString('en')} ${what}. The rest were left out.`)
  }
}

/** Turns sitemaps, feeds and OPML files into the pages that they list. A listing is fetched once its turn has come. */
export class Discovery {
  constructor(
    private readonly visitor: Visitor,
    private readonly options: Pick<ReadOptions, 'skip' | 'notify' | 'signal'> = {},
    private readonly limits = DISCOVERY_LIMITS,
  ) {}

  /** For `ReadOptions.listed`. */
  readonly listed = (source: string, entries: ListingEntry[]): Pages => this.pagesOf({ source, entries })

  /** The pages, with each address that is named as a listing, and proves one, replaced by what it lists. */
  async *expand(pages: AsyncIterable<PageSource>): Pages {
    for await (const page of pages) {
      if (!('address' in page) || page.discovered || !namedAsListing(page.address)) {
        yield page
        continue
      }
      try {
        const listing = await this.download(page.source, page)
        yield* listing ? this.pagesOf(listing) : [page]
      } catch (error) {
        yield* this.failure(page.source, error)
      }
    }
  }

  /** What an address lists that has failed as a page. Asking only now spares every real page a second request. */
  async insteadOf(page: PageSource, failure: unknown): Promise<Pages | undefined> {
    if (!(failure instanceof MaybeListing)) return
    if (!('address' in page) || page.discovered || namedAsListing(page.address)) return
    try {
      const listing = await this.download(page.source, page)
      return listing && this.pagesOf(listing)
    } catch (error) {
      return this.failure(page.source, error)
    }
  }

  private async *failure(source: string, error: unknown): Pages {
    if (error instanceof MachineError || this.options.signal?.aborted) throw error
    if (!this.options.skip?.({ source })) yield { source, error: readingError(error) }
  }

  private async download(source: string, destination: Destination): Promise<Listing | undefined> {
    const { bytes, headers, url } = await this.visitor.download(destination, LISTING_LIMIT)
    const entries = await readListing(bytes, headers['content-type'], url)
    if (!entries) return undefined
    const reach = await reachFrom(url, await reachFrom(destination.address, destination.reach))
    return { source, entries, address: url, reach }
  }

  private async *pagesOf(listing: Listing): Pages {
    try {
      if (listing.entries.length === 0) throw new UserError('It lists no pages.')
      yield* this.walk(listing, 1, { seen: new Set(listing.address ? [listing.address] : []), listings: 1 })
    } catch (error) {
      yield* this.failure(listing.source, error)
    }
  }

  private async *walk({ source, entries, address: base, reach }: Listing, level: number, walk: Walk): Pages {
    const { limits, options } = this
    for (const [index, { reference, isListing }] of entries.entries()) {
      options.signal?.throwIfAborted()
      const address = webAddress(resourceKey(reference, base))
      if (!address) {
        const name = { source, entry: `entry ${index + 1}` }
        const error = `Entry ${index + 1}: "${reference.slice(0, 100)}" is not an http or https address.`
        if (!options.skip?.(name)) yield { ...name, error }
        continue
      }
      if (walk.seen.has(address)) continue
      if (walk.seen.add(address).size > limits.addresses) throw new PastLimit(limits.addresses, 'addresses')
      const found = { source: address, address, discovered: true, reach }
      if (isListing) yield* this.enter(found, level + 1, walk)
      else if (!options.skip?.(found)) yield found
    }
  }

  private async *enter(found: Destination, level: number, walk: Walk): Pages {
    const { levels, listings } = this.limits
    if (++walk.listings > listings) throw new PastLimit(listings, 'sitemaps and feeds')
    try {
      if (level > levels)
        throw new UserError(`It lies deeper than the limit of ${levels} levels of sitemaps and feeds.`)
      const listing = await this.download(found.address, found)
      if (!listing) throw new UserError('This is not a sitemap, a feed or an OPML file.')
      if (listing.entries.length === 0) this.options.notify?.(found.address, 'It lists no pages.')
      yield* this.walk(listing, level, walk)
    } catch (error) {
      if (error instanceof PastLimit) throw error
      yield* this.failure(found.address, error)
    }
  }
}
