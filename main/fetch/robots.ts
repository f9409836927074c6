import { LRUCache } from 'lru-cache'
import { PassingError, statusError, UserError } from '../../engine/errors.ts'
import { decodeText } from '../decoding.ts'
import { followRedirects, type Response } from './fetcher.ts'
import { ROBOT_NAME } from './user-agent.ts'

export interface RobotRules {
  allows(address: string): boolean
  /** `Crawl-delay`, in seconds. */
  delay: number
  sitemaps: string[]
}

/** The site's `robots.txt` keeps robots away from the address. */
export class Disallowed extends UserError {}

/** RFC 9309 asks for this much to be read, and for a copy to be kept no longer than a day. */
const MOST_BYTES = 500 * 1024
const KEPT_MILLISECONDS = 86_400_000

type Get = (address: string) => Promise<Response>

/** As in RFC 9309, a missing file allows everything, and one that cannot be had for now allows nothing. */
async function readRules(address: string, get: Get): Promise<RobotRules> {
  let text = ''
  try {
    const [{ status, headers, bytes }] = await followRedirects(address, get)
    if (status >= 400) throw statusError(status, headers['retry-after'])
    text = decodeText(bytes.subarray(0, MOST_BYTES))
  } catch (error) {
    if (!(error instanceof UserError)) throw error
    if (error instanceof PassingError)
      throw new PassingError(`The site's robots.txt could not be read. ${error.message}`, error.retryAfter)
  }
  const { default: robotsParser } = await import('robots-parser')
  const robots = robotsParser(address, text)
  return {
    allows: (page) => !robots.isDisallowed(page, ROBOT_NAME),
    delay: Math.max(robots.getCrawlDelay(ROBOT_NAME) ?? 0, 0),
    sitemaps: robots.getSitemaps(),
  }
}

/** Looks up the rules of an address's site, which is asked once. */
export function robotRules(get: Get): (address: string) => Promise<RobotRules> {
  const known = new LRUCache<string, Promise<RobotRules>>({ max: 1000, ttl: KEPT_MILLISECONDS })
  return (address) => {
    const file = `${new URL(address).origin}/robots.txt`
    let rules = known.get(file)
    if (!rules) {
      rules = readRules(file, get)
      known.set(file, rules)
      rules.catch(() => known.delete(file))
    }
    return rules
  }
}
