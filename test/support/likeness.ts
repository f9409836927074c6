import { decode } from 'fast-png'
import { VIEWPORT } from '../../engine/page/page.ts'
import { snapshotTab } from '../../main/browser/capture.ts'
import { loadFrozen } from '../../main/browser/load-frozen.ts'
import { loadLive } from '../../main/browser/load-live.ts'
import { useCaptureViewport } from '../../main/browser/serve.ts'
import { FrameWorld } from '../../main/browser/world.ts'

/** Of 255, in each channel: what smoothing and the rounding of blended colours may differ by. */
const TOLERANCE = 8

async function screenshot(tab, height) {
  // A picture that is decoded at leisure would be blank on one side only.
  await (await FrameWorld.open(tab)).read(`Promise.allSettled([
    document.fonts.ready,
    ...[...document.images].filter((image) => image.complete).map((image) => image.decode()),
  ]).then(() => 0)`)
  const clip = { x: 0, y: 0, width: VIEWPORT.width, height, scale: 1 }
  const options = { clip, captureBeyondViewport: height > VIEWPORT.height, optimizeForSpeed: true }
  return Buffer.from((await tab.send('Page.captureScreenshot', options, 60)).data, 'base64')
}

function agreementOf(first, second) {
  if (first.equals(second)) return 1
  const [a, b] = [decode(first), decode(second)]
  const pixels = a.width * a.height
  const near = (pixel, channel) =>
    Math.abs(a.data[pixel * a.channels + channel] - b.data[pixel * b.channels + channel]) <= TOLERANCE
  let agreeing = 0
  for (let pixel = 0; pixel < pixels; pixel++) if (near(pixel, 0) && near(pixel, 1) && near(pixel, 2)) agreeing++
  return agreeing / pixels
}

/** Captures a live page after `click` and `type`, and gives the share of pixels in which it and its copy agree. */
export async function compareWithCopy(browser, capturer, url, { click = [], type, screens = 4 } = {}) {
  const tab = await browser.openTab('live')
  try {
    await useCaptureViewport(tab)
    await loadLive(tab, url)
    const call = (selector, method) =>
      tab.send('Runtime.evaluate', { expression: `document.querySelector(${JSON.stringify(selector)}).${method}()` })
    for (const selector of click) await call(selector, 'click')
    if (type) await call(type[0], 'focus').then(() => tab.send('Input.insertText', { text: type[1] }))
    const snapshot = await snapshotTab(tab)
    const height = Math.min(Math.ceil(snapshot.page.height), screens * VIEWPORT.height)
    const live = await screenshot(tab, height)
    const copy = await capturer.withSavedTab((saved) =>
      loadFrozen(saved, snapshot).then(() => screenshot(saved, height)),
    )
    return { snapshot, live, copy, agreement: agreementOf(live, copy) }
  } finally {
    await tab.close()
  }
}
