import { decode } from 'fast-png'
import { MachineError } from '../../engine/errors.ts'
import type { Snapshot } from '../../engine/page/page.ts'
import type { Capturer } from '../browser/capturer.ts'
import { screenshotFrozen } from '../browser/screenshot.ts'

const ADDRESS = 'https://trial.invalid/'
const HEIGHT = 1000
const HTML = `<!doctype html><body style="margin: 0; background: #00f"><p style="margin: 0; height: ${HEIGHT}px">Trial`

/** Loads, measures and freezes a page of our own, without any network. */
export async function trialCapture(capturer: Capturer): Promise<Snapshot> {
  const saved = { url: ADDRESS, resourceBase: ADDRESS, html: HTML, resource: async () => undefined }
  const snapshot = await capturer.snapshot({ saved })
  if (Math.round(snapshot.page.height) !== HEIGHT) throw new MachineError('The trial page was not laid out.')
  return snapshot
}

/** A hidden tab may answer with an empty picture, so this looks at the last pixel, which lies below the fold. */
export async function trialScreenshot(capturer: Capturer, snapshot: Snapshot): Promise<void> {
  const { png } = await capturer.withSavedTab((tab) => screenshotFrozen(tab, snapshot))
  const { data, channels } = decode(png)
  const [red, , blue] = data.subarray(-channels)
  if (blue - red < 128) throw new MachineError('The picture of the trial page is blank.')
}
