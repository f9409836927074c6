import { LRUCache } from 'lru-cache'
import { UserError } from '../../engine/errors.ts'
import type { Device } from '../../engine/handheld/devices.ts'
import { documentParts, FIRST_PART, type ReducedPage, wholeDocument } from '../../engine/handheld/reduced-page.ts'
import { remembered } from '../../engine/remembered.ts'
import { splitAddress } from '../../engine/webs/hpt.ts'
import { type EntryPoint, type PersonalWeb, resolveAddress } from '../../engine/webs/web.ts'
import type { Reach } from '../fetch/reach.ts'
import { allDevices } from '../handheld/custom-devices.ts'
import { placePictures } from '../handheld/pictures.ts'
import { type Answer, answerOf, htmlAnswer, messageAnswer } from './answers.ts'
import { FirstPage } from './first-page.ts'
import type { Library } from './library.ts'
import { depthOf, listingsOfEntry, type ReadPage, type Target } from './listings.ts'
import { originalOf } from './originals.ts'
import { outageOf } from './outages.ts'
import type { ReadingHistory } from './reading-history.ts'
import { searchFolds } from './search.ts'
import { idOf, SignedLinks } from './signed-links.ts'
import { Sources } from './sources.ts'
import type { TodaysReading } from './today.ts'
import { devicesPage, linkedPage, listingsPage, outagePage, type Setting } from './views.ts'
import type { WayOut } from './way-out.ts'

export interface SiteOptions {
  web: PersonalWeb
  library: Library
  history: ReadingHistory
  /** Signs the links. Readers must not know it, or they could have any address fetched. */
  key: string
  wayOut: WayOut
  reachOf(entry: EntryPoint): Reach
}

/** A reduced page's parts. */
interface Built {
  parts: Map<string, Answer>
  /** It is then built again for the next reader, which asks for them again. */
  lacksPictures: boolean
}

interface Route {
  self: string
  entry: EntryPoint
  link?: Target
}

const DEVICES_PAGE = 'devices'

const HOME = { label: 'Today', href: './' }

/**
 * One personal web as pages for handhelds, which the proxy and the preview both show. Every link is relative:
 * `./` is today's reading, `12` is an entry point, and `12?u=…&f=…&s=…` is a link that was handed out under it.
 */
export class Site {
  private readonly built = new LRUCache<string, { built: Promise<Built>; sources: Sources }>({ max: 300 })
  private pictures = new LRUCache<string, Answer>({
    maxSize: 32 * 2 ** 20,
    sizeCalculation: ({ bytes }) => bytes.length,
  })

  private readonly links: SignedLinks
  private readonly firstPage: FirstPage

  constructor(readonly options: SiteOptions) {
    this.links = new SignedLinks(options.key)
    this.firstPage = new FirstPage(options)
  }

  async answer(name: string, query: URLSearchParams, device: Device): Promise<Answer> {
    if (!name) return this.firstPage.answer(query.get('p'), device, [{ label: 'Screen size', href: DEVICES_PAGE }])
    const picture = this.pictures.get(name)
    if (picture) return picture
    if (name === DEVICES_PAGE) return htmlAnswer(wholeDocument(devicesPage(await allDevices()), device))
    const route = this.routeOf(name, query)
    try {
      const parts = route && (await this.current(route, device)).parts
      // The page may have grown shorter, or the link be another device's.
      const part = parts?.get(query.get('p') ?? FIRST_PART) ?? parts?.get(FIRST_PART)
      return part ?? messageAnswer(404, 'Not found', 'This page is not in your personal web.', device, [HOME])
    } catch (error) {
      if (!(error instanceof UserError)) throw error
      const page = outagePage(
        error,
        route?.self ?? HOME.href,
        route?.link ? [originalOf(route.link.url), HOME] : [HOME],
      )
      return htmlAnswer(wholeDocument(this.options.wayOut.through(page), device), outageOf(error).status)
    }
  }

  today(patient?: boolean): Promise<TodaysReading> {
    return this.firstPage.reading(patient)
  }

