import type { Device } from '../../engine/handheld/devices.ts'
import { documentParts, FIRST_PART, type ReducedPage } from '../../engine/handheld/reduced-page.ts'
import { remembered } from '../../engine/remembered.ts'
import type { EntryPoint } from '../../engine/webs/web.ts'
import { type Answer, htmlAnswer } from './answers.ts'
import type { Copy } from './library.ts'
import { type Listing, listingsOfEntry, type ReadPage } from './listings.ts'
import { SignedLinks } from './signed-links.ts'
import type { SiteOptions } from './site.ts'
import { type TodaysReading, todaysReading } from './today.ts'
import { todayPage } from './today-page.ts'

interface Gathered {
  listings: Listing[]
  /** By address; null for a page that could not be read. */
  sources: Map<string, WeakRef<Copy> | null>
}

/** A web's first page. Its marks and ages change between requests, so only the lists behind it are kept. */
export class FirstPage {
  private readonly gathered = new Map<EntryPoint, Gathered>()

  constructor(private readonly options: SiteOptions) {}

  /** Unless `patient`, a copy stands in at once for a page that is being asked for. */
  reading(patient = false): Promise<TodaysReading> {
    const { web, history, key } = this.options
    const links = new SignedLinks(key)
    return todaysReading({
      web,
      log: history.log,
      listingsOf: (entry) => this.listingsOf(entry, patient),
      hrefOf: (entry, link) => links.hrefOf(entry, link),
    })
  }

  /** A part that is no more, now that the lists are shorter, gives way to the first. */
  async answer(part: string | null, device: Device, exits: ReducedPage['exits']): Promise<Answer> {
    const page = { ...todayPage(await this.reading(), device), exits }
    const parts = documentParts(page, device, (name) => (name === FIRST_PART ? './' : `./?p=${name}`))
    return htmlAnswer(parts.get(part ?? FIRST_PART) ?? parts.get(FIRST_PART) ?? '')
  }

  private async listingsOf(entry: EntryPoint, patient: boolean): Promise<Listing[]> {
    const { web, library, reachOf } = this.options
    const reader = { since: Date.now(), onFirstPage: !patient }
    const read: ReadPage = remembered((url: string) => library.page(url, reachOf(entry), reader))
    const known = this.gathered.get(entry)
    const same = Array.from(
      known?.sources ?? [],
      async ([url, copy]) => (await read(url).catch(() => null)) === copy?.deref(),
    )
    if (known && (await Promise.all(same)).every(Boolean)) return known.listings
    const sources: Gathered['sources'] = new Map()
    const listings = await listingsOfEntry(web, entry, async (url) => {
      sources.set(url, null)
      const copy = await read(url)
      sources.set(url, new WeakRef(copy))
      return copy
    })
    this.gathered.set(entry, { listings, sources })
    return listings
  }
}
