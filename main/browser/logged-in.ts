import type { Protocol } from 'devtools-protocol'
import { type Cookie, isCurrent, siteOfHost } from '../fetch/cookies.ts'
import { cookiesOfSite, type Logins } from '../fetch/logins.ts'
import type { Browser, Tab, TabKind } from './tab.ts'

const SAVE_SECONDS = 3

/** Those of the tab's whole session. What a site has only inside another site's pages is no log-in. */
export async function cookiesIn(tab: Tab): Promise<Cookie[]> {
  // `Storage.getCookies` reads the default session, whichever the tab is in.
  const { cookies } = await tab.send('Network.getAllCookies', undefined, SAVE_SECONDS)
  return cookies
    .filter(({ partitionKey }) => !partitionKey)
    .map(({ name, value, domain, path, secure, httpOnly, sameSite, session, expires }) => ({
      ...{ name, value, domain, path, secure, httpOnly, sameSite },
      expires: session ? undefined : expires,
    }))
}

export async function dropCookies(tab: Tab, site: string): Promise<void> {
  for (const { name, domain, path } of cookiesOfSite(await cookiesIn(tab), site)) {
    await tab.send('Network.deleteCookies', { name, domain, path })
  }
}

function settable({ sameSite, ...cookie }: Cookie): Protocol.Network.CookieParam {
  // Firefox exports `None` for cookies that say nothing, and Chromium refuses it unless they are secure.
  return { ...cookie, sameSite: sameSite === 'None' && !cookie.secure ? undefined : sameSite }
}

/** Logs a tab's session in to the sites of which it knows nothing yet. Its own cookies for the others are newer. */
export async function restoreLogins(tab: Tab, logins: Logins): Promise<void> {
  const all = await logins.all()
  if (!all.length) return
  const known = new Set((await cookiesIn(tab)).map(({ domain }) => siteOfHost(domain)))
  const cookies = all.flatMap(({ site, cookies }) => (known.has(site) ? [] : cookies.filter(isCurrent).map(settable)))
  // One cookie that the browser refuses fails the whole list.
  await tab
    .send('Network.setCookies', { cookies })
    .catch(() => Promise.allSettled(cookies.map((cookie) => tab.send('Network.setCookie', cookie))))
}

/** Keeps what the sites have since made of their cookies, a log-out too. A tab that has died leaves them as they were. */
export async function saveLogins(tab: Tab, logins: Logins, opened?: string): Promise<void> {
  // A log-in that is younger than the tab was never given to it.
  const kept = (await logins.kept()).filter(({ since }) => !opened || since <= opened)
  const cookies = kept.length ? await cookiesIn(tab).catch(() => undefined) : undefined
  if (cookies) for (const { site } of kept) await logins.renew(site, () => cookies)
}

/** The browser with its live tabs logged in. `personal` ones have these cookies and no others, one tab at a time. */
export function loggedIn(browser: Browser, logins: Logins, session: Exclude<TabKind, 'saved'> = 'live'): Browser {
  return {
    ...browser,
    logins,
    async openTab(kind) {
      if (kind !== 'live') return browser.openTab(kind)
      const tab = await browser.openTab(session)
      const opened = new Date().toISOString()
      const close = tab.close.bind(tab)
      try {
        if (session === 'personal') await tab.send('Network.clearBrowserCookies')
        await restoreLogins(tab, logins)
      } catch (error) {
        await close()
        throw error
      }
      tab.close = () => saveLogins(tab, logins, opened).finally(close)
      return tab
    },
  }
}
