import { join } from 'node:path'
import { expect, it, onTestFinished } from 'vitest'
import { parsePage } from '../../../engine/page/parse.ts'
import { isAction } from '../../../main/discover/links.ts'
import { importInto } from '../../../main/import/import.ts'
import { ImportRun } from '../../../main/import/import-run.ts'
import { serveRoutes, useBrowser } from '../../support/browser.ts'
import { openAs, scratchFolder, storySnapshot } from '../../support/workspaces.ts'

const { capturer } = useBrowser()

const links = (...paths) => paths.map((path) => `<a href="${path}">More</a>`).join('')
const range = (length) => Array.from({ length }, (_, n) => n)

async function serve(routes) {
  const site = await serveRoutes(routes)
  onTestFinished(site.close)
  return site
}

/** A site whose pages are parsed in place of a browser's visit. */
async function start(htmlAt) {
  const { url } = await serve({ '/robots.txt': ['text/plain', 'User-agent: *\nDisallow: /closed'] })
  const workspace = await openAs(join(scratchFolder(), 'workspace'), 'labeller-a')
  const asked = []
  const follow = (pages, stopAfter = Infinity) => {
    const stop = new AbortController()
    const snapshot = async ({ address }) => {
      const path = address.slice(url.length)
      if (asked.push(path) > stopAfter) stop.abort()
      return { ...storySnapshot(path), page: parsePage(`<h1>${path}</h1>${htmlAt(path)}`, address) }
    }
    const run = new ImportRun(workspace, { snapshot }, { signal: stop.signal, report() {} })
    return importInto(run, { sources: [`${url}/`], follow: pages })
  }
  return { asked, follow, kept: () => workspace.pages().map((page) => page.url.slice(url.length)) }
}

const shop = (path) =>
  ({
    '/': links(...range(40).map((n) => `/news/story-${n}`), '/about', '/shop/1'),
    '/about': '<form><input></form>',
    '/shop/1': '<table><tr><td>Tea</table>',
  })[path] ?? '<article><p>News</article>'

it('prefers addresses of other shapes', async () => {
  const { follow, kept } = await start(shop)
  await follow(4)
  expect(kept().sort()).toEqual(['/', '/about', '/news/story-0', '/shop/1'])
})

it('prefers other markup where addresses tell nothing', async () => {
  const { follow, kept } = await start((path) => {
    const n = Number(path.slice(3))
    return n === 3 ? '<form><input></form>' : `<p>${links(`/p/${n + 1}`)}`
  })
  await follow(2)
  expect(kept().sort()).toEqual(['/', '/p/3'])
})

it('keeps to the site and its rules, does nothing, and ends on a calendar', async () => {
  const { follow, asked } = await start(
    (path) =>
      `${links('/logout', '/closed', '/a.pdf', 'http://other.invalid/', `/events?year=${Number(path.split('=')[1] ?? 2000) + 1}`)}<a href=/bye>Sign out</a>`,
  )
  expect((await follow(500)).counts.failed).toBe(0)
  expect(asked).toEqual(['/', ...range(12).map((n) => `/events?year=${2001 + n}`)])
})

it('resumes without visiting a page that it has', async () => {
  const { follow, asked, kept } = await start(shop)
  expect((await follow(6, 3)).cancelled).toBe(true)
  const before = kept()
  asked.length = 0
  expect(await follow(6)).toMatchObject({ resumed: 3, added: 3 })
  expect(asked.filter((path) => before.includes(path))).toEqual([])
})

it('tells actions from pages about them', () => {
  const acts = (path) => isAction(new URL(path, 'http://a.test'))
  const actions = ['/users/sign_out', '/ucp.php?mode=logout', '/?add-to-cart=7', '/post/7/delete', '/w?action=edit']
  expect(actions.filter(acts)).toEqual(actions)
  expect(['/how-to-delete-a-file', '/news/vote-count', '/w?action=view'].filter(acts)).toEqual([])
})

it('imports the pages of a feed whose address does not give it away', async () => {
  const feed = '<rss version="2.0"><channel><item><link>/a</link></item></channel></rss>'
  const site = await serve({ '/latest': ['application/rss+xml', feed], '/a': '<p>A story' })
  const workspace = await openAs(join(scratchFolder(), 'workspace'), 'labeller-a')
  const run = new ImportRun(workspace, capturer, { signal: new AbortController().signal, report() {} })
  expect(await importInto(run, { sources: [`${site.url}/latest`] })).toMatchObject({ added: 1, problems: [] })
})

it('lets no redirect or picture take a found page beyond its reach', async () => {
  const inner = await serve({ '/': '<p>Private' })
  const site = await serve({
    '/away': (_, response) => response.writeHead(302, { location: inner.url }).end(),
    '/page': `<p>Text<img src="${inner.url}/">`,
  })
  const reach = [`127.0.0.1:${site.port}`]
  await expect(capturer.page({ address: `${site.url}/away`, reach })).rejects.toThrow('private address')
  await capturer.snapshot({ address: `${site.url}/page`, reach })
  expect(inner.seen.paths).toEqual([])
})
