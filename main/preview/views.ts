import { loadSeconds } from '../../engine/handheld/devices.ts'
import { openingOf } from '../../engine/handheld/opening.ts'
import { contentPictures, reducePage } from '../../engine/handheld/reduce.ts'
import { documentParts, FIRST_PART, wholeDocument } from '../../engine/handheld/reduced-page.ts'
import { byteLength } from '../../engine/handheld/split.ts'
import { sum } from '../../engine/numbers.ts'
import type { Page } from '../../engine/page/page.ts'
import type { Role } from '../../engine/scheme/paper-scheme.ts'
import type { EmulatedTab } from '../browser/emulated-tab.ts'
import { loadLive, waitUntilStill } from '../browser/load-live.ts'
import { loadInert } from '../browser/serve.ts'
import type { PictureFile } from '../handheld/picture-scaler.ts'
import { placePictures, scalePictures } from '../handheld/pictures.ts'
import type { Site } from '../proxy/site.ts'
import type { PreviewPages, PreviewSource } from './pages.ts'

/** What it costs to read a page on a device. */
export interface Costs {
  bytes: number
  /** The area of the page as the device lays it out. */
  pixels: number
  screens: number
  /** Each tap follows a link, zooms in or turns a screen. Absent if no story is in sight. */
  taps?: number
  /** For a personal web, the links that the site itself would need. */
  tapsOnSite?: number
  /** Until the first page or part has arrived. */
  seconds: number
}

export interface Shown {
  costs: Costs
  /** The captured page, if its frozen copy is shown. */
  page?: Page
  /** The name or path of our own page, if one is shown. */
  path?: string
}

/** The made-up address under which our own pages are shown. */
export const PREVIEW_FOLDER = 'http://preview.invalid/pages/'

const HTML = 'text/html; charset=utf-8'
/** Type that is shrunk further has to be zoomed before it can be read. */
const LEAST_READABLE_SCALE = 0.7

async function layoutCosts(view: EmulatedTab, opening?: string): Promise<Omit<Costs, 'bytes' | 'seconds'>> {
  const { width, filled, screenHeight, scale } = await view.geometry()
  const top = opening ? await view.topOfText(opening) : null
  const taps =
    top === null ? undefined : Math.floor(Math.max(0, top) / screenHeight) + Number(scale < LEAST_READABLE_SCALE)
  const pixels = width * filled
  return { pixels, screens: Math.max(1, pixels / (view.device.width * view.device.height)), taps }
}

/** Returns the bytes of each request. */
async function visit({ tab }: EmulatedTab, url: string): Promise<number[]> {
  const sizes: number[] = []
  const stop = tab.on('Network.loadingFinished', ({ encodedDataLength }) => sizes.push(encodedDataLength))
  try {
    await tab.send('Network.setCacheDisabled', { cacheDisabled: true })
    await loadLive(tab, url)
    await waitUntilStill(tab)
    return sizes
  } finally {
    stop()
  }
}

export async function showOriginal(view: EmulatedTab, pages: PreviewPages, source: PreviewSource): Promise<Shown> {
  const opening = pages.categorised(source).then(
    ({ segmented, roles }) => openingOf(segmented, roles),
    () => undefined,
  )
  const snapshot = 'pageId' in source ? (await pages.page(source)).snapshot : undefined
  if (snapshot) await view.showFrozen(snapshot)
  const sizes =
    'url' in source ? await visit(view, source.url) : Array.from(snapshot?.files.values() ?? [], ({ length }) => length)
  const costs = { ...(await layoutCosts(view, await opening)), bytes: sum(sizes) }
  return { page: snapshot?.page, costs: { ...costs, seconds: loadSeconds(view.device, costs.bytes, sizes.length) } }
}

/** Returns the bytes of each request. */
async function showOurs(
  { tab }: EmulatedTab,
  path: string,
  find: (url: URL) => Promise<PictureFile | undefined>,
): Promise<number[]> {
  const sizes: number[] = []
  await loadInert(tab, PREVIEW_FOLDER + path, async ({ request }) => {
    const file = request.url.startsWith(PREVIEW_FOLDER) ? await find(new URL(request.url)) : undefined
    if (file) sizes.push(file.bytes.length)
    return file
  })
  return sizes
}

const nameIn = ({ pathname }: URL): string => pathname.slice(pathname.lastIndexOf('/') + 1)

/** The costs are those of all parts together, before anything is unfolded. */
export async function showReduced(
  view: EmulatedTab,
  pages: PreviewPages,
  { source, shown, part }: { source: PreviewSource; shown: Role[]; part: string },
): Promise<Shown> {
  const [{ findPicture }, { segmented, roles }] = await Promise.all([pages.page(source), pages.categorised(source)])
  const wanted = shown.includes('content') ? contentPictures(segmented, roles) : []
  const pictures = await scalePictures(segmented.page, wanted, findPicture, pages.scaler, view.device)
  const reduced = reducePage(segmented, roles, { shown, pictures: placePictures(pictures) })
  const parts = documentParts(reduced, view.device, (name) => name)
  const documents = new Map(parts).set('whole', wholeDocument({ ...reduced, folds: [] }, view.device))
  const files = new Map(Array.from(pictures.values(), (picture) => [picture.name, picture]))
  const find = async (url: URL): Promise<PictureFile | undefined> => {
    const html = documents.get(nameIn(url))
    return html ? { type: HTML, bytes: Buffer.from(html) } : files.get(nameIn(url))
  }

  await showOurs(view, 'whole', find)
  const layout = await layoutCosts(view, openingOf(segmented, roles))
  const path = parts.has(part) ? part : FIRST_PART
  await showOurs(view, path, find)

  const sizesOf = (html: string): number[] => [
    byteLength(html),
    ...[...files.values()].filter(({ name }) => html.includes(name)).map(({ bytes }) => bytes.length),
  ]
  const sizes = [...parts].filter(([name]) => /^\d/.test(name)).map(([, html]) => sizesOf(html))
  return {
    path,
    costs: { ...layout, bytes: sum(sizes.flat()), seconds: loadSeconds(view.device, sum(sizes[0]), sizes[0].length) },
  }
}

/** The very pages that the proxy serves. */
export async function showWeb(view: EmulatedTab, site: Site, path: string): Promise<Shown> {
  const find = (url: URL): Promise<PictureFile> => site.answer(nameIn(url), url.searchParams, view.device)
  const url = new URL(PREVIEW_FOLDER + path)
  // The sites may take longer to answer than a tab waits for its page.
  await find(url)
  const sizes = await showOurs(view, path, find)
  const costs = { ...(await layoutCosts(view)), ...site.tapsTo(nameIn(url), url.searchParams), bytes: sum(sizes) }
  return { path, costs: { ...costs, seconds: loadSeconds(view.device, costs.bytes, sizes.length) } }
}
