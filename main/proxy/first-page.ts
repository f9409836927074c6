import type { Device } from '../../engine/handheld/devices.ts'
import { documentParts, FIRST_PART, type ReducedPage } from '../../engine/handheld/reduced-page.ts'
import { remembered } from '../../engine/remembered.ts'
import type { EntryPoint } from '../../engine/webs/web.ts'
import { type Answer, htmlAnswer } from './answers.ts'
import { type Listing, listingsOfEntry, type ReadPage } from './listings.ts'
import { SignedLinks } from './signed-links.ts'
import type { SiteOptions } from './site.ts'
import { Sources } from './sources.ts'
import { type TodaysReading, todaysReading } from './today.ts'
import { todayPage } from './today-page.ts'

/** A web's first page. Its marks and ages change between requests, so only the lists behind it are kept. */
export class FirstPage {
  private readonly gathered = new Map<EntryPoint, { listings: Listing[]; sources: Sources }>()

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
    if (known && (await known.sources.areCurrent(read))) return known.listings
    const sources = new Sources()
    const listings = await listingsOfEntry(web, entry, sources.noting(read))
    this.gathered.set(entry, { listings, sources })
    return listings
  }
}
