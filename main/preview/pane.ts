import pLimit from 'p-limit'
import { webUrl } from '../../engine/clean-html/options.ts'
import { UserError } from '../../engine/errors.ts'
import type { Device } from '../../engine/handheld/devices.ts'
import type { Role } from '../../engine/scheme/paper-scheme.ts'
import { EmulatedTab } from '../browser/emulated-tab.ts'
import type { FoundLink } from '../browser/in-page/handheld.ts'
import type { Browser } from '../browser/tab.ts'
import type { Site } from '../proxy/site.ts'
import { OUT_PATH } from '../proxy/way-out.ts'
import { webAddress } from '../sources/addresses.ts'
import type { PreviewPages, PreviewSource } from './pages.ts'
import { type Costs, PREVIEW_FOLDER, type Shown, showOriginal, showReduced, showWeb } from './views.ts'

export type PaneView =
  | { kind: 'original'; source: PreviewSource }
  | { kind: 'reduced'; source: PreviewSource; shown: Role[]; part: string }
  | { kind: 'web'; path: string }

export interface PaneRequest {
  device: Device
  rotated: boolean
  view: PaneView
}

/** Points and distances are in the CSS pixels of the device's screen. A tap without a point follows the chosen link. */
export type Gesture =
  | { type: 'scroll'; across: number; down: number }
  | { type: 'tap'; point?: [number, number] }
  | { type: 'step'; step: 1 | -1 }

export interface Shot {
  png: Uint8Array
  costs: Costs
  /** Where the screen is on the page, as shares of its height. */
  extent: [top: number, bottom: number]
}

/** Where a tapped link leads: to another of our own pages, or out to a site. */
export type Lead = { path: string } | { url: string }

interface PaneSetting {
  browser: Browser
  pages: PreviewPages
  site(): Promise<Site>
}

/** One device frame of the Handheld screen. It does one thing at a time, and skips what is out of date. */
export class PreviewPane {
  private readonly inTurn = pLimit(1)
  private open: { view: EmulatedTab; key: string } | undefined
  private shown: (Shown & { key: string }) | undefined
  private latest: PaneRequest | undefined

  constructor(private readonly setting: PaneSetting) {}

  /** Undefined if a later call has overtaken this one. The same page shown again stays scrolled as it was. */
  show(request: PaneRequest): Promise<Shot | undefined> {
    this.latest = request
    return this.inTurn(async () => {
      if (this.latest !== request) return undefined
      const { rotated, view: wanted } = request
      const { width, height } = request.device
      const device = rotated ? { ...request.device, width: height, height: width } : request.device
      const view = await this.viewFor(device, request)
      const key = JSON.stringify(request)
      const before = this.shown?.key === key ? await view.geometry() : undefined
      this.shown = undefined
      this.shown = { ...(await this.load(view, wanted)), key }
      if (before) await view.scroll(0, (before.top - (await view.geometry()).top) * before.scale)
      return this.shot(view, this.shown)
    })
  }

  act(gesture: Gesture): Promise<Shot | Lead | undefined> {
    return this.inTurn(async () => {
      const { open, shown } = this
      if (!open || !shown) return undefined
      const { view } = open
      if (gesture.type === 'scroll') await view.scroll(gesture.across, gesture.down)
      else if (gesture.type === 'step') await view.stepLink(gesture.step)
      else {
        const link = await view.linkAt(gesture.point)
        const lead = link && leadOf(link, shown)
        const [path, anchor] = lead && 'path' in lead ? lead.path.split('#') : []
        if (anchor && path === shown.path) await view.scrollToAnchor(anchor)
        else if (lead) return lead
        else if (gesture.point) await view.press(gesture.point)
      }
      return this.shot(view, shown)
    })
  }

  close(): Promise<void> {
    this.latest = undefined
    return this.inTurn(() => this.open?.view.tab.close())
  }

  private async load(view: EmulatedTab, wanted: PaneView): Promise<Shown> {
    const { pages, site } = this.setting
    if (wanted.kind === 'original') return showOriginal(view, pages, wanted.source)
    const [path, anchor] = (wanted.kind === 'reduced' ? wanted.part : wanted.path).split('#')
    const shown = await (wanted.kind === 'reduced'
      ? showReduced(view, pages, { ...wanted, part: path })
      : showWeb(view, await site(), path))
    if (anchor) await view.scrollToAnchor(anchor)
    return shown
  }

  private async viewFor(device: Device, { view, rotated }: PaneRequest): Promise<EmulatedTab> {
    const { browser } = this.setting
    const url = view.kind === 'original' && 'url' in view.source ? view.source.url : undefined
    if (url !== undefined && !webAddress(url)) throw new UserError('Only http and https addresses can be shown.')
    if (url) browser.checkAddress(url)
    const key = JSON.stringify([device, rotated, url])
    if (this.open?.key === key && !this.open.view.tab.failure) return this.open.view
    await this.open?.view.tab.close()
    this.shown = undefined
    this.open = { key, view: await EmulatedTab.of(await browser.openTab(url ? 'live' : 'saved'), device, rotated) }
    return this.open.view
  }

  private async shot(view: EmulatedTab, { costs }: Shown): Promise<Shot> {
    const [{ top, screenHeight, height }, png] = await Promise.all([view.geometry(), view.screenshot()])
    return { png, costs, extent: [top / height, (top + screenHeight) / height] }
  }
}

function leadOf({ href, node }: FoundLink, { page }: Shown): Lead | undefined {
  if (href?.startsWith(PREVIEW_FOLDER)) return { path: href.slice(PREVIEW_FOLDER.length) }
  const ours = URL.parse(href ?? '')
  if (ours?.href.startsWith(new URL(`/${OUT_PATH}?`, PREVIEW_FOLDER).href))
    return { url: ours.searchParams.get('u') ?? '' }
  // Another device's pages: the pane stays the device that it is.
  if (href?.startsWith(new URL(PREVIEW_FOLDER).origin)) return { path: '' }
  const url = page ? webUrl(page, page.nodes[Number(node)]?.attrs.href) : webAddress(href ?? undefined)
  // An empty fragment marks a link that only a script gives meaning to.
  return url && !url.endsWith('#') ? { url } : undefined
}
