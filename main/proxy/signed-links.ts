import { createHmac } from 'node:crypto'
import { filledIn } from '../../engine/handheld/search-forms.ts'
import type { Address } from '../../engine/webs/hpt.ts'
import type { EntryPoint } from '../../engine/webs/web.ts'
import { isSameSecret } from '../secrets.ts'
import type { Target } from './listings.ts'

export function idOf(entry: EntryPoint): string {
  return `${entry.templates[0].id}`
}

export function signatureOf(key: string, signed: unknown[]): string {
  return createHmac('sha256', key).update(JSON.stringify(signed)).digest('base64url').slice(0, 14)
}

/** Links that carry their own proof of having been handed out, so that they need no table and outlive a restart. */
export class SignedLinks {
  constructor(private readonly key: string) {}

  hrefOf(entry: EntryPoint, { url: address, from, kind }: Target): string {
    const url = new URL(address)
    url.hash = ''
    const path = url.pathname + url.search
    const short = URL.parse(path, entry.templates[0].url)?.href === url.href ? path : url.href
    const signature = this.signature(entry, { url: url.href, from, kind })
    return `${idOf(entry)}?u=${encodeURIComponent(short).replaceAll('%2F', '/')}&f=${from}${kind ? `&k=${kind}` : ''}&s=${signature}`
  }

  /** Undefined unless `hrefOf` made this query. A form that is sent gives the address of its results. */
  targetOf(entry: EntryPoint, query: URLSearchParams): Target | undefined {
    const url = URL.parse(query.get('u') ?? '', entry.templates[0].url)?.href ?? ''
    const target = { url, from: query.get('f') as Address, kind: (query.get('k') || undefined) as Target['kind'] }
    if (!isSameSecret(query.get('s') ?? '', this.signature(entry, target))) return undefined
    return target.kind === 'form' ? { ...target, url: filledIn(url, query), kind: 'results' } : target
  }

  private signature(entry: EntryPoint, { url, from, kind }: Target): string {
    return signatureOf(this.key, [entry.templates[0].url, from, url, ...(kind ? [kind] : [])])
  }
}
