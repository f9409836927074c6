import { lookup } from 'node:dns/promises'
import { isIP } from 'node:net'
import { bareHost, isLoopback, loopbackOnly } from './loopback.ts'
import { isPublicAddress, placeOf, placesOfEntry, type Reach } from './reach.ts'

/** A name that cannot be looked up here is not private: the visit fails, or the network's proxy judges it. */
export async function isPrivateHost(url: URL): Promise<boolean> {
  const host = bareHost(url)
  if (isLoopback(url) || host.endsWith('.localhost')) return true
  if (isIP(host)) return !isPublicAddress(host)
  const addresses = loopbackOnly() ? [] : await lookup(host, { all: true }).catch(() => [])
  return addresses.some(({ address }) => !isPublicAddress(address))
}

/**
 * The private places to which a document at this address may lead; undefined if to any. It never gains on the `reach`
 * by which it was found. A public name for a private host keeps only itself, since its owner could point it anywhere.
 */
export async function reachFrom(address: string, reach?: Reach): Promise<Reach | undefined> {
  if (reach) return reach
  const url = new URL(address)
  if (!(await isPrivateHost(url))) return []
  return placesOfEntry(address).length ? undefined : [placeOf(url)]
}
