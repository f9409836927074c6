import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { DEVICES } from '../../../engine/handheld/devices.ts'
import { documentParts } from '../../../engine/handheld/reduced-page.ts'
import { resolveAddress } from '../../../engine/webs/web.ts'
import { addPerson } from '../../../main/proxy/people.ts'
import { publishWeb } from '../../../main/proxy/publishing.ts'
import { Sites } from '../../../main/proxy/sites.ts'
import { shortTitle } from '../../../main/proxy/today.ts'
import { todayPage } from '../../../main/proxy/today-page.ts'
import { forgetIn } from '../../../main/webs/forgetting.ts'
import { userWeb } from '../../../main/webs/store.ts'
import { topStories } from '../../support/news-site/stories.ts'
import { newsWeb } from '../../support/news-site/web.ts'
import { startNewsProxy } from '../../support/proxy.ts'
import { read } from '../../support/reader.ts'

const [{ headline: lead }] = topStories(1)

function clock() {
  vi.useFakeTimers({ toFake: ['Date'], shouldAdvanceTime: true })
  onTestFinished(() => vi.useRealTimers())
  return (seconds) => vi.setSystemTime(Date.now() + 1000 * seconds)
}

test('each story shows once, and is new for the session after it was first seen', async () => {
  const pass = clock()
  const { news, home, sites } = await startNewsProxy()
  expect((await read(home)).html).not.toContain('<b>New')
  const before = (await (await sites.own()).today()).headlines.map(({ text }) => text)
  news.edition.day = 2
  pass(7200)
  await read(home)
  expect((await read(home)).html).toMatch(/<b>New<\/b>.*2 h ago/)
  const { headlines } = await (await new Sites(sites.library).own()).today()
  expect(headlines.filter(({ text }) => text === topStories(2)[1].headline)).toHaveLength(1)
  for (const { text, isNew } of headlines) expect(isNew).toBe(!before.includes(text))
  pass(7200)
  expect((await read(home)).html).not.toContain('<b>New')
})

test('a story that is opened counts once, with its time; a preview, a prefetch and HEAD do not', async () => {
  const pass = clock()
  const { home, sites } = await startNewsProxy()
  const { url } = (await read(home)).links.find(({ text }) => text === lead)
  const query = new URL(url).searchParams
  await (await sites.own()).answer('1', query, DEVICES[0])
  await read(url, { 'sec-purpose': 'prefetch' })
  await fetch(url, { method: 'HEAD' })
  expect(await userWeb().visits()).toEqual([])
  expect((await read(home)).html).not.toContain('Read ·')

  await read(url)
  await read(url)
  pass(90)
  expect((await read(home)).html).toContain(`${lead}</a></div><small>Read ·`)
  expect(await userWeb().visits()).toMatchObject([{ title: expect.stringContaining(lead), via: query.get('f') }])
  const { element } = resolveAddress(await userWeb().read(), query.get('f'))
  expect(element).toMatchObject({ visits: 1, recency: 1 })
  expect(element.timeSpent).toBeGreaterThanOrEqual(90)
})

test("what was read is each person's own, and goes with its site", async () => {
  const { news, home, sites, server } = await startNewsProxy({ allow: true })
  const { token } = await addPerson('reader-a')
  sites.lookAgain()
  const other = await publishWeb(newsWeb(news.url), `${server.url}publish/${token}`)
  await (await read(other)).tap(lead)
  expect((await read(other)).html).toContain('Read ·')
  expect((await read(home)).html).not.toContain('Read ·')
  expect(await userWeb().visits()).toEqual([])

  const logged = () => readFile(join(userWeb().folder, 'headlines.json'), 'utf8')
  expect(await logged()).toContain(news.url)
  await forgetIn(userWeb(), { site: news.url })
  expect(await logged()).not.toContain(new URL(news.url).host)
})

test('many headlines stay text, within the budget of a Palm VII', () => {
  const sites = [{ title: 'A & B', href: '1' }]
  const headlines = Array.from({ length: 200 }, (_, at) => ({
    text: `<i>${at}`,
    href: `1?u=${at}`,
    sites,
    firstSeen: 0,
  }))
  const [palm] = DEVICES
  const parts = [...documentParts(todayPage({ time: 0, headlines, sites }, palm), palm, String).values()]
  expect(parts.join('').match(/&lt;i&gt;/g)).toHaveLength(200)
  for (const part of parts) expect(Buffer.byteLength(part)).toBeLessThanOrEqual(palm.partBytes)
})

test('a site with a slogan for a title goes by its address, if that is short', () => {
  const slogan = 'News, sport and opinion from the estuary'
  const titleOf = (title, url) => shortTitle({ title, templates: [{ url }] } as never)
  expect(titleOf(slogan, 'https://www.courier.example/')).toBe('courier.example')
  expect(titleOf(slogan, 'https://courier.example/sections/sport/rowing')).toBe(slogan)
  expect(titleOf('The Courier', 'https://courier.example/')).toBe('The Courier')
})
