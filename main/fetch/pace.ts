import { setTimeout as sleep } from 'node:timers/promises'
import { LRUCache } from 'lru-cache'
import pLimit, { type LimitFunction } from 'p-limit'
import { PassingError } from '../../engine/errors.ts'
import { isLoopback } from './loopback.ts'

/** A page that must wait longer than this is left to the next run. */
export const LONGEST_WAIT_SECONDS = 60
/** A server that runs for months must get over a date far ahead. */
const LONGEST_PAUSE_SECONDS = 86_400
/** As many as a browser opens to one host. */
const CONNECTIONS = 6

interface Host {
  turns: LimitFunction
  connections: LimitFunction
  /** When its last visit ended. */
  left: number
  /** The end of the pause that it asked for. */
  pausedUntil: number
}

/** For the whole process, so that two tasks at once are no harder on a host than one. */
const hosts = new LRUCache<string, Host>({ max: 10_000 })

function hostOf(url: URL): Host {
  // On this machine, each port is another site.
  const name = isLoopback(url) ? url.host : url.hostname
  const host = hosts.get(name) ?? {
    turns: pLimit(1),
    connections: pLimit(CONNECTIONS),
    left: -Infinity,
    pausedUntil: -Infinity,
  }
  hosts.set(name, host)
  return host
}

/** Notes that the host asked, by `Retry-After`, to be left alone. */
export function pauseHost(url: URL, seconds: number): void {
  const host = hostOf(url)
  if (Number.isFinite(seconds))
    host.pausedUntil = Math.max(host.pausedUntil, Date.now() + 1000 * Math.min(seconds, LONGEST_PAUSE_SECONDS))
}

/** Throws if the host's pause has more than `patience` seconds to go. */
function checkPause(url: URL, patience = 0): void {
  const seconds = (hostOf(url).pausedUntil - Date.now()) / 1000
  if (seconds > patience)
    throw new PassingError(`${url.host} asked not to be visited for another ${Math.ceil(seconds)} s.`, seconds)
}

/** Sends a request once the host has a connection free. During a pause it fails at once, since a reader may be waiting. */
export function withConnection<T>(url: URL, send: () => Promise<T>): Promise<T> {
  return hostOf(url).connections(() => {
    checkPause(url)
    return send()
  })
}

/**
 * Visits a host once its pause is over. With a `delay`, visits go one at a time and that many seconds apart. These count
 * from the end of a visit, since it may wait for a tab or a worker before it reaches the host.
 */
export function inTurn<T>(url: URL, delay: number, visit: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  const host = hostOf(url)
  const wait = (): number => Math.max(host.left + 1000 * delay, host.pausedUntil) - Date.now()
  const take = async (): Promise<T> => {
    signal?.throwIfAborted()
    // A pause may be asked for meanwhile.
    while (wait() > 0) {
      checkPause(url, LONGEST_WAIT_SECONDS)
      await sleep(Math.min(wait(), 1000 * LONGEST_WAIT_SECONDS), undefined, { signal })
    }
    try {
      return await visit()
    } catch (error) {
      if (error instanceof PassingError) pauseHost(url, error.retryAfter)
      throw error
    } finally {
      host.left = Date.now()
    }
  }
  return delay > 0 ? host.turns(take) : take()
}
