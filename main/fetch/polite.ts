import { setTimeout as sleep } from 'node:timers/promises'
import { LRUCache } from 'lru-cache'
import { PassingError } from '../../engine/errors.ts'

export interface Manners {
  /** Seconds between two visits to one host. */
  delay: number
  /** Further tries after a failure that may pass. */
  retries: number
}

export const DEFAULT_MANNERS: Manners = { delay: 1, retries: 2 }

/** A page that must wait longer than this is left to the next run. */
const LONGEST_WAIT_SECONDS = 60

/** `address` is undefined for a saved page, which troubles no host. */
export type Visitor = <T>(address: string | undefined, visit: () => Promise<T>) => Promise<T>

/** Spaces out the visits to each host, and tries again, ever more slowly, after a failure that may pass. */
export function politely({ delay, retries }: Manners, signal?: AbortSignal): Visitor {
  const nextVisits = new LRUCache<string, number>({ max: 10_000 })
  return async (address, visit) => {
    const host = address && new URL(address).hostname
    let backOff = 0
    for (let attempt = 0; ; attempt++) {
      const start = Math.max(Date.now() + 1000 * backOff, (host && nextVisits.get(host)) || 0)
      if (host) nextVisits.set(host, start + 1000 * delay)
      if (start > Date.now()) await sleep(start - Date.now(), undefined, { signal })
      try {
        return await visit()
      } catch (error) {
        if (!(error instanceof PassingError) || error.retryAfter > LONGEST_WAIT_SECONDS) throw error
        // A host that asks for a pause gets it from its other pages too.
        if (host) nextVisits.set(host, Math.max(nextVisits.get(host) ?? 0, Date.now() + 1000 * error.retryAfter))
        if (attempt === retries) throw error
        backOff = Math.max(delay, 1) * 2 ** attempt
      }
    }
  }
}
