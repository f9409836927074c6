import { expect, test } from 'vitest'
import { parsePage } from '../../../engine/page/parse.ts'
import { destinationsOf, elementsOf } from '../../../engine/webs/hpt.ts'
import { createTemplate } from '../../../engine/webs/mark.ts'
import { addPerson, removePerson, renewOwnSecret } from '../../../main/proxy/people.ts'
import { publishWeb } from '../../../main/proxy/publishing.ts'
import { newsPage } from '../../support/news-site/pages.ts'
import { topStories } from '../../support/news-site/stories.ts'
import { newsWeb } from '../../support/news-site/web.ts'
import { startNewsProxy } from '../../support/proxy.ts'
import { read } from '../../support/reader.ts'

const textsOf = ({ links }) => links.map(({ text }) => text)
const headlinesOf = (day) => topStories(day).map(({ headline }) => headline)

test("today's reading comes first, then an entry point's destinations in tree order, then pure content", async () => {
  const { news, home, headlines } = await startNewsProxy()
  news.edition.day = 2
  expect(textsOf(await read(home))).toEqual(expect.arrayContaining([...headlinesOf(2), 'Screen size']))

  const list = await headlines()
  expect(list.url).toContain('/palm-vii/')
  expect(textsOf(list).slice(0, 6)).toEqual([...headlinesOf(2), 'Transport: Latest', headlinesOf(2)[1]])
  expect(list.html).not.toMatch(/Most read|Sponsored|About us/)
  expect(textsOf(await list.tap('Transport: Latest'))).toContain(headlinesOf(1)[0])

  const story = await list.tap(headlinesOf(1)[0])
  expect(story.html).toContain('while the slipway is widened in the autumn')
  expect(story.html).not.toContain('Most read')
  expect(textsOf(story)).toEqual(['Rest of page', 'Original', 'Headlines', 'Today'])
  expect((await story.tap('Rest of page')).html).toContain('Most read')
})

test('static links are ranked by interest, and one without a template leads to content', async () => {
  const { headlines, changeWeb } = await startNewsProxy()
  await changeWeb(({ entryPoints: [{ templates }] }) => {
    for (const [text, frequency] of [
      ['Town', 0.1],
      ['Sport', 0.6],
    ]) {
      const link = elementsOf(templates[0].root).find((element) => element.text === text)
      Object.assign(link, { isDestination: true, frequency, recency: 1, timeSpent: 5 })
    }
  })
  const list = await headlines()
  expect(textsOf(list).filter((text) => /^(Town|Sport)$/.test(text))).toEqual(['Sport', 'Town'])
  expect((await list.tap('Sport')).html).toContain('Gig crew wins')
})

test('a page that only leads on is skipped', async () => {
  const { headlines, changeWeb } = await startNewsProxy()
  await changeWeb(({ entryPoints: [{ templates }] }) => {
    const [front, transport] = templates
    const between = { ...structuredClone(front), id: 3 }
    for (const list of destinationsOf(between).filter(({ kind }) => kind === 'dynamic')) list.isDestination = false
    destinationsOf(front).find(({ kind }) => kind === 'static').isDestination = false
    const town = elementsOf(front.root).find(({ text }) => text === 'Town')
    Object.assign(town, { isDestination: true, nextElement: `3.${between.root.id}` })
    templates.splice(1, 1, between, transport)
  })
  const texts = textsOf(await headlines())
  expect(texts).toContain('Transport: Latest')
  expect(texts).not.toContain('Town')
})

test('"Full story" comes with the text of its parent', async () => {
  const { news, headlines, changeWeb } = await startNewsProxy()
  const page = parsePage(newsPage(news.edition, '/'), news.url)
  const brief = page.nodes.findIndex(({ attrs }) => /^\/sport\/\d/.test(attrs.href ?? ''))
  await changeWeb(({ entryPoints: [entry] }) =>
    Object.assign(entry, { templates: [createTemplate(page, [brief]).hpt] }),
  )
  news.edition.day = 2
  expect((await headlines()).html).toMatch(/<li>Late header sends Rovers into the cup final\. <a [^>]+>Full story/)
})

test('a region that has gone is said to be missing', async () => {
  const { news, headlines } = await startNewsProxy()
  news.edition.withoutTopStories = true
  expect((await headlines()).html).toMatch(/Top stories<\/h2><p><i>Not on the page today/)
})

test('simultaneous readers share one fetch, and a fresh page needs none', async () => {
  const { news, headlines } = await startNewsProxy({ freshSeconds: 60 })
  await Promise.all(Array.from({ length: 12 }, headlines))
  await headlines()
  expect(news.requests.map(({ path }) => path)).toEqual(['/', '/transport/'])
})

test('validators are honoured towards the site and towards the reader', async () => {
  const { news, headlines } = await startNewsProxy()
  const { url, headers } = await headlines()
  news.requests.length = 0
  const again = () => read(url, { 'if-none-match': headers.get('etag') })
  expect((await again()).status).toBe(304)
  expect(news.requests.map(({ status }) => status)).toEqual([304, 304])
  news.edition.day = 3
  expect(textsOf(await again())).toContain(headlinesOf(3)[0])
})

test('while a site is down its last good copy is served, dated, unless the site was forgotten', async () => {
  const { news, headlines, changeWeb } = await startNewsProxy()
  await (await headlines()).tap(headlinesOf(1)[1])
  news.down = true
  const list = await headlines()
  const dated = /not answering\. This copy is from \d{4}-\d\d-\d\d \d\d:\d\d UTC/
  expect(list.html).toMatch(dated)
  expect((await list.tap(headlinesOf(1)[1])).html).toMatch(new RegExp(`${dated.source}.*hessian bags`))
  expect(await list.tap(headlinesOf(1)[2])).toMatchObject({
    status: 502,
    html: expect.stringContaining('could not be reached'),
  })

  news.down = false
  expect((await headlines()).html).not.toMatch(dated)
  news.down = true
  await changeWeb(({ entryPoints: [{ templates }] }) => templates.pop())
  expect(textsOf(await headlines())).not.toContain(headlinesOf(1)[0])
})

test("each person's web is behind a secret of its own, and a damaged one leaves the last in place", async () => {
  const { news, server, sites, home } = await startNewsProxy({ allow: true })
  const [first, second] = [await addPerson('reader-a'), await addPerson('reader-b')]
  sites.lookAgain()
  const publishing = `${server.url}publish/${first.token}`
  const address = await publishWeb({ ...newsWeb(news.url), name: 'Published' }, publishing)
  expect(address).toBe(`${server.url}${first.secret}/`)
  expect((await read(`${server.url}${second.secret}/`)).html).toContain('No sites yet')
  await expect(publishWeb(newsWeb(news.url), `${server.url}publish/${first.secret}`)).rejects.toThrow('Nobody there')

  expect((await fetch(publishing, { method: 'PUT', body: 'not a zip' })).status).toBe(400)
  const list = await (await read(address)).tap('The Estuary Courier')
  expect(textsOf(list)).toContain(headlinesOf(1)[0])
  expect((await read(list.links[0].url.replace(first.secret, new URL(home).pathname.slice(1, -1)))).status).toBe(404)

  await removePerson('reader-a')
  await renewOwnSecret()
  sites.lookAgain()
  for (const gone of [address, home, server.url]) expect((await read(gone)).status).toBe(404)
})

test('a part that a page does not have gives way to its first', async () => {
  const list = await (await startNewsProxy()).headlines()
  expect(await read(`${list.url}?p=9`)).toMatchObject({ status: 200, html: list.html })
})
