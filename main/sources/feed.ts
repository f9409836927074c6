import { parseFeed } from 'feedsmith'
import { messageOf, UserError } from '../../engine/errors.ts'

export interface FeedItem {
  title?: string
  /** As written, if it is relative and the feed's own address is not known. */
  link: string
}

/** Does `read` on a feed or an OPML file, whose parser would take the first part of one for the whole. */
export function readingWhole<Result>(what: string, text: string, read: () => Result): Result {
  if (!/<\/([\w.-]+:)?(rss|feed|rdf|opml)\s*>/i.test(text)) throw new UserError(`This ${what} is cut short.`)
  try {
    return read()
  } catch (error) {
    const cause = error instanceof Error && error.cause ? error.cause : error
    throw new UserError(`This ${what} cannot be read: ${messageOf(cause).slice(0, 200).replace(/\.$/, '')}.`)
  }
}

function itemsOf(text: string, address?: string): Partial<FeedItem>[] {
  const resolve = (link: string | undefined, base = address): string | undefined =>
    link && (URL.parse(link, base)?.href ?? link)
  const { format, feed } = parseFeed(text)
  if (format === 'atom') {
    const feedBase = resolve(feed.xml?.base) ?? address
    return (feed.entries ?? []).map(({ title, links, xml }) => ({
      title: title?.value,
      link: resolve(
        links?.find(({ rel = 'alternate' }) => rel === 'alternate')?.href,
        resolve(xml?.base, feedBase) ?? feedBase,
      ),
    }))
  }
  if (format === 'json') throw new UserError('it is neither RSS nor Atom')
  const base = address ?? feed.link
  if (format === 'rdf') return (feed.items ?? []).map(({ title, link }) => ({ title, link: resolve(link, base) }))
  return (feed.items ?? []).map(({ title, link, guid }) => {
    const permalink = guid?.isPermaLink !== false && /^https?:/i.test(guid?.value ?? '') ? guid?.value : undefined
    return { title, link: resolve(link ?? permalink, base) }
  })
}

/** The items of an RSS or Atom feed that link to a page. `address` is the feed's own. */
export function readFeed(text: string, address?: string): FeedItem[] {
  const items = readingWhole('feed', text, () => itemsOf(text, address))
  return items.flatMap(({ title, link }) => (link ? [{ title, link }] : []))
}

/** The page that the feed at `address` belongs to, or failing that the front page of its first item's site. */
export function siteOfFeed(text: string, address: string): string | undefined {
  const [first] = readFeed(text, address)
  const { format, feed } = parseFeed(text)
  const alternate = format === 'atom' ? feed.links?.find(({ rel = 'alternate' }) => rel === 'alternate') : undefined
  const stated = format === 'rss' || format === 'rdf' ? feed.link : alternate?.href
  const site = stated && URL.parse(stated, address)?.href
  return site && site !== address ? site : first && URL.parse('/', first.link)?.href
}
