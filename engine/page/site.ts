import { getDomain, getHostname } from 'tldts'

/** The registrable domain of a web address; empty for any other. */
export function siteOf(url: string): string {
  if (!/^https?:/i.test(url)) return ''
  return getDomain(url, { allowPrivateDomains: true }) ?? getHostname(url) ?? ''
}
