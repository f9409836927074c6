import { networkInterfaces } from 'node:os'
import ipaddr from 'ipaddr.js'
import { parse } from 'tldts'
import { UserError } from '../../engine/errors.ts'
import { bareHost } from './loopback.ts'

/** The private places that the owner added, each as `host:port`, and their log-ins. Public addresses need no place. */
export type Reach = readonly string[]

/** In place of a reach, where the user fetches for nobody else. */
export const ANYWHERE = Symbol('anywhere')

const GLOBAL_IPV6 = ipaddr.IPv6.parseCIDR('2000::/3')

export function placeOf(url: URL): string {
  return `${url.hostname}:${url.port || (url.protocol === 'https:' ? 443 : 80)}`
}

/** False for loopback, private, link-local, shared, reserved and tunnelled addresses, and for this machine's own. */
export function isPublicAddress(address: string): boolean {
  if (!ipaddr.isValid(address)) return false
  const parsed = ipaddr.process(address)
  if (parsed.range() !== 'unicast' || (parsed instanceof ipaddr.IPv6 && !parsed.match(GLOBAL_IPV6))) return false
  const own = Object.values(networkInterfaces()).flat()
  return !own.some((known) => known && ipaddr.process(known.address).toString() === parsed.toString())
}

/**
 * What the owner adds by making this address an entry point: its place, if it is plainly a private one. A public name
 * adds nothing, since whoever runs its DNS could point it anywhere.
 */
export function placesOfEntry(address: string | undefined): Reach {
  const url = URL.parse(address ?? '')
  if (!url) return []
  const { isIp, isIcann } = parse(url.hostname)
  return (isIp ? !isPublicAddress(bareHost(url)) : !isIcann) ? [placeOf(url)] : []
}

/** The places that an owner means by `host`, `host:port` or an address. */
export function typedPlaces(text: string): Reach {
  const typed = text.trim()
  const urls = (typed.includes('://') ? [typed] : [`http://${typed}`, `https://${typed}`]).map((one) => URL.parse(one))
  const places = urls.flatMap((url) => (url && /^https?:$/.test(url.protocol) ? [placeOf(url)] : []))
  if (places.length === 0)
    throw new UserError(`“${text}” is not a host, such as wiki.example.org or 192.168.1.20:8080.`)
  return [...new Set(places)]
}
