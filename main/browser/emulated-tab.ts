import { escapeAttribute } from 'entities'
import type { Device } from '../../engine/handheld/devices.ts'
import { NODE_STAMP, type Snapshot } from '../../engine/page/page.ts'
import {
  type FoundLink,
  type Geometry,
  geometry,
  linkAt,
  scrollScreen,
  scrollToAnchor,
  stepLink,
  topOfText,
} from './in-page/handheld.ts'
import { loadFrozen } from './load-frozen.ts'
import type { Tab } from './tab.ts'
import { FrameWorld } from './world.ts'

/** A tab that takes itself for a device. Points are in the CSS pixels of the device's screen. */
export class EmulatedTab {
  private constructor(
    readonly tab: Tab,
    readonly device: Device,
  ) {}

  /** `device` has its sides as it is held, and `rotated` says whether that is on its side. */
  static async of(tab: Tab, device: Device, rotated: boolean): Promise<EmulatedTab> {
    const { width, height, pixelRatio, layoutViewport, touch, userAgent } = device
    await Promise.all([
      tab.send('Emulation.setDeviceMetricsOverride', {
        width,
        height,
        screenWidth: width,
        screenHeight: height,
        deviceScaleFactor: pixelRatio,
        mobile: layoutViewport,
        screenOrientation: rotated ? { type: 'landscapePrimary', angle: 90 } : { type: 'portraitPrimary', angle: 0 },
      }),
      tab.send('Emulation.setUserAgentOverride', { userAgent }),
      tab.send('Emulation.setTouchEmulationEnabled', { enabled: touch }),
      tab.send('Emulation.setScrollbarsHidden', { hidden: true }),
    ])
    return new EmulatedTab(tab, device)
  }

  private async call<A extends unknown[], T>(script: (...args: A) => T, ...args: A): Promise<T> {
    return (await FrameWorld.open(this.tab)).call(script, ...args)
  }

  /** A frozen copy has no `meta` elements, so the page's viewport tag is put back. */
  showFrozen({ page, document, files }: Snapshot): Promise<void> {
    const tag = page.nodes.findLast(({ tag, attrs }) => tag === 'meta' && attrs.name?.toLowerCase() === 'viewport')
    const markup = tag ? `<meta name="viewport" content="${escapeAttribute(tag.attrs.content ?? '')}">` : ''
    const html = new TextDecoder().decode(files.get(document)).replace(/<meta charset.*?>/, (first) => first + markup)
    return loadFrozen(this.tab, { document, files: new Map(files).set(document, Buffer.from(html)) })
  }

  geometry(): Promise<Geometry> {
    return this.call(geometry)
  }

  topOfText(text: string): Promise<number | null> {
    return this.call(topOfText, text)
  }

  scroll(across: number, down: number): Promise<void> {
    return this.call(scrollScreen, across, down)
  }

  scrollToAnchor(name: string): Promise<void> {
    return this.call(scrollToAnchor, name)
  }

  stepLink(step: number): Promise<void> {
    return this.call(stepLink, step)
  }

  linkAt(point?: [number, number]): Promise<FoundLink | null> {
    return this.call(linkAt, NODE_STAMP, point ?? null)
  }

  /** A touch, or a click on a device without a touch screen. */
  async press(point: [number, number]): Promise<void> {
    const { scale } = await this.geometry()
    const [x, y] = point.map((value) => value / scale)
    if (this.device.touch) {
      await this.tab.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x, y }] })
      await this.tab.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] })
      return
    }
    for (const type of ['mousePressed', 'mouseReleased'] as const) {
      await this.tab.send('Input.dispatchMouseEvent', { type, x, y, button: 'left', clickCount: 1 })
    }
  }

  /** A PNG file in the device's own pixels. */
  async screenshot(): Promise<Uint8Array> {
    const { data } = await this.tab.send('Page.captureScreenshot', { format: 'png', optimizeForSpeed: true })
    return Buffer.from(data, 'base64')
  }
}
