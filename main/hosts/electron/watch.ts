import { type BrowserWindow, dialog } from 'electron'
import { messageOf } from '../../../engine/errors.ts'
import { inTime, START_SECONDS } from '../program.ts'
import { CHANNELS } from './bridge.ts'

/** A load that another has replaced, as a reload does. */
const ERR_ABORTED = -3

/** A window that crashes so often, each time within so long of loading, would go on doing so. */
const MOST_CRASHES = 3
const SOON_MILLISECONDS = 60_000

/** `called` resolves at the window's first call. `broken` rejects, at any time, if the window is of no more use. */
export function watchWindow(window: BrowserWindow): { called: Promise<void>; broken: Promise<never> } {
  const contents = window.webContents
  let hasCalled = false
  const call = new Promise<void>((resolve) =>
    contents.ipc.once(CHANNELS.api, () => {
      hasCalled = true
      resolve()
    }),
  )

  const broken = new Promise<never>((_, reject) => {
    const fail = (reason: string): void => reject(new Error(reason))
    contents.on('preload-error', (_event, _path, error) =>
      fail(`The window's preload script failed: ${messageOf(error)}`),
    )
    contents.on('did-fail-load', (_event, code, description, _url, isMainFrame) => {
      if (isMainFrame && code !== ERR_ABORTED) fail(`The window could not be loaded (${description}).`)
    })

    let [crashes, loaded] = [0, Date.now()]
    contents.on('render-process-gone', async (_event, { reason }) => {
      if (window.isDestroyed()) return
      if (!hasCalled) return fail(`The window crashed while it loaded (${reason}).`)
      crashes = Date.now() - loaded < SOON_MILLISECONDS ? crashes + 1 : 1
      if (crashes >= MOST_CRASHES) return fail(`The window keeps crashing (${reason}).`)
      await dialog.showMessageBox(window, { type: 'error', message: 'The window crashed, and will load again.' })
      loaded = Date.now()
      if (!contents.isDestroyed()) contents.reload()
    })
  })

  return { called: inTime(call, () => new Error(`The window did not load in ${START_SECONDS} seconds.`)), broken }
}
