import { join } from 'node:path'
import type { Page } from '@playwright/test'
import { Capturer } from '../../main/browser/capturer.ts'
import { openChromium } from '../../main/hosts/chromium/browser.ts'
import { packageRoot } from '../../main/paths.ts'
import { readSources } from '../../main/sources/read.ts'
import { Workspace } from '../../main/workspace/workspace.ts'

/** Waits until the Label screen shows the page with this title. */
export async function pageShown(page: Page, title: string) {
  await page.getByRole('region', { name: `Page: ${title}` }).waitFor()
  await page.locator('main .frozen-page[data-ready=true]').waitFor()
}

/** Waits until the page has been in sight for long enough to be finished. */
export async function pageSeen(page: Page) {
  await page.getByRole('button', { name: /^(Accept the rest|Finish the page)$/, disabled: false }).waitFor()
}

/** Where an element of the frozen copy is in the window, as [x, y, width, height]. */
export function boxOnScreen(page: Page, selector: string) {
  return page.evaluate((selector) => {
    const frame = document.querySelector('iframe[data-shown]') as HTMLIFrameElement
    const element = selector.split(' >> ').reduce((root: ParentNode, step) => {
      return ((root as Element).shadowRoot ?? root).querySelector(step) as Element
    }, frame.contentDocument as Document) as Element
    const [outer, inner] = [frame.getBoundingClientRect(), element.getBoundingClientRect()]
    const scale = outer.width / frame.clientWidth
    return [outer.x + inner.x * scale, outer.y + inner.y * scale, inner.width * scale, inner.height * scale]
  }, selector)
}

export async function centreOf(page: Page, selector: string): Promise<[number, number]> {
  const [x, y, width, height] = await boxOnScreen(page, selector)
  return [x + width / 2, y + height / 2]
}

/** Whether the overlay has any paint at a point of the window. */
export function isPainted(page: Page, point: [number, number]) {
  return page.locator('.frozen-overlay').evaluate((canvas: HTMLCanvasElement, [x, y]) => {
    const box = canvas.getBoundingClientRect()
    return Boolean(canvas.getContext('2d')?.getImageData(x - box.x, y - box.y, 1, 1).data[3])
  }, point)
}

/** The colour on the screen at a point of the window, as [red, green, blue]. */
export async function colourAt(page: Page, [x, y]: [number, number]) {
  const picture = await page.screenshot({ clip: { x, y, width: 1, height: 1 } })
  return page.evaluate(
    async (bytes) => {
      const context = new OffscreenCanvas(1, 1).getContext('2d') as OffscreenCanvasRenderingContext2D
      context.drawImage(await createImageBitmap(new Blob([Uint8Array.from(bytes)])), 0, 0)
      return [...context.getImageData(0, 0, 1, 1).data.slice(0, 3)]
    },
    [...picture],
  )
}

export async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key)
}

/** Captures saved pages into a new workspace, in this order. */
export async function captureWorkspace(folder: string, files: string[]) {
  process.env.PAGEWALK_LOOPBACK_ONLY = '1'
  const workspace = await Workspace.open(folder, { create: true })
  const browser = openChromium()
  try {
    const capturer = new Capturer(browser)
    for await (const source of readSources(files.map((file) => join(packageRoot, file)))) {
      if ('error' in source) throw new Error(source.error)
      await workspace.addPage(await capturer.snapshot(source), { source: source.source })
    }
  } finally {
    await browser.close()
  }
}
