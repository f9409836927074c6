import { UserError } from '../../../engine/errors.ts'
import { cookiesIn, dropCookies } from '../../browser/logged-in.ts'
import type { Tab } from '../../browser/tab.ts'
import { cookiesOfSite, keptLogins, LOGIN_USES, type LoginUse, siteOfAddress, userLogins } from '../../fetch/logins.ts'
import type { App } from '../app.ts'
import { liveView } from '../live-view.ts'

/** No cookie goes to the window. */
export interface LoginChoices {
  /** The site that Browse shows, if any. */
  current: string
  kept: { site: string; use: LoginUse }[]
}

export function createService(app: App) {
  const view = liveView(app)

  /** A hidden tab in Browse's session, which answers whatever the page on show is doing. */
  async function inSession<T>(work: (tab: Tab) => Promise<T>): Promise<T> {
    const tab = await app.host.browser.openTab('live')
    return work(tab).finally(() => tab.close())
  }

  return {
    async list(): Promise<LoginChoices> {
      return { current: siteOfAddress(view.state.url), kept: await keptLogins() }
    },
    async keep(site: string, use: LoginUse): Promise<void> {
      const cookies = cookiesOfSite(await inSession(cookiesIn), site)
      if (!cookies.length) throw new UserError(`Browse has no cookie of ${site}. Log in there first.`)
      await userLogins[use].keep(site, cookies)
    },
    /** Browse stays logged in until Pagewalk closes. */
    stopKeeping: (site: string, use: LoginUse): Promise<void> => userLogins[use].forget(site),
    async forget(site: string): Promise<void> {
      for (const use of LOGIN_USES) await userLogins[use].forget(site)
      await inSession((tab) => dropCookies(tab, site))
    },
  }
}
