import { chmod, mkdir } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import pLimit from 'p-limit'
import { z } from 'zod'
import { CopyFiles } from '../disk/copy-files.ts'
import { writeDurably } from '../disk/durable.ts'
import { readVersioned } from '../disk/versioned.ts'
import { userFolder } from '../paths.ts'
import { afterResponse, type Cookie, cookieHeader, cookieSchema, siteOfHost } from './cookies.ts'
import type { Reach } from './reach.ts'

const VERSION = 1

/** The two things that a person can stay logged in for: Browse with import, and their own personal web. */
export const LOGIN_USES = ['browse', 'web'] as const
export type LoginUse = (typeof LOGIN_USES)[number]

const loginSchema = z.object({ site: z.string(), since: z.string(), cookies: z.array(cookieSchema) })
const fileSchema = z.object({ version: z.literal(VERSION), logins: z.array(loginSchema) })

export type Login = z.infer<typeof loginSchema>

export const siteOfAddress = (url: string): string => siteOfHost(URL.parse(url)?.hostname ?? '')

export function cookiesOfSite(cookies: Cookie[], site: string): Cookie[] {
  return cookies.filter(({ domain }) => siteOfHost(domain) === site)
}

/** The log-ins of one use: those kept in the user's data folder, and those lent to this run, which are never written. */
export class Logins {
  private readonly given = new Map<string, Login>()
  private readonly inTurn = pLimit(1)

  /** Without a use, there are only lent ones. */
  constructor(private readonly use?: LoginUse) {}

  async kept(): Promise<Login[]> {
    return (await this.inTurn(() => this.read())).filter(({ site }) => !this.given.has(site))
  }

  async all(): Promise<Login[]> {
    return [...(await this.kept()), ...this.lent()]
  }

  lent(): Login[] {
    return [...this.given.values()]
  }

  lend(cookies: Cookie[]): void {
    const since = new Date().toISOString()
    for (const cookie of cookies) {
      const site = siteOfHost(cookie.domain)
      if (!this.given.has(site)) this.given.set(site, { site, since, cookies: [] })
      this.given.get(site)?.cookies.push(cookie)
    }
  }

  keep(site: string, cookies: Cookie[]): Promise<void> {
    const login = { site, since: new Date().toISOString(), cookies: cookiesOfSite(cookies, site) }
    return this.change(async (logins) => [...logins.filter((other) => other.site !== site), login])
  }

  async forget(site: string): Promise<void> {
    await this.change(async (logins) => logins.filter((other) => other.site !== site))
    if (this.use === 'web') await new CopyFiles().erase()
  }

  /** Follows a site that changes its cookies. A log-in that was forgotten meanwhile stays so. */
  renew(site: string, edit: (cookies: Cookie[]) => Cookie[] | Promise<Cookie[]>): Promise<void> {
    return this.change(async (logins) => {
      const login = this.given.get(site) ?? logins.find((known) => known.site === site)
      if (login) login.cookies = cookiesOfSite(await edit(login.cookies), site)
      return logins
    })
  }

  /** The `Cookie` header of a request. */
  async cookiesToSend(url: string): Promise<string | undefined> {
    const site = siteOfAddress(url)
    const login = (await this.all()).find((known) => known.site === site)
    return login && cookieHeader(login.cookies, url)
  }

  async takeCookies(url: string, setCookie: string[] | undefined): Promise<void> {
    if (setCookie) await this.renew(siteOfAddress(url), (cookies) => afterResponse(cookies, url, setCookie))
  }

  private get file(): string {
    return join(userFolder(), 'logins', `${this.use}.json`)
  }

  private async read(): Promise<Login[]> {
    return (this.use && (await readVersioned(this.file, VERSION, fileSchema))?.logins) ?? []
  }

  private change(edit: (logins: Login[]) => Promise<Login[]>): Promise<void> {
    return this.inTurn(async () => {
      const before = await this.read()
      const logins = await edit(structuredClone(before))
      if (isDeepStrictEqual(JSON.parse(JSON.stringify(logins)), before)) return
      await mkdir(dirname(this.file), { recursive: true, mode: 0o700 })
      await chmod(dirname(this.file), 0o700)
      await writeDurably(this.file, `${JSON.stringify({ version: VERSION, logins })}\n`)
      await chmod(this.file, 0o600)
    })
  }
}

export const userLogins: Record<LoginUse, Logins> = { browse: new Logins('browse'), web: new Logins('web') }

/** The user's choices, without their cookies. */
export async function keptLogins(): Promise<{ site: string; use: LoginUse; since: string }[]> {
  const lists = LOGIN_USES.map(async (use) =>
    (await userLogins[use].kept()).map(({ site, since }) => ({ site, use, since })),
  )
  return (await Promise.all(lists)).flat()
}

/** No host has a space, so no place that someone types or publishes can be taken for a log-in. */
const LOGIN_PLACE = 'login '

/**
 * Log-ins as part of a reach. Every cache is keyed by the reach, so what was fetched with one is served to no other
 * web, nor to the owner's once the log-in is forgotten or made anew.
 */
export function loginPlaces(logins: Login[]): Reach {
  return logins.map(({ site, since }) => `${LOGIN_PLACE}${site} ${since}`)
}

function isLoginFor(url: string): (place: string) => boolean {
  const start = `${LOGIN_PLACE}${siteOfAddress(url)} `
  return (place) => place.startsWith(start)
}

export function isLoggedIn(reach: Reach, url: string): boolean {
  return reach.some(isLoginFor(url))
}

/** The reach of what a page asks for: it must not act or read in the owner's name on another site. */
export function reachFromPage(reach: Reach, url: string): Reach {
  const isOwn = isLoginFor(url)
  return reach.filter((place) => !place.startsWith(LOGIN_PLACE) || isOwn(place))
}

/** The log-ins that a request within this reach may use. */
export function loginsWithin(reach: Reach, url: string): Logins | undefined {
  return isLoggedIn(reach, url) ? userLogins.web : undefined
}
