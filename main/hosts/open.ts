import { once } from 'node:events'
import { isCancellation, messageOf } from '../../engine/errors.ts'
import { AS_ROOT, AS_ROOT_ADVICE, isRoot, openChromium } from './chromium/browser.ts'
import { serveWorkbench } from './chromium/server.ts'
import { openAppWindow } from './chromium/window.ts'
import { hasDisplay } from './display.ts'
import { runElectron } from './electron/launcher.ts'

const NO_WINDOW = 'No window could be opened, so visit the address above in a browser.'

interface OpenOptions {
  workspace?: string
  port?: number
  window: boolean
  noSandbox: boolean
}

/** In Electron if it can run, else in a Chromium app window, else at an address. Resolves when the user is done. */
export async function openWorkbench(options: OpenOptions): Promise<void> {
  const wantsWindow = options.window && hasDisplay()
  if (wantsWindow && options.port === undefined && (await runElectron(options))) return

  // The window starts up while the rest of main loads and the workspace opens.
  let start = (): void => {}
  const starting = new Promise<void>((resolve) => {
    start = resolve
  }).then(async () => (await import('./start.ts')).startApp({ browser: openChromium(options) }, options.workspace))
  const server = await serveWorkbench(starting, options.port)
  const window = wantsWindow ? openAppWindow(server, options) : undefined
  const stopped = Promise.race(['SIGINT', 'SIGTERM', 'SIGHUP'].map((signal) => once(process, signal)))
  start()
  try {
    const { workspace } = await starting
    if (process.stderr.isTTY)
      console.error(`Pagewalk has opened ${workspace.folder}. Ctrl+C stops it. Keep its address to yourself:`)
    console.log(server.address)
    if (isRoot() && !options.noSandbox && (window || process.stderr.isTTY)) console.error(AS_ROOT, AS_ROOT_ADVICE)
    window?.opened.catch((error) => {
      if (!isCancellation(error)) console.error(`${messageOf(error)}\n${NO_WINDOW}`)
    })
    await Promise.race(window ? [stopped, server.deserted] : [stopped])
  } finally {
    await window?.close()
    server.close()
    await (await starting).close()
  }
}
