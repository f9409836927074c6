/** A document that lists addresses: of pages, or of further listings. */
export type ListingKind = 'sitemap' | 'feed' | 'opml'

const KINDS = new Map<string, ListingKind>([
  ['urlset', 'sitemap'],
  ['sitemapindex', 'sitemap'],
  ['rss', 'feed'],
  ['feed', 'feed'],
  ['rdf', 'feed'],
  ['opml', 'opml'],
])

const LISTING_NAME = /\.(xml|rss|atom|rdf|opml)(\.gz)?$|\/(feeds?|rss2?|atom)\/?$|sitemap[^/]*\.(txt|gz)$/i

/** By the root element. */
export function listingKind(text: string): ListingKind | undefined {
  const start = text.slice(0, 8192).replace(/<!--[\s\S]*?(-->|$)/g, '')
  const root = start.trimStart().startsWith('<') ? /<(?:[\w.-]+:)?(\w+)[\s/>]/.exec(start)?.[1] : undefined
  return KINDS.get(root?.toLowerCase() ?? '')
}

/** Only a hint: the content decides. */
export function namedAsListing(pathOrAddress: string): boolean {
  return LISTING_NAME.test(URL.parse(pathOrAddress)?.pathname ?? pathOrAddress)
}

/** Feed readers write `feed://host` and `feed:https://host`. */
export function withoutFeedScheme(address: string): string {
  return address.replace(/^feed:(?=http)/i, '').replace(/^feed:/i, 'http:')
}
