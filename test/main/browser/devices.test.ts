import { afterAll, beforeAll, expect, test } from 'vitest'
import { DEVICES } from '../../../engine/handheld/devices.ts'
import { PAGE_LIMITS } from '../../../engine/page/limits.ts'
import { Capturer } from '../../../main/browser/capturer.ts'
import { LiveView } from '../../../main/browser/live-view.ts'
import { savedPage, serveRoutes, useBrowser } from '../../support/browser.ts'

const { browser, capturer } = useBrowser()
const phone = DEVICES.find(({ id }) => id === 'android-phone')
const textOf = (page) => page.nodes.flatMap(({ leaf, text }) => (leaf ? [text] : [])).join()
const RESPONSIVE = `<!doctype html><meta name="viewport" content="width=device-width">
<style>@media (max-width: 500px) { nav { display: none } }</style><nav>Menu</nav><p>Story`

const gate =
  (name, status, markup, headers = {}) =>
  (request, response) => {
    const passed = request.headers.cookie?.includes(name)
    response.writeHead(passed ? 200 : status, { 'content-type': 'text/html', ...(passed ? {} : headers) })
    response.end(passed ? '<p>Story' : `<p>One moment</p>${markup}`)
  }
const reload = (name, delay) =>
  `<script>document.cookie = '${name}=1'; setTimeout(() => location.reload(), ${delay})</script>`

let site
let heard
beforeAll(async () => {
  site = await serveRoutes({
    '/': (request, response) => {
      heard = request.headers
      response.writeHead(200, { 'content-type': 'text/html' }).end(RESPONSIVE)
    },
    '/late': gate('late', 200, reload('late', 1200)),
    '/busy': gate('busy', 503, reload('busy', 300)),
    '/at-once': gate('once', 403, `<script>document.cookie = 'once=1'; location.reload()</script>`),
    '/meta': gate('meta', 200, '<meta http-equiv="refresh" content="1">', { 'set-cookie': 'meta=1' }),
    '/never': () => {},
  })
})
afterAll(() => site.close())

test('a device has its own viewport, user agent and client hints', async () => {
  const { page } = await capturer.snapshot({ address: site.url }, phone)
  expect(page.device).toEqual({ id: phone.id, viewport: { width: 360, height: 800 } })
  expect(textOf(page)).toBe('Story')
  expect(heard['user-agent']).toContain(phone.userAgent)
  expect(heard['sec-ch-ua-mobile']).toBe('?1')
})

test('a phone shrinks a page without a viewport tag, and the tab is a desktop again afterwards', async () => {
  expect((await capturer.page(savedPage('<p>Old'), phone)).device.viewport.width).toBe(980)
  expect(textOf(await capturer.page(savedPage(RESPONSIVE), phone))).toBe('Story')
  const page = await capturer.page(savedPage(RESPONSIVE))
  expect([page.device, page.width, textOf(page)]).toEqual([undefined, 1280, 'Menu,Story'])
})

test.each(['/late', '/busy', '/at-once', '/meta'])(
  'a page that sets a cookie and reloads is waited for: %s',
  async (path) => {
    expect(textOf(await capturer.page({ address: site.url + path }))).toBe('Story')
  },
)

test('the time for loading can be set', async () => {
  await expect(new Capturer(browser, 1, 0.5).page({ address: `${site.url}/never` })).rejects.toThrow('0.5 seconds')
})

test('a text past the limit is refused', async () => {
  await expect(capturer.snapshot(savedPage(`<p>${'word '.repeat(PAGE_LIMITS.textLength / 4)}`))).rejects.toThrow(
    '2,000,000 characters',
  )
})

test('Browse is an ordinary browser, and goes on drawing when one of two windows leaves', async () => {
  const view = new LiveView(browser, undefined, () => {})
  const bounds = { x: 0, y: 0, width: 1280, height: 600 }
  await view.place(bounds, 'first')
  await view.place(bounds, 'second')
  await view.go(site.url)
  expect(heard['user-agent']).toMatch(/ Chrome\/\d+\.0\.0\.0 Safari\/537\.36$/)
  expect(heard['sec-ch-ua']).toMatch(/^"Chromium"/)
  await view.place(undefined, 'second')
  const { number } = await view.screencast.frameAfter(0)
  await view.tab.send('Runtime.evaluate', { expression: 'setInterval(() => document.body.prepend(1), 20)' })
  expect((await view.screencast.frameAfter(number + 3)).number).toBeGreaterThan(number + 3)
})
