import { decodeHTML } from 'entities'
import { strFromU8, unzipSync } from 'fflate'
import { expect, onTestFinished, test } from 'vitest'
import { parsePage } from '../../../engine/page/parse.ts'
import { createTemplate } from '../../../engine/webs/mark.ts'
import { epubOf } from '../../../main/reading/epub.ts'
import { atomFeed } from '../../../main/reading/feeds.ts'
import { gatherIssue } from '../../../main/reading/issue.ts'
import { serveRoutes } from '../../support/browser.ts'
import { startNewsProxy } from '../../support/proxy.ts'
import { read } from '../../support/reader.ts'

const FRONT = `<title>Almanac</title><div><form action="/find"><label>Look up <input name="s"></label>
  <input type="hidden" name="in" value="news"><input type="hidden" name="csrf" value="HUSH"><button>Go</button></form>
  <form action="/find"><input name="q"><input type="password" name="word"></form></div>
  <ul><li><a href="/tides">A year of tides at the bar</a><li><a href="/table.pdf">The table of high waters</a>
  <li><a href="/download">The chart of the channel</a></ul>`
const prose = (word) => `<p>${`The ${word} tide came over the bar and filled the creek. `.repeat(6)}</p>`
const story = (word, after) =>
  `<title>Tides</title><div class="story"><h1>Tides</h1>${prose(word)}</div><div>${after}</div>`

async function startAlmanac(routes = {}) {
  const site = await serveRoutes({
    '/': FRONT,
    '/find?in=news&s=neap+%26+spring': '<title>Found</title><main><ol><li><a href="/tides">Tides</a></ol></main>',
    '/tides': story('first', '<a href="/tides?page=2">Next</a>'),
    '/tides?page=2': story('second', '<a href="/tides?page=3">3</a>'),
    '/tides?page=3': story('third', '<a rel="next" href="/winds">Next</a>'),
    '/download': ['application/pdf', '%PDF-1.4'],
    ...routes,
  })
  onTestFinished(site.close)
  const proxy = await startNewsProxy()
  const page = parsePage(FRONT, `${site.url}/`)
  const tagged = (name) => page.nodes.flatMap(({ tag }, id) => (tag === name ? [id] : []))
  const templates = ['a', 'label'].map((name, at) => ({ ...createTemplate(page, tagged(name)).hpt, id: at + 1 }))
  await proxy.changeWeb((web) => Object.assign(web, { entryPoints: [{ title: 'Almanac', templates }] }))
  return { site, proxy, list: await read(`${proxy.home}palm-vii/1`) }
}

function send({ html, url }, typed) {
  const hidden = html.matchAll(/type="hidden" name="(.*?)" value="(.*?)"/g)
  const fields = Object.fromEntries(Array.from(hidden, ([, name, value]) => [name, decodeHTML(value)]))
  return read(new URL(`${/<form action="(.*?)"/.exec(html)[1]}?${new URLSearchParams({ ...fields, ...typed })}`, url))
}

test('a followed search form is sent through the proxy, and its results lead to stories', async () => {
  const { list } = await startAlmanac()
  expect(list.html.match(/<form/g)).toHaveLength(1)
  expect(list.html).not.toMatch(/HUSH|password/)
  expect((await list.tap('Search')).html.match(/<form/g)).toHaveLength(1)
  const results = await send(list, { '.s': 'neap & spring', '.in': 'other', '.word': 'secret' })
  expect((await results.tap('Tides')).html).toContain('The first tide')
})

test('a form cannot be sent to another address, or as a link', async () => {
  const { site, list } = await startAlmanac()
  site.seen.paths.length = 0
  for (const change of [{ u: '/tides?s=' }, { k: '' }, { k: 'results' }, { s: '' }]) {
    expect((await send(list, change)).status).toBe(404)
  }
  expect(site.seen.paths).toEqual([])
})

test('a split story is joined and links to its original, and a PDF is left to the device', async () => {
  const { site, list } = await startAlmanac()
  const joined = await list.tap('A year of tides at the bar')
  expect(joined.html).toMatch(/first tide.*second tide.*third tide/)
  expect(joined.html.match(/<h1/g)).toHaveLength(1)
  expect(site.seen.paths).not.toContain('/winds')
  expect(await joined.leave('Original')).toBe(`${site.url}/tides`)
  expect(await list.leave('The table of high waters')).toBe(`${site.url}/table.pdf`)
  expect(await (await list.tap('The chart of the channel')).leave('Original')).toBe(`${site.url}/download`)
})

test('a story of endless pages stops at the tenth, with a link to the next', async () => {
  const page = (number) => [`/tides?page=${number}`, story(`no. ${number}`, `<a href="?page=${number + 1}">Next</a>`)]
  const { site, list } = await startAlmanac(Object.fromEntries(Array.from({ length: 12 }, (_, at) => page(at + 2))))
  const { leave } = await list.tap('A year of tides at the bar')
  expect(await leave('The story goes on at its site')).toBe(`${site.url}/tides?page=11`)
  expect(site.seen.paths).not.toContain('/tides?page=11')
})

test('a book’s marks lead to their notes', async () => {
  const noted = story('first', '<ol><li id="fn1">By the gauge.</ol>').replace(
    '</p>',
    '<sup><a href="#fn1">1</a></sup></p>',
  )
  const { proxy } = await startAlmanac({ '/tides': noted })
  const issue = await gatherIssue((await proxy.sites.own()).options, { last: new Map() })
  expect(strFromU8(unzipSync(epubOf(issue))['book/site1-1.xhtml'])).toMatch(
    /<a href="#n0" id="m0">\[1\]<\/a>.*<a href="#m0" id="n0">\[1\]<\/a> By the gauge/,
  )
})

test('feeds and books have the whole story', async () => {
  const { site, proxy } = await startAlmanac()
  const issue = await gatherIssue((await proxy.sites.own()).options, { last: new Map() })
  const [feed] = atomFeed(issue.sections[0], issue, '', {}).values()
  const chapter = strFromU8(unzipSync(epubOf(issue))['book/site1-1.xhtml'])
  for (const text of [feed, chapter]) {
    expect(text).toMatch(/first tide.*second tide.*third tide/)
    expect(text).toContain(`href="${site.url}/tides"`)
  }
  expect(issue.problems).toEqual([])
})

test('an export that is cancelled does not wait for a story that hangs', async () => {
  const controller = new AbortController()
  const { proxy } = await startAlmanac({ '/download': () => controller.abort() })
  const task = { signal: controller.signal, report() {} }
  await expect(gatherIssue((await proxy.sites.own()).options, { last: new Map(), task })).rejects.toThrow('aborted')
})
