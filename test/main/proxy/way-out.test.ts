import { expect, onTestFinished, test } from 'vitest'
import { parsePage } from '../../../engine/page/parse.ts'
import { createTemplate } from '../../../engine/webs/mark.ts'
import { serveRoutes } from '../../support/browser.ts'
import { startNewsProxy } from '../../support/proxy.ts'
import { read } from '../../support/reader.ts'

const FRONT = `<title>Almanac</title><ul><li><a href="/tides">A year of tides at the bar</a>
  <li><a href="/table.pdf">The table of high waters</a><li><a href="/download">The chart of the channel</a>
  <li><a href="/lost">A story that cannot be had</a></ul>`
const STORY = `<title>Tides</title><div class="story"><h1>Tides</h1>
  <p>${'The tide came over the bar and filled the creek. '.repeat(6)}<a href="/survey.pdf">The survey</a></p>
  <iframe src="/film" title="Film"></iframe></div><div><a href="/tides?page=2">Next</a> <a href="/rules.pdf">Rules</a></div>`

async function startAlmanac() {
  const site = await serveRoutes({ '/': FRONT, '/tides': STORY, '/download': ['application/pdf', '%PDF-1.4'] })
  onTestFinished(site.close)
  const proxy = await startNewsProxy()
  const page = parsePage(FRONT, `${site.url}/`)
  const { hpt } = createTemplate(
    page,
    page.nodes.flatMap(({ tag }, id) => (tag === 'a' ? [id] : [])),
  )
  await proxy.changeWeb((web) => Object.assign(web, { entryPoints: [{ title: 'Almanac', templates: [hpt] }] }))
  return { site, ...proxy }
}

test('only a page whose address holds no secret leads to a site', async () => {
  const { site, home, server } = await startAlmanac()
  const secret = new URL(home).pathname.replaceAll('/', '')
  const [pages, reached] = [new Set([`${home}palm-vii/`]), new Set<string>()]
  for (const address of pages) {
    const { url, html, links, headers } = await read(address)
    if (url.includes(secret)) expect(html).not.toMatch(/(href|src|action)="(https?:)?\/\//)
    for (const link of links) {
      if (link.url.startsWith(server.url)) pages.add(link.url.replace(/\/(?!palm-vii)[a-z-]+\/$/, '/palm-vii/'))
      else {
        expect(url + html).not.toContain(secret)
        // A redirect would keep the page before it as the referrer.
        expect([url, headers.get('refresh')]).toEqual([address, `0; url=${link.url}`])
        reached.add(link.url.replace(site.url, ''))
      }
    }
  }
  expect([...reached].sort()).toEqual([
    '/download',
    '/lost',
    '/rules.pdf',
    '/survey.pdf',
    '/table.pdf',
    '/tides',
    '/tides?page=2',
  ])
})

test('the way out leads only where the proxy has linked to', async () => {
  const { site, home } = await startAlmanac()
  const { links } = await read(`${home}palm-vii/1`)
  const { url } = links.find(({ text }) => text === 'The table of high waters')
  expect((await read(url)).links).toMatchObject([{ url: `${site.url}/table.pdf` }])
  for (const forged of [url.replace('table.pdf', 'other'), url.replace(/&s=.*/, ''), url.replace(/\?.*/, '')]) {
    const { status, headers, links } = await read(forged)
    expect([status, headers.get('refresh'), links]).toEqual([404, null, []])
  }
})
