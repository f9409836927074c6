import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { parsePage } from '../../../engine/page/parse.ts'
import { destinationsOf } from '../../../engine/webs/hpt.ts'
import { templatesOf } from '../../../engine/webs/web.ts'
import { waitUntilStill } from '../../../main/browser/load-live.ts'
import { FrameWorld } from '../../../main/browser/world.ts'
import { loadRanker } from '../../../main/ranking/ranker.ts'
import { Recording } from '../../../main/webs/recording.ts'
import { WebStore } from '../../../main/webs/store.ts'
import { serveRoutes, useBrowser } from '../../support/browser.ts'
import { scratchFolder } from '../../support/workspaces.ts'

const { browser } = useBrowser()

const stories = [1, 2, 3].map(
  (n) => `<li><a href="/story/${n}">The headline of story number ${n}, which is quite long</a>`,
)
const FRONT = `<h2>Latest</h2><ul>${stories.join('')}</ul><form action="/find"><input name="q"></form>`
const STORY = `<article><p>${'The words of the story go on. '.repeat(30)}</p></article>`

async function record(routes) {
  const site = await serveRoutes(routes)
  const tab = await browser.openTab('live')
  await tab.send('Page.enable')
  const store = new WebStore(join(scratchFolder(), 'web'))
  const onTab = (listener) => {
    listener(tab)
    return () => {}
  }
  const recording = new Recording({ store, ranker: () => loadRanker({}), onTab, onChange() {} })
  onTestFinished(() => Promise.all([site.close(), tab.close()]))
  await recording.start()
  return {
    store,
    recording,
    go: (path) => tab.send('Page.navigate', { url: site.url + path }),
    reached: (path, page) =>
      vi.waitFor(() => expect(recording.state).toMatchObject({ url: site.url + path, page }), { timeout: 30_000 }),
    loaded: () => waitUntilStill(tab),
    async click(selector) {
      const [x, y] = await (await FrameWorld.open(tab)).call((wanted) => {
        const box = document.querySelector(wanted).getBoundingClientRect()
        return [box.x + 4, box.y + 4]
      }, selector)
      for (const type of ['mousePressed', 'mouseReleased'])
        await tab.send('Input.dispatchMouseEvent', { type, x, y, button: 'left', clickCount: 1 })
    },
    async submit(text) {
      await tab.send('Input.insertText', { text })
      await tab.send('Input.dispatchKeyEvent', { type: 'keyDown', key: 'Enter', text: '\r', windowsVirtualKeyCode: 13 })
    },
    stored: async () => JSON.stringify([await store.read(), await store.visits()]),
  }
}

test('follows a single-page site, and withholds the route of its search', async () => {
  const script = `<script>
    const go = (path, html) => { history.pushState(0, '', path); setTimeout(() => (document.querySelector('main').innerHTML = html), 50) }
    addEventListener('click', (event) => { if (event.target.href) { event.preventDefault(); go(event.target.href, ${JSON.stringify(`${STORY}<input>`)}) } })
    addEventListener('keydown', ({ key, target }) => key === 'Enter' && go('/s/' + target.value, 'Results for ' + target.value))
  </script>`
  const { go, reached, click, submit, recording, store, stored } = await record({
    '/': `<main>${FRONT}</main>${script}`,
  })
  await go('/')
  await reached('/', 'recorded')
  await click('li:nth-child(2) a')
  await reached('/story/2', 'recorded')
  await click('input')
  await submit('sciatica')
  await reached('/s/sciatica', 'withheld')
  await recording.stop()
  const [front, articles] = templatesOf(await store.read())
  expect(destinationsOf(front)).toMatchObject([{ name: 'Latest', numLinks: 3, visits: 1 }])
  expect(destinationsOf(articles)).toMatchObject([{ holds: 'article', numChars: 899 }])
  expect(await stored()).not.toContain('sciatica')
}, 90_000)

test('records no typed text, from a form or the address bar, until the address is kept on purpose', async () => {
  const { go, reached, click, submit, recording, stored } = await record({
    '/': FRONT,
    '/find?q=night+sweats': '<title>night sweats</title><a href="/again">Home</a>',
    '/again': `<p>You searched for night sweats</p>${FRONT}`,
    '/find?q=gout': '<title>Gout</title><p>Results for gout',
  })
  await go('/')
  await reached('/', 'recorded')
  await click('input')
  await submit('night sweats')
  await reached('/find?q=night+sweats', 'withheld')
  await go('/again')
  await reached('/again', 'recorded')
  await go('/find?q=gout')
  await reached('/find?q=gout', 'withheld')
  expect(await stored()).not.toMatch(/sweats|gout/i)
  await recording.keepAddress()
  await recording.stop()
  expect(await stored()).toContain('/find?q=gout')
  expect(await stored()).not.toContain('sweats')
}, 90_000)

test.each([
  ['across Record off and on', false],
  ['with Record off', true],
])(
  'a search %s reaches neither a recorded page nor a followed one',
  async (_, off) => {
    const { go, loaded, reached, click, submit, recording, stored } = await record({
      '/': FRONT,
      '/find?q=shingles': '<p>Results',
      '/again': `<p>Your last search: shingles</p>${FRONT}`,
    })
    if (off) await recording.stop()
    await go('/')
    await loaded()
    await click('input')
    await submit('shingles')
    await loaded()
    await recording.stop()
    const {
      segmented: { page },
    } = await recording.rank(parsePage('<p>Your last search: shingles<p>Tides', 'https://a.example/'))
    expect(page.nodes.flatMap(({ text }) => text || [])).toEqual(['Tides'])
    await go('/again')
    await loaded()
    await recording.start()
    await reached('/again', 'recorded')
    expect(await stored()).not.toContain('shingles')
  },
  90_000,
)

test('a link that redirects is still the link that was followed', async () => {
  const { go, reached, click, recording, store } = await record({
    '/': (_, response) => response.writeHead(302, { location: '/home' }).end(),
    '/home': FRONT,
    '/story/1': '<script>location.replace("/moved")</script>',
    '/moved': STORY,
  })
  await go('/')
  await reached('/home', 'recorded')
  await click('li a')
  await reached('/moved', 'recorded')
  await recording.stop()
  expect((await store.visits()).map(({ url, via }) => [new URL(url).pathname, Boolean(via)])).toEqual([
    ['/home', false],
    ['/moved', true],
  ])
}, 90_000)

test('a search that was typed before recording began is not recorded either', async () => {
  const { go, loaded, reached, recording, stored } = await record({
    '/': '<input value="lumbago"><p>Results for lumbago</p><p>Tide times</p>',
  })
  await recording.stop()
  await go('/')
  await loaded()
  await recording.start()
  await reached('/', 'recorded')
  expect(await stored()).toContain('Tide times')
  expect(await stored()).not.toContain('lumbago')
}, 90_000)
