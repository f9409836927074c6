import { getDomain } from 'tldts'
import { CookieJar, Cookie as JarCookie } from 'tough-cookie'
import { z } from 'zod'

/** As the DevTools protocol spells it. */
export const cookieSchema = z.object({
  name: z.string(),
  value: z.string(),
  /** With a leading dot if it also goes to the hosts under it. */
  domain: z.string(),
  path: z.string(),
  secure: z.boolean(),
  httpOnly: z.boolean(),
  sameSite: z.enum(['Strict', 'Lax', 'None']).optional(),
  /** Seconds since 1970. A session cookie has none. */
  expires: z.number().optional(),
})

export type Cookie = z.infer<typeof cookieSchema>

const withoutDot = (domain: string): string => domain.replace(/^\./, '')

/** What one logs in to: the registrable domain of a host or of a cookie's domain. */
export function siteOfHost(host: string): string {
  return getDomain(withoutDot(host), { allowPrivateDomains: true }) ?? withoutDot(host)
}

export function isCurrent({ expires }: Cookie): boolean {
  return expires === undefined || expires * 1000 > Date.now()
}

export function sameSiteNamed(name: unknown): Cookie['sameSite'] {
  if (name === 'no_restriction') return 'None'
  return (['Strict', 'Lax', 'None'] as const).find((known) => known.toLowerCase() === String(name).toLowerCase())
}

async function jarOf(cookies: Cookie[]): Promise<CookieJar> {
  const jar = new CookieJar(undefined, { looseMode: true })
  for (const { name, domain, expires, sameSite, ...rest } of cookies) {
    await jar.store.putCookie(
      new JarCookie({
        ...rest,
        key: name,
        domain: withoutDot(domain),
        hostOnly: !domain.startsWith('.'),
        sameSite: sameSite?.toLowerCase(),
        expires: expires === undefined ? 'Infinity' : new Date(Math.min(expires * 1000, 8e15)),
      }),
    )
  }
  return jar
}

/** The `Cookie` header for an address, if any of them may go there. */
export async function cookieHeader(cookies: Cookie[], url: string): Promise<string | undefined> {
  const header = await (await jarOf(cookies)).getCookieString(url)
  // Node writes a header's characters as single bytes, and browsers send UTF-8.
  return Buffer.from(header).toString('latin1') || undefined
}

/** The cookies once a response from `url` has set its own. */
export async function afterResponse(cookies: Cookie[], url: string, setCookie: string[]): Promise<Cookie[]> {
  const jar = await jarOf(cookies)
  for (const line of setCookie) await jar.setCookie(Buffer.from(line, 'latin1').toString(), url, { ignoreError: true })
  const all = (await jar.store.getAllCookies()).map((cookie): Cookie => {
    const expires = (cookie.expiryTime() ?? Infinity) / 1000
    return {
      name: cookie.key,
      value: cookie.value,
      domain: `${cookie.hostOnly ? '' : '.'}${cookie.domain}`,
      path: cookie.path ?? '/',
      secure: cookie.secure,
      httpOnly: cookie.httpOnly,
      sameSite: sameSiteNamed(cookie.sameSite),
      expires: expires === Infinity ? undefined : expires,
    }
  })
  return all.filter(isCurrent)
}