  /** A person was given this answer. Previews, exports and refreshes do not say so, and count for nothing. */
  async noteRead(name: string, query: URLSearchParams, { status, title }: Answer): Promise<void> {
    const { history } = this.options
    if (!name) return history.lookedAtToday().then(() => history.leftStory())
    const route = this.routeOf(name, query)
    if (!route || status !== 200) return
    // What was searched for is no story, and stays out of the history.
    if (!route.link || route.link.kind) return history.leftStory()
    if (!query.has('p')) await history.opened(route.entry, { ...route.link, title: title ?? '' })
  }

  /** Reading a story changes the web, and its pictures are asked for after that. */
  takePicturesOf(earlier: Site): void {
    this.pictures = earlier.pictures
  }

  /** The taps to a story from the first page: here, and by the site's own links. */
  tapsTo(name: string, query: URLSearchParams): { taps: number; tapsOnSite: number } | undefined {
    const { entry, link } = this.routeOf(name, query) ?? {}
    if (!entry || !link) return undefined
    const isHeadline = resolveAddress(this.options.web, link.from)?.element.kind !== 'static'
    return { taps: isHeadline ? 1 : 2, tapsOnSite: 2 + depthOf(this.options.web, entry, splitAddress(link.from)[0]) }
  }

  private routeOf(name: string, query: URLSearchParams): Route | undefined {
    const entry = this.options.web.entryPoints.find((known) => idOf(known) === name)
    if (!entry || !query.has('u')) return entry && { self: name, entry }
    const link = this.links.targetOf(entry, query)
    return link && { self: this.links.hrefOf(entry, link), entry, link }
  }

  /** What was built before, if every page that it came from is still the same. */
  private async current(route: Route, device: Device): Promise<Built> {
    const key = `${route.self} ${JSON.stringify(device)}`
    const reach = this.options.reachOf(route.entry)
    const reader = { since: Date.now(), onFirstPage: false, isSearching: route.link?.kind === 'results' }
    const read: ReadPage = remembered((url: string) => this.options.library.page(url, reach, reader))

    const known = this.built.get(key)
    const [built, isCurrent] = await Promise.all([known?.built.catch(() => undefined), known?.sources.areCurrent(read)])
    if (built && isCurrent && !built.lacksPictures) return built
    // Another reader may have started on it meanwhile.
    const latest = this.built.get(key)
    if (latest && latest !== known) return latest.built
    const sources = new Sources()
    const fresh = this.build(route, device, sources.noting(read), reach)
    this.built.set(key, { built: fresh, sources })
    return fresh
  }

  private async build(route: Route, device: Device, read: ReadPage, reach: Reach): Promise<Built> {
    const { self, link } = route
    const { web, library, wayOut } = this.options
    let lacksPictures = false
    const reduced = await this.pageAt(route, {
      web,
      read,
      self,
      hrefOf: (target) => this.links.hrefOf(route.entry, target),
      formHrefOf: (form) => this.links.hrefOf(route.entry, form),
      pictures: async (copy, nodes) => {
        const pictures = await library.pictures(copy, nodes, reach, device, () => {
          lacksPictures = true
        })
        for (const { name, type, bytes } of pictures.values()) this.pictures.set(name, answerOf({ type, bytes }))
        return placePictures(pictures)
      },
    })
    const partHref = (part: string): string => (part === FIRST_PART ? self : `${self}${link ? '&' : '?'}p=${part}`)
    const parts = Array.from(
      documentParts(wayOut.through(reduced), device, partHref),
      ([part, html]) => [part, { ...htmlAnswer(html), title: reduced.title }] as const,
    )
    return { parts: new Map(parts), lacksPictures }
  }

  private async pageAt({ entry, link }: Route, setting: Setting): Promise<ReducedPage> {
    if (link) {
      const page = await linkedPage(link, setting)
      return { ...page, exits: [...page.exits, { label: 'Headlines', href: idOf(entry) }, HOME] }
    }
    const listings = await listingsOfEntry(setting.web, entry, setting.read)
    return { ...listingsPage(entry.title, listings, setting), folds: await searchFolds(entry, setting), exits: [HOME] }
  }
}
