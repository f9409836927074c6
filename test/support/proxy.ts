import { onTestFinished } from 'vitest'
import { UserError } from '../../engine/errors.ts'
import { ancestorsOf } from '../../engine/page/tree.ts'
import { segmentPage } from '../../engine/segment/segment.ts'
import { Library } from '../../main/proxy/library.ts'
import { startProxy } from '../../main/proxy/server.ts'
import { Sites } from '../../main/proxy/sites.ts'
import { userWeb } from '../../main/webs/store.ts'
import { serveNewsSite } from './news-site/server.ts'
import { newsWeb } from './news-site/web.ts'
import { read } from './reader.ts'
import { scratchFolder } from './workspaces.ts'

/** Leaves the proxy to read pages by their HTML alone, which is quick. */
export const NO_BROWSER = { checkAddress() {}, openTab: () => Promise.reject(new UserError('No browser.')), close() {} }

/** Stands in for the model, so that these tests do not depend on it. */
export async function categorise(page) {
  const segmented = segmentPage(page)
  const isStory = (id) => /^(story|piece)$/.test(page.nodes[id].attrs.class ?? '')
  const roles = segmented.blocks.map(({ leaves }) =>
    ancestorsOf(page, leaves[0]).some(isStory) ? 'content' : 'navigation',
  )
  return {
    segmented,
    roles,
    shares: roles.map((role) => ({ content: 0, [role]: 1 })),
    labelled: new Set(),
  }
}

/** So that a slow machine is not taken for a slow site. */
export const PATIENT = { site: 60_000, page: 60_000, firstPage: 60_000, picture: 60_000 }

/** The news site, the owner's web of it and a proxy, all for the length of one test. */
export async function startNewsProxy({ browser = NO_BROWSER, freshSeconds = 0, allow = false } = {}) {
  const folder = scratchFolder()
  const news = await serveNewsSite()
  const library = new Library({ browser, categorise, freshSeconds, patience: PATIENT })
  const sites = new Sites(library, allow ? [new URL(news.url).host] : [])
  const server = await startProxy(sites, { port: 0 })
  onTestFinished(() => Promise.all([server.close(), news.close()]))
  async function changeWeb(edit) {
    await userWeb().change('edited', ({ web }) => edit(web))
    sites.lookAgain()
  }
  await changeWeb((web) => Object.assign(web, newsWeb(news.url)))
  const home = `${server.url}${(await sites.settings()).secret}/`
  const headlines = async () => (await read(home)).tap('The Estuary Courier')
  return { folder, news, sites, server, home, headlines, changeWeb }
}
