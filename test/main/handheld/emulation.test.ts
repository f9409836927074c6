import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { DEVICES } from '../../../engine/handheld/devices.ts'
import { reducePage } from '../../../engine/handheld/reduce.ts'
import { wholeDocument } from '../../../engine/handheld/reduced-page.ts'
import { parsePage } from '../../../engine/page/parse.ts'
import { segmentPage } from '../../../engine/segment/segment.ts'
import { EmulatedTab } from '../../../main/browser/emulated-tab.ts'
import { loadLive } from '../../../main/browser/load-live.ts'
import { deviceNamed, setCustomDevice } from '../../../main/handheld/custom-devices.ts'
import { categorise } from '../../../main/handheld/labelled.ts'
import { loadRanker } from '../../../main/ranking/ranker.ts'
import { savedPage, serveRoutes, useBrowser } from '../../support/browser.ts'
import { widestOf } from '../../support/sideways.ts'
import { addStory, labelTag, openAs, scratchFolder } from '../../support/workspaces.ts'

const { browser, capturer } = useBrowser()
const PHONE = DEVICES.find(({ id }) => id === 'android-phone')

async function openTab(kind) {
  const tab = await browser.openTab(kind)
  onTestFinished(() => tab.close())
  return tab
}

test('a site sees the user agent, size, pixel ratio and touch of the device together', async () => {
  const script =
    'document.write([innerWidth, devicePixelRatio, navigator.maxTouchPoints].join()); ontouchend = () => document.body.append("touched")'
  const server = await serveRoutes({
    '/': (request, response) =>
      response.end(
        `<!doctype html><meta name="viewport" content="width=device-width"><p>${request.headers['user-agent']}</p><script>${script}</script>`,
      ),
  })
  onTestFinished(server.close)
  const view = await EmulatedTab.of(await openTab('live'), PHONE, false)
  await loadLive(view.tab, server.url)
  await view.press([20, 20])
  for (const text of [PHONE.userAgent, '360,3,1', 'touched'])
    await expect.poll(() => view.topOfText(text)).not.toBeNull()
  expect(Buffer.from(await view.screenshot()).readUInt32BE(16)).toBe(1080)
})

test('on a phone a frozen page is shrunk unless it has a viewport tag, and taps find its links either way', async () => {
  const view = await EmulatedTab.of(await openTab('saved'), PHONE, false)
  const link = '<a href="/next" style="position:absolute;left:50%;width:40%;top:0;height:200px">Next</a>'
  for (const [tag, width] of [
    ['', 980],
    ['<meta name="viewport" content="width=device-width">', 360],
  ]) {
    const snapshot = await capturer.snapshot(savedPage(`<!doctype html>${tag}${link}`))
    await view.showFrozen(snapshot)
    expect(Math.abs((await view.geometry()).width - width)).toBeLessThan(2)
    expect(snapshot.page.nodes[(await view.linkAt([250, 20])).node].attrs.href).toBe('/next')
    expect(await view.linkAt([100, 20])).toBeNull()
  }
})

test('long words, wide tables, code, deep lists and controls do not scroll sideways', async () => {
  const word = 'W'.repeat(90)
  const html = `<h1>${word}</h1><pre>${word} ${word}</pre><table>${`<tr>${`<th>${word}`.repeat(9)}`.repeat(2)}</table>
    ${`<blockquote><ol start="99999"><li>${word}`.repeat(12)}<form><select><option>${word}</select><button>${word}</button><textarea></textarea></form>`
  const segmented = segmentPage(parsePage(html))
  const tab = await openTab('saved')
  for (const device of DEVICES.filter(({ width }) => width <= 360)) {
    const reduced = reducePage(
      segmented,
      segmented.blocks.map(() => 'form'),
    )
    expect(await widestOf(tab, device, [wholeDocument(reduced, device)])).toBe(device.width)
    expect(await widestOf(tab, device, [`<p>${word}`])).toBeGreaterThan(device.width)
  }
})

test("a person's label overrides the prediction on a later copy of the page", async () => {
  const workspace = await openAs(join(scratchFolder(), 'workspace'), 'labeller-a')
  await labelTag(workspace, await addStory(workspace), 'p', 'advertisement')
  const later = parsePage('<h1>Ferry</h1><div><p>The ferry <b>runs</b> again.</p></div>', 'https://news.example/Ferry')
  const ranker = await loadRanker()
  expect((await categorise(later, ranker)).roles.at(-1)).not.toBe('advertisement')
  expect((await categorise(later, ranker, workspace)).roles.at(-1)).toBe('advertisement')
})

test("the user's own devices are kept, checked and removed", async () => {
  scratchFolder()
  const watch = { ...PHONE, id: 'watch', name: 'Watch', width: 198 }
  await setCustomDevice('watch', watch)
  await expect(setCustomDevice('watch', { ...watch, userAgent: 'a\r\nCookie: b' })).rejects.toThrow('one line')
  await expect(setCustomDevice('watch', { ...watch, name: '  ' })).rejects.toThrow(/^A device needs a name\.$/)
  await expect(setCustomDevice('watch', { ...watch, userAgent: ' ' })).rejects.toThrow('needs a user agent')
  await expect(setCustomDevice(PHONE.id, PHONE)).rejects.toThrow('built-in')
  expect(await deviceNamed(' Watch')).toEqual(watch)
  await setCustomDevice('watch')
  await expect(deviceNamed('watch')).rejects.toThrow('The devices are palm-vii')
})
