import { messageOf, UserError } from '../../engine/errors.ts'
import { withoutCredentials } from '../../engine/page/credentials.ts'
import type { Page } from '../../engine/page/page.ts'
import type { Marks } from '../../engine/webs/mark.ts'
import { entryPageAt } from '../../engine/webs/record/pages.ts'
import { count } from '../../engine/wording.ts'
import { decodeText } from '../decoding.ts'
import { type Download, Visitor } from '../fetch/polite.ts'
import { reachFrom } from '../fetch/private-hosts.ts'
import { webAddress } from '../sources/addresses.ts'
import { siteOfFeed } from '../sources/feed.ts'
import { FEED_LIMIT } from '../sources/limits.ts'
import { listingKind, namedAsListing } from '../sources/listing-kind.ts'
import { NotAPage } from '../sources/not-a-page.ts'
import type { Destination } from '../sources/saved-page.ts'
import type { Task } from '../tasks/tasks.ts'
import { unlessCancelled } from '../tasks/unless-cancelled.ts'
import { editInWorker, inWorker } from './in-worker.ts'
import type { RankedPage } from './judge.ts'
import { keyOf, type ListedSite, MAX_SITES } from './site-list.ts'
import type { WebStore } from './store.ts'

export interface OfferedList {
  name: string
  stories: number
  /** The first few. */
  headlines: string[]
  followed?: boolean
}

/** A site that is being added, with its lists of stories, best first. */
export interface Offer {
  id: number
  address: string
  title?: string
  state: 'waiting' | 'loading' | 'ready' | 'failed' | 'cancelled'
  error?: string
  canRetry?: boolean
  /** It was asked for by itself, and not as one of many. */
  alone: boolean
  lists: OfferedList[]
  /** It was an entry point before. */
  known?: boolean
}

/** All the offers, or one that has changed. */
export type OffersChange = Offer[] | Offer

interface Held {
  site: ListedSite
  offer: Offer
  /** Packed, since there may be a thousand. */
  page?: Uint8Array
  marks?: Marks[]
}

interface SiteOffersOptions {
  store: WebStore
  load(page: Destination): Promise<Page>
  rank(page: Page): Promise<RankedPage>
  onChange(change: OffersChange): void
}

const HEADLINES_SHOWN = 3

/** The page that a feed belongs to; undefined if this is no feed. */
async function siteBehind({ bytes, headers, url }: Download): Promise<Destination | undefined> {
  const text = decodeText(bytes, headers['content-type']).trim()
  if (listingKind(text) !== 'feed') return undefined
  const address = webAddress(siteOfFeed(text, url))
  if (!address) throw new UserError('This feed does not say which site it belongs to.')
  return { address, discovered: true, reach: await reachFrom(url) }
}

/** Loads sites and offers their lists. The pages stay in memory, and the web changes only when a list is followed. */
export class SiteOffers {
  private held: Held[] = []
  private lastId = 0

  constructor(private readonly options: SiteOffersOptions) {}

  list(): Offer[] {
    return this.held.map(({ offer }) => offer)
  }

  clear(): void {
    this.held = []
    this.options.onChange([])
  }

  /** The sites that failed or were cancelled, and could be tried again. */
  unfinished(): ListedSite[] {
    return this.held.flatMap(({ site, offer }) => (offer.canRetry ? site : []))
  }

  /** Puts these sites before those on offer, and loads them. One that fails does not stop the others. */
  async look(sites: ListedSite[], { signal, report }: Task): Promise<{ summary: string }> {
    const fresh = sites.map((site): Held => {
      const { address, title, error } = site
      const offer = {
        id: ++this.lastId,
        address: withoutCredentials(address),
        title,
        error,
        alone: sites.length === 1,
        lists: [],
      }
      return { site, offer: { ...offer, state: error ? 'failed' : 'waiting' } }
    })
    const keys = new Set(sites.map(keyOf))
    this.held = [...fresh, ...this.held.filter(({ site }) => !keys.has(keyOf(site)))].slice(0, MAX_SITES)
    this.options.onChange(this.list())
    // Someone is waiting, and can try again.
    const visitor = new Visitor({ retries: 0 }, signal)
    const waiting = fresh.filter(({ site }) => !site.error)
    for (const [done, held] of waiting.entries()) {
      report({ done, total: waiting.length })
      if (!signal.aborted && this.held.includes(held))
        await unlessCancelled(this.fill(held, visitor, signal), signal).catch(() => {})
    }
    if (signal.aborted) {
      for (const { offer } of waiting)
        if (['waiting', 'loading'].includes(offer.state)) Object.assign(offer, { state: 'cancelled', canRetry: true })
      this.options.onChange(this.list())
      throw signal.reason
    }
    const found = fresh.filter(({ offer }) => offer.state === 'ready').length
    return { summary: `Found stories on ${found} of ${count(fresh.length, 'site')}. Choose them under Add sites.` }
  }

