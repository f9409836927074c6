import CachePolicy from 'http-cache-semantics'
import { LRUCache } from 'lru-cache'
import { fetchGuarded, followRedirects, type Response } from './fetcher.ts'
import type { Reach } from './reach.ts'

const LONGEST_FRESH_SECONDS = 86_400
/** To a site this is one visitor, whoever reads. A guess at freshness would serve yesterday's headlines. */
const RULES: CachePolicy.Options = { shared: false, cacheHeuristic: 0 }

/** Keeps responses as RFC 9111 allows, asks with their validators once they are stale, and merges simultaneous requests. */
export class HttpCache {
  private readonly kept = new LRUCache<string, { response: Response; policy: CachePolicy }>({
    maxSize: 128 * 2 ** 20,
    sizeCalculation: ({ response }) => response.bytes.length + 2000,
  })
  private readonly asking = new Map<string, Promise<Response>>()

  /**
   * One hop. `revalidate` asks the site even if it said that there is no need; `anyAge` takes whatever is kept;
   * `alone` joins no request that is under way.
   */
  get(
    url: string,
    reach: Reach,
    { accept = '*/*', revalidate = false, anyAge = false, alone = false } = {},
  ): Promise<Response> {
    // What one reach may fetch, another must not read from the cache.
    const key = JSON.stringify([url, reach])
    const request = { headers: { accept } }
    const kept = this.kept.get(key)
    const fresh = kept && kept.policy.age() < LONGEST_FRESH_SECONDS && kept.policy.satisfiesWithoutRevalidation(request)
    if (kept && !revalidate && (anyAge || fresh)) return Promise.resolve(kept.response)
    if (alone) return this.ask(key, url, reach, request)
    const asking = this.asking.get(key) ?? this.ask(key, url, reach, request).finally(() => this.asking.delete(key))
    this.asking.set(key, asking)
    return asking
  }

  /** The response at the end of the redirects, each of which is guarded, and its address. */
  follow(start: string, reach: Reach, options?: Parameters<HttpCache['get']>[2]): Promise<[Response, string]> {
    return followRedirects(start, (url) => this.get(url, reach, options))
  }

  private async ask(key: string, url: string, reach: Reach, request: CachePolicy.HttpRequest): Promise<Response> {
    const old = this.kept.get(key)
    const answer = await fetchGuarded(url, reach, {
      headers: old?.policy.revalidationHeaders(request) ?? request.headers,
    })
    const unchanged = old && answer.status === 304
    const response = unchanged ? { ...old.response, headers: { ...old.response.headers, ...answer.headers } } : answer
    if (response.status !== 200) return response
    const policy = new CachePolicy(request, response, RULES)
    if (policy.storable()) this.kept.set(key, { response, policy })
    else this.kept.delete(key)
    return response
  }

  clear(): void {
    this.kept.clear()
  }
}
