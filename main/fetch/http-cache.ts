import { LRUCache } from 'lru-cache'
import { UserError } from '../../engine/errors.ts'
import { resourceKey } from '../sources/addresses.ts'
import { fetchGuarded, type Response } from './fetcher.ts'
import type { Reach } from './reach.ts'

const MOST_REDIRECTS = 10
const LONGEST_FRESH_SECONDS = 86_400

function freshSeconds({ headers }: Response): number {
  const control = headers['cache-control'] ?? ''
  const allowed = /no-cache|no-store/i.test(control) ? 0 : Number(/\bmax-age=(\d+)/i.exec(control)?.[1] ?? 0)
  return Math.min(allowed - (Number(headers.age) || 0), LONGEST_FRESH_SECONDS)
}

function redirectOf({ status, headers }: Response, from: string): string | undefined {
  return status >= 300 && status < 400 && headers.location ? resourceKey(headers.location, from) : undefined
}

/** Keeps responses, asks with their validators once they are stale, and merges simultaneous requests. */
export class HttpCache {
  private readonly kept = new LRUCache<string, { response: Response; expires: number }>({
    maxSize: 128 * 2 ** 20,
    sizeCalculation: ({ response }) => response.bytes.length + 2000,
  })
  private readonly asking = new Map<string, Promise<Response>>()

  /** One hop. `revalidate` asks the site even if it said that there is no need; `anyAge` takes whatever is kept. */
  get(url: string, reach: Reach, { accept = '*/*', revalidate = false, anyAge = false } = {}): Promise<Response> {
    // What one reach may fetch, another must not read from the cache.
    const key = JSON.stringify([url, reach])
    const kept = this.kept.get(key)
    if (kept && !revalidate && (anyAge || Date.now() < kept.expires)) return Promise.resolve(kept.response)
    const asking = this.asking.get(key) ?? this.ask(key, url, reach, accept).finally(() => this.asking.delete(key))
    this.asking.set(key, asking)
    return asking
  }

  /** The response at the end of the redirects, each of which is guarded, and its address. */
  async follow(start: string, reach: Reach, options?: Parameters<HttpCache['get']>[2]): Promise<[Response, string]> {
    for (let url = resourceKey(start), hops = 0; hops <= MOST_REDIRECTS; hops++) {
      const response = await this.get(url, reach, options)
      const next = redirectOf(response, url)
      if (!next) return [response, url]
      url = next
    }
    throw new UserError(`The site redirects more than ${MOST_REDIRECTS} times.`)
  }

  private async ask(key: string, url: string, reach: Reach, accept: string): Promise<Response> {
    const old = this.kept.get(key)?.response
    const headers = { accept, 'if-none-match': old?.headers.etag, 'if-modified-since': old?.headers['last-modified'] }
    const answer = await fetchGuarded(url, reach, { headers })
    const response = answer.status === 304 && old ? { ...old, headers: { ...old.headers, ...answer.headers } } : answer
    if (response.status === 200) this.kept.set(key, { response, expires: Date.now() + 1000 * freshSeconds(response) })
    return response
  }

  clear(): void {
    this.kept.clear()
  }
}