  /** Makes the site an entry point, if it is none yet, and the list a pinned destination. */
  async follow(id: number, list: number): Promise<void> {
    const held = this.held.find(({ offer }) => offer.id === id)
    const marks = held?.marks?.[list]
    if (!held?.page || !marks) throw new UserError('That copy of the page is gone. Enter its address again.')
    await this.options.store.change(
      'followed',
      editInWorker('followOffered', held.page, marks, new Date().toISOString()),
    )
    this.update(held, { lists: held.offer.lists.with(list, { ...held.offer.lists[list], followed: true }) })
  }

  /** Follows the best list of each site that is not in the web yet. */
  async followBest({ signal, report }: Task): Promise<{ summary: string }> {
    const open = this.held.filter(
      ({ offer }) => offer.state === 'ready' && !offer.known && !offer.lists.some(({ followed }) => followed),
    )
    let added = 0
    for (const [done, held] of open.entries()) {
      signal.throwIfAborted()
      report({ done, total: open.length })
      try {
        await this.follow(held.offer.id, 0)
        added++
      } catch (error) {
        this.update(held, { state: 'failed', error: messageOf(error), canRetry: true, lists: [] })
      }
    }
    return { summary: `Added ${count(added, 'site')}.` }
  }

  private update(held: Held, change: Partial<Offer>): void {
    Object.assign(held.offer, change)
    if (this.held.includes(held)) this.options.onChange(held.offer)
  }

  private async fill(held: Held, visitor: Visitor, signal: AbortSignal): Promise<void> {
    this.update(held, { state: 'loading' })
    try {
      const page = await this.pageOf(held.site, visitor)
      signal.throwIfAborted()
      const ranked = await this.options.rank(page)
      const { url, title } = ranked.segmented.page
      const { lists, packed } = await inWorker('offer', ranked)
      if (!lists.length)
        throw new UserError('No list of stories was found. Open the page in Browse, and use “Follow this…” there.')
      const known = entryPageAt(await this.options.store.read(), url) !== undefined
      signal.throwIfAborted()
      // Two addresses, such as two feeds, may lead to one page.
      const address = withoutCredentials(url)
      const twin = this.held.findIndex(({ offer }) => offer.state === 'ready' && offer.address === address)
      if (twin >= 0) {
        this.held.splice(twin, 1)
        this.options.onChange(this.list())
      }
      held.page = packed
      held.marks = lists.map(({ marks }) => marks)
      this.update(held, {
        state: 'ready',
        address,
        title: title || held.site.title,
        known,
        lists: lists.map(({ name, lines }) => ({
          name,
          stories: lines.length,
          headlines: lines.slice(0, HEADLINES_SHOWN),
        })),
      })
    } catch (error) {
      if (!signal.aborted) this.update(held, { state: 'failed', error: messageOf(error), canRetry: true })
    }
  }

  /** A feed stands for its site. */
  private async pageOf({ address, isFeed }: ListedSite, visitor: Visitor): Promise<Page> {
    const load = (page: Destination): Promise<Page> => visitor.visit(page, () => this.options.load(page))
    const behind = async (): Promise<Destination | undefined> =>
      siteBehind(await visitor.download({ address }, FEED_LIMIT))
    if (isFeed || namedAsListing(address)) return load((await behind()) ?? { address })
    return load({ address }).catch(async (error) => {
      const site = error instanceof NotAPage && (await behind().catch(() => undefined))
      if (!site) throw error
      return load(site)
    })
  }
}
