import type { Device } from '../../engine/handheld/devices.ts'
import { withoutUserInfo } from '../../engine/page/credentials.ts'
import { type Page, type Snapshot, VIEWPORT, type Viewport, viewportOf } from '../../engine/page/page.ts'
import type { SavedPage } from '../sources/saved-page.ts'
import { freeze } from './freeze.ts'
import { finishLayout } from './in-page/prepare.ts'
import { waitUntilStill } from './load-live.ts'
import { loadSaved, restoreAddresses, savedResource } from './load-saved.ts'
import { measureSavedDocuments, measureWithFrames } from './read-frames.ts'
import { toFlatPage } from './read-page.ts'
import type { Tab } from './tab.ts'
import { type Folds, unfoldForReading } from './unfold.ts'
import { FrameWorld } from './world.ts'

const THUMBNAIL_WIDTH = VIEWPORT.width / 4

/** Notes on a page that the tab still shows which device it was laid out for. */
export async function noteDevice(tab: Tab, page: Page, device?: Device): Promise<Page> {
  if (!device) return page
  const world = await FrameWorld.open(tab)
  const viewport = await world.call((): Viewport => {
    const { clientWidth, clientHeight } = document.scrollingElement ?? document.documentElement
    return { width: clientWidth, height: clientHeight }
  })
  return Object.assign(page, { device: { id: device.id, viewport } })
}

/** A hidden view may draw nothing, and a page is worth keeping without its thumbnail. */
async function withThumbnail(tab: Tab, snapshot: Snapshot, device?: Device): Promise<Snapshot> {
  await noteDevice(tab, snapshot.page, device)
  const { width } = viewportOf(snapshot.page)
  const clip = { x: 0, y: 0, width, height: (width * VIEWPORT.height) / VIEWPORT.width, scale: THUMBNAIL_WIDTH / width }
  const picture = await tab
    .send('Page.captureScreenshot', { format: 'jpeg', quality: 70, clip }, 8)
    .catch(() => undefined)
  return { ...snapshot, thumbnail: picture && Buffer.from(picture.data, 'base64') }
}

async function addressOf(world: FrameWorld): Promise<string> {
  return withoutUserInfo(await world.read<string>('location.href'))
}

export async function measureSaved(tab: Tab, saved: SavedPage, folds: Folds = {}): Promise<Page> {
  const { page } = toFlatPage(await measureSavedDocuments(tab, saved, folds), saved.url)
  await restoreAddresses(page, saved)
  return page
}

export async function snapshotSaved(tab: Tab, saved: SavedPage, device?: Device, folds: Folds = {}): Promise<Snapshot> {
  await loadSaved(tab, saved)
  const world = await FrameWorld.open(tab)
  if (folds.unfolded) await unfoldForReading(world, false)
  await world.call(finishLayout)
  const snapshot = await freeze(tab, world, saved.url, (url, isSheet) => savedResource(saved, url, isSheet))
  await restoreAddresses(snapshot.page, saved)
  return withThumbnail(tab, snapshot, device)
}

/** The live page as it is this instant. Unless it unfolds, it does nothing to disturb someone who is reading it. */
export async function measureTab(tab: Tab, folds: Folds = {}): Promise<Page> {
  const world = await FrameWorld.open(tab)
  return toFlatPage(await measureWithFrames(world, true, folds), await addressOf(world)).page
}

/** Lets the live page settle and load what it has put off, then freezes it. The tab should have the capture viewport. */
export async function snapshotTab(tab: Tab, device?: Device, folds: Folds = {}): Promise<Snapshot> {
  await waitUntilStill(tab)
  const world = await FrameWorld.open(tab)
  if (folds.unfolded) await unfoldForReading(world, true)
  await world.call(finishLayout, true)
  return withThumbnail(tab, await freeze(tab, world, await addressOf(world)), device)
}
