import { afterAll, beforeAll, expect, it, onTestFinished, vi } from 'vitest'
import { segmentPage } from '../../../engine/segment/segment.ts'
import { LiveView } from '../../../main/browser/live-view.ts'
import { picture, savedPage, serveRoutes, useBrowser } from '../../support/browser.ts'

const { browser, capturer } = useBrowser()
const leadsTo = (address) => `<p>One moment<script>location.replace('${address}')</script>`

let site
beforeAll(async () => {
  const dead = await serveRoutes({})
  await dead.close()
  site = await serveRoutes({
    '/script': leadsTo('/missing'),
    '/meta': '<meta http-equiv=refresh content="2; url=/missing"><p>One moment',
    '/dead': leadsTo(dead.url),
    '/to-data': leadsTo('/data'),
    '/data': ['application/json', '{}'],
    '/pdf': '%PDF-1.4\n1 0 obj',
    '/empty': '<title>Nothing</title><div></div>',
    '/cut': (_, response) =>
      response
        .writeHead(200, { 'content-type': 'text/html', 'content-length': 9000 })
        .write('<p>Half', () => response.destroy()),
    '/moved': '<meta http-equiv=refresh content="1;URL=\'/good\'"><p>One moment',
    '/good': '<meta http-equiv=refresh content="300"><p>Ferry times',
    '/picture': '<img src=/a.svg>',
    '/a.svg': picture(90, 70),
  })
})
afterAll(() => site.close())

it.each([
  ['/script', /status 404/],
  ['/meta', /status 404/],
  ['/dead', /leads to 127.0.0.1:\d+, which could not be reached/],
  ['/to-data', /application\/json/],
  ['/pdf', /application\/pdf/],
  ['/empty', /is empty/],
  ['/cut', /connection broke/],
])('%s is no page', async (path, message) => {
  await expect(capturer.page({ address: site.url + path })).rejects.toThrow(message)
})

it('follows a refresh to the page, and takes a page without text', async () => {
  const blocks = async (path) => segmentPage((await capturer.snapshot({ address: site.url + path })).page).blocks
  expect(await blocks('/moved')).toMatchObject([{ text: 'Ferry times' }])
  expect(await blocks('/picture')).toHaveLength(1)
})

it('captures no 404 while browsing, but the page that an application shows next', async () => {
  const view = new LiveView(browser, undefined, () => {})
  onTestFinished(() => view.tab?.close())
  await view.go(`${site.url}/missing`)
  await vi.waitFor(() => expect(view.state).toMatchObject({ url: `${site.url}/missing`, loading: false }), 60_000)
  await expect(view.snapshot()).rejects.toThrow('status 404')
  await view.tab.send('Runtime.evaluate', { expression: `history.pushState(0, '', '/home')`, userGesture: true })
  expect((await view.snapshot()).page.url).toBe(`${site.url}/home`)
})

it('tells of a frame that it could not freeze, in a note and in the frame’s place', async () => {
  const frames = [1, 2, 3, 4, 5].map((n) => [`/${n}`, ['text/html', `<iframe src=/${n + 1}></iframe>`]])
  const { notes, files } = await capturer.snapshot(savedPage('<iframe src=/1></iframe>', Object.fromEntries(frames)))
  expect(notes).toEqual([expect.stringMatching(/frame could not be captured.*4 deep/)])
  expect([...files.values()].map((bytes) => Buffer.from(bytes)).join()).toContain(notes[0])
})

it.each([
  ['was not saved', {}],
  ['is a PDF', { '/story': ['application/pdf', '%PDF-1.4'] }],
  ['is binary under the name of HTML', { '/story': ['text/html', '%PDF-1.4'] }],
])('tells of a frame that %s, unless it is an advertisement or a widget', async (_, saved) => {
  const notesOf = async (html) => (await capturer.snapshot(savedPage(`<p>Ferry times${html}`, saved))).notes
  expect(await notesOf('<iframe src=/story></iframe>')).toEqual([expect.stringContaining('No web page was saved')])
  expect(await notesOf('<iframe class=ad src=/story></iframe><iframe height=20 src=/story></iframe>')).toEqual([])
})
