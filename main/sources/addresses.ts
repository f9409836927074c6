import { withoutCredentials } from '../../engine/page/credentials.ts'

/** The origin of saved files that have none. It is plain http, so that no resource counts as mixed content. */
export const MADE_UP_ORIGIN = 'http://saved.invalid'

/** An http(s) address in its normal form; undefined for anything else. */
export function webAddress(text: string | undefined): string | undefined {
  const url = URL.parse(text ?? '')
  return url?.protocol === 'http:' || url?.protocol === 'https:' ? url.href : undefined
}

/** An address as people type it, with or without its scheme. */
export function typedAddress(text: string): string | undefined {
  if (/^https?:\/\//i.test(text)) return webAddress(text)
  if (/^(localhost|\d{1,3}(\.\d{1,3}){3}|\[[\da-f:]+\])(:\d+)?([/?#]|$)/i.test(text))
    return webAddress(`http://${text}`)
  const host = /^([\p{L}\p{N}.-]+)(:\d+)?([/?#]|$)/u.exec(text)?.[1]
  return host && /^[^.].*\.\p{L}{2,}$/u.test(host) ? webAddress(`https://${text}`) : undefined
}

/** What a resource is filed under: its normal form without the fragment. */
export function resourceKey(reference: string, base?: string): string {
  const href = URL.parse(reference, base)?.href ?? reference
  const fragment = href.indexOf('#')
  return fragment < 0 ? href : href.slice(0, fragment)
}

/** An argument as it is printed: an address loses its credentials, and a path stays as it is. */
export function shownSource(source: string): string {
  return /^https?:\/\//i.test(source) ? withoutCredentials(source) : source
}
