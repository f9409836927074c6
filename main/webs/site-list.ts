import { UserError } from '../../engine/errors.ts'
import { withoutCredentials } from '../../engine/page/credentials.ts'
import { parsePage } from '../../engine/page/parse.ts'
import { addressKey, pageAddress } from '../../engine/webs/address.ts'
import { decodeFile, decodeText } from '../decoding.ts'
import { isAddressList, readAddressList } from '../sources/address-list.ts'
import { typedAddress, webAddress } from '../sources/addresses.ts'
import { peekFile, readingError, readWhole } from '../sources/input-file.ts'
import type { ByteLimit } from '../sources/limits.ts'
import { bareAddress } from '../sources/list-layout.ts'
import { listingKind, withoutFeedScheme } from '../sources/listing-kind.ts'
import { readOpml } from '../sources/opml.ts'

/** A site that someone wants to add, or what stood in its place and why that is none. */
export interface ListedSite {
  address: string
  title?: string
  isFeed?: boolean
  error?: string
}

export const MAX_SITES = 1000
const SITES_LIMIT: ByteLimit = { bytes: 16 * 2 ** 20, of: 'a file of sites' }

function listed(written: string, title?: string, isFeed?: boolean): ListedSite {
  const plain = bareAddress(written)
  const unwrapped = withoutFeedScheme(plain)
  const address = webAddress(unwrapped) ?? typedAddress(unwrapped)
  if (address) return { address, title, isFeed: isFeed || unwrapped !== plain }
  return { address: withoutCredentials(plain).slice(0, 100), title, error: 'This is not the address of a web page.' }
}

function checked(sites: ListedSite[]): ListedSite[] {
  const byKey = new Map<string, ListedSite>()
  for (const site of sites) if (!byKey.has(keyOf(site))) byKey.set(keyOf(site), site)
  if (!byKey.size) throw new UserError('It names no site.')
  if (byKey.size > MAX_SITES)
    throw new UserError(`It names more than the limit of ${MAX_SITES.toLocaleString('en')} sites at a time.`)
  return [...byKey.values()]
}

/** The same for two ways of writing one site. */
export function keyOf({ address, error }: ListedSite): string {
  return error ? `${address} ${error}` : addressKey(pageAddress(address))
}

/** One address as it was typed, or several that were pasted. */
export function typedSites(text: string): ListedSite[] {
  const words = text.split(/[,;]?\s+/).filter(Boolean)
  const sites = words.map((word) => listed(word))
  if (sites.every(({ error }) => error))
    throw new UserError('That is not an address. Enter one such as example.org/news.')
  return checked(sites)
}

function bookmarksIn(html: string): ListedSite[] {
  const { nodes } = parsePage(html, '')
  return nodes.flatMap(({ tag, attrs, end }, id) =>
    tag === 'a' && attrs.href ? listed(attrs.href, end > id + 1 ? nodes[id + 1].text.trim() : undefined) : [],
  )
}

async function sitesIn(bytes: Buffer, isCsv: boolean): Promise<ListedSite[]> {
  const text = decodeText(bytes)
  if (!text.trim()) throw new UserError('The file is empty.')
  if (/^\s*<!DOCTYPE NETSCAPE-Bookmark-file/i.test(text)) return bookmarksIn(decodeFile(bytes))
  if (listingKind(text) === 'opml') {
    return readOpml(decodeFile(bytes).trim()).map(({ title, page, feed, include = '' }) => {
      if (page && !listed(page).error) return listed(page, title)
      return feed
        ? listed(feed, title, true)
        : { ...listed(page || include, title), error: 'This is neither a site nor a feed.' }
    })
  }
  if (/^\s*[<{[](?!https?:)/.test(text) || !isAddressList(text, isCsv))
    throw new UserError('This is not a file of bookmarks exported as HTML, an OPML file or a list of addresses.')
  const sites: ListedSite[] = []
  for await (const row of readAddressList('', text, isCsv)) {
    if ('address' in row) sites.push({ address: row.address })
    else if ('error' in row) sites.push({ address: '', title: row.entry, error: row.error })
  }
  return sites
}

/** The sites of a browser's exported bookmarks, an OPML file or a list of addresses, each once. */
export async function readSites(path: string): Promise<ListedSite[]> {
  try {
    const bytes = await readWhole(await peekFile(path), SITES_LIMIT)
    return checked(await sitesIn(bytes, /\.[ct]sv$/i.test(path)))
  } catch (error) {
    throw new UserError(readingError(error))
  }
}
