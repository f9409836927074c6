import { setTimeout as sleep } from 'node:timers/promises'
import { PassingError, statusError } from '../../engine/errors.ts'
import type { ByteLimit } from '../sources/limits.ts'
import type { Destination } from '../sources/saved-page.ts'
import { fetchGuarded, followRedirects, type Response } from './fetcher.ts'
import type { Logins } from './logins.ts'
import { isLoopback } from './loopback.ts'
import { inTurn, LONGEST_WAIT_SECONDS } from './pace.ts'
import { reachFrom } from './private-hosts.ts'
import { ANYWHERE, type Reach } from './reach.ts'
import { Disallowed, type RobotRules, robotRules } from './robots.ts'

export interface Manners {
  /** Seconds between two visits to one host. If none is given, this machine gets none and others the default. */
  delay?: number
  /** Further tries after a failure that may pass. */
  retries: number
}

export const DEFAULT_MANNERS = { delay: 1, retries: 2 } satisfies Manners

export interface Download extends Response {
  /** At the end of the redirects. */
  url: string
}

/** The one way to a site for work that nobody attends. It keeps each host's pace and rules, and tries again. */
export class Visitor {
  /** By reach, since a `robots.txt` may redirect too. */
  private readonly rules = new Map<string | undefined, (address: string) => Promise<RobotRules>>()

  constructor(
    private readonly manners: Manners & { logins?: Logins } = { retries: DEFAULT_MANNERS.retries },
    private readonly signal?: AbortSignal,
    private readonly reach: Reach | typeof ANYWHERE = ANYWHERE,
  ) {}

  rulesOf(address: string, reach?: Reach): Promise<RobotRules> {
    const get = (file: string): Promise<Response> =>
      this.inTurn({ address: file }, () => fetchGuarded(file, reach ?? this.reach, { signal: this.signal }))
    const rulesOf = this.rules.get(reach?.join()) ?? robotRules(get)
    this.rules.set(reach?.join(), rulesOf)
    return rulesOf(address)
  }

  /** Does `work`, which opens the page, when its host may be visited. A page without an address troubles no host. */
  async visit<T>(page: Destination | { saved: unknown }, work: () => Promise<T>): Promise<T> {
    const { manners, signal } = this
    for (let attempt = 0; ; attempt++) {
      try {
        return await ('address' in page ? this.inTurn(page, work) : work())
      } catch (error) {
        const passes = error instanceof PassingError && error.retryAfter <= LONGEST_WAIT_SECONDS
        if (!passes || attempt === manners.retries) throw error
        await sleep(1000 * Math.max(manners.delay ?? 0, 1) * 2 ** attempt, undefined, { signal })
      }
    }
  }

  /** The bytes at an address, without a browser but with the log-ins. Each redirect is a visit of its own. A status of 400 or more throws. */
  async download({ address, discovered, reach }: Destination, limit?: ByteLimit): Promise<Download> {
    const get = async (hop: string): Promise<Response> => {
      const response = await fetchGuarded(hop, reach ?? this.reach, {
        limit,
        signal: this.signal,
        logins: this.manners.logins,
      })
      if (response.status >= 400) throw statusError(response.status, response.headers['retry-after'])
      return response
    }
    const [response, url] = await followRedirects(address, async (hop) => {
      if (hop !== address && this.reach === ANYWHERE) reach = await reachFrom(address, reach)
      return this.visit({ address: hop, discovered, reach }, () => get(hop))
    })
    return { ...response, url }
  }

  private async inTurn<T>({ address, discovered, reach }: Destination, work: () => Promise<T>): Promise<T> {
    const url = new URL(address)
    const rules = discovered ? await this.rulesOf(address, reach) : undefined
    if (rules && !rules.allows(address)) throw new Disallowed("The site's robots.txt does not allow this address.")
    const delay = this.manners.delay ?? (isLoopback(url) ? 0 : DEFAULT_MANNERS.delay)
    return inTurn(url, Math.max(delay, rules?.delay ?? 0), work, this.signal)
  }
}
