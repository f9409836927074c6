import pLimit from 'p-limit'
import { messageOf } from '../../engine/errors.ts'
import { Visitor } from '../fetch/polite.ts'
import { listingsOfEntry } from './listings.ts'
import type { Sites } from './sites.ts'
import { noteHeadlines } from './today.ts'

const REFRESH_MILLISECONDS = 15 * 60_000
/** A new entry point, and a machine that wakes up, wait no longer than this. */
const LOOK_MILLISECONDS = 10_000
const ENTRIES_AT_ONCE = 2

/** Keeps the lists of every served web current, at each site's pace. Stories are fetched only when they are read. */
export class Refresher {
  /** When each entry point was last refreshed, by its pages and its reach. */
  private refreshed = new Map<string, number>()
  private readonly stopping = new AbortController()
  private readonly visitor = new Visitor({ retries: 0 }, this.stopping.signal)
  private timer?: NodeJS.Timeout
  private forgettings = 0

  constructor(private readonly sites: Sites) {}

  start(): void {
    this.refresh()
      .catch((error) => console.error(`The sites were not refreshed. ${messageOf(error)}`))
      .then(() => {
        if (!this.stopping.signal.aborted) this.timer = setTimeout(() => this.start(), LOOK_MILLISECONDS).unref()
      })
  }

  stop(): void {
    this.stopping.abort()
    clearTimeout(this.timer)
  }

  /** Reads the entry points that are due. */
  async refresh(): Promise<void> {
    const { sites } = this
    const { library } = sites
    const { secret, people } = await sites.settings()
    // One damaged web must not stop the others. Its reader is told of it.
    const served = await Promise.allSettled([{ secret }, ...people].map(({ secret }) => sites.withSecret(secret)))
    const last = this.forgettings === library.forgettings ? this.refreshed : new Map<string, number>()
    this.forgettings = library.forgettings
    this.refreshed = new Map()
    const entries = served.flatMap((result) => {
      const options = result.status === 'fulfilled' ? result.value?.options : undefined
      return options?.web.entryPoints.map((entry) => ({ ...options, entry, reach: options.reachOf(entry) })) ?? []
    })
    await pLimit(ENTRIES_AT_ONCE).map(entries, async ({ web, history, entry, reach }) => {
      const key = JSON.stringify([entry.templates.map(({ url }) => url), reach])
      const time = last.get(key) ?? -Infinity
      const isDue = Date.now() - time >= REFRESH_MILLISECONDS
      this.refreshed.set(key, isDue ? Date.now() : time)
      if (!isDue) return
      const listings = await listingsOfEntry(web, entry, (address) =>
        this.visitor.visit({ address }, async () => {
          // What was forgotten in the meantime must not be fetched and kept again.
          if (this.forgettings !== library.forgettings) throw new Error('The web has changed.')
          return library.page(address, reach)
        }),
      )
      await noteHeadlines(history.log, web, entry, listings)
    })
  }
}
