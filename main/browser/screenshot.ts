import { type ScreenBoxes, screenBoxes } from '../../engine/formats/screen-boxes.ts'
import { clamp } from '../../engine/numbers.ts'
import { NODE_STAMP, type Snapshot, VIEWPORT, viewportOf } from '../../engine/page/page.ts'
import { hide } from './in-page/hide.ts'
import type { Measurement } from './in-page/measure.ts'
import { finishLayout } from './in-page/prepare.ts'
import { loadFrozen } from './load-frozen.ts'
import { measureExpression, toPage } from './read-page.ts'
import type { Tab } from './tab.ts'
import { FrameWorld } from './world.ts'

/** Chromium draws nothing larger in one piece. */
const MAX_SIDE = 16_384
const MAX_WIDTH = 4 * VIEWPORT.width

/** The whole of a frozen copy as a PNG, with the boxes of its nodes as they were drawn. `hidden` nodes leave a gap. */
export async function screenshotFrozen(
  tab: Tab,
  snapshot: Snapshot,
  hidden: number[] = [],
): Promise<{ png: Buffer; boxes: ScreenBoxes }> {
  await loadFrozen(tab, snapshot)
  const world = await FrameWorld.open(tab)
  await world.call(finishLayout)
  const shown = toPage(await world.read<Measurement>(`${measureExpression(false)}.measurement`), '')
  await world.call(
    hide,
    hidden.map((node) => `[${NODE_STAMP}="${node}"]`),
  )
  const viewport = viewportOf(snapshot.page)
  const width = clamp(Math.ceil(shown.width), viewport.width, MAX_WIDTH)
  const height = clamp(Math.ceil(shown.height), viewport.height, MAX_SIDE)
  const clip = { x: 0, y: 0, width, height, scale: 1 }
  const { data } = await tab.send('Page.captureScreenshot', { format: 'png', clip, captureBeyondViewport: true })
  return { png: Buffer.from(data, 'base64'), boxes: screenBoxes(snapshot.page, shown, width, height) }
}
