import { join } from 'node:path'
import { BrowserWindow, dialog, type IpcMainEvent, Menu, nativeTheme, protocol, shell } from 'electron'
import type { App } from '../../api/app.ts'
import { Gateway } from '../../api/gateway.ts'
import { TOKEN } from '../../api/token.ts'
import { windowFile } from '../../api/window-files.ts'
import { packageRoot } from '../../paths.ts'
import { webAddress } from '../../sources/addresses.ts'
import { CHANNELS, type MenuGroups } from './bridge.ts'
import { menuTemplate } from './menu.ts'

export const SCHEME = 'pagewalk'
const ORIGIN = `${SCHEME}://app`

export function createWindow(): BrowserWindow {
  const window = new BrowserWindow({
    title: 'Pagewalk',
    width: 1440,
    height: 900,
    minWidth: 960,
    minHeight: 600,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#1b1d22' : '#ffffff',
    webPreferences: {
      preload: join(packageRoot, 'out', 'preload', 'preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  })
  const contents = window.webContents
  contents.session.setPermissionRequestHandler((_contents, permission, answer) =>
    answer(permission === 'clipboard-sanitized-write'),
  )
  contents.session.setPermissionCheckHandler((_contents, permission) => permission === 'clipboard-sanitized-write')
  // A reload raises this event too.
  contents.on('will-navigate', (event) => {
    if (!event.url.startsWith(`${ORIGIN}/#`)) event.preventDefault()
  })
  contents.setWindowOpenHandler(({ url }) => {
    if (webAddress(url)) shell.openExternal(url)
    return { action: 'deny' }
  })
  // The window objects to closing while an edit is unsaved, and Electron would then just stay open without a word.
  contents.on('will-prevent-unload', (event) => {
    const question = { message: 'Some edits are not saved yet.', buttons: ['Stay', 'Leave without them'], cancelId: 0 }
    if (dialog.showMessageBoxSync(window, { type: 'warning', ...question }) === 1) event.preventDefault()
  })
  return window
}

/** Serves the renderer, and carries the API and the menus between it and main. */
export function showWorkbench(window: BrowserWindow, app: Promise<App>): void {
  const contents = window.webContents
  protocol.handle(SCHEME, async ({ url }) => {
    const { body, ...head } = await windowFile(app, ORIGIN, new URL(url).pathname)
    return new Response(body as BodyInit, head)
  })

  const send = (channel: string, payload: unknown): void => {
    if (!contents.isDestroyed()) contents.send(channel, payload)
  }
  const gateway = new Gateway(app)
  let connection = gateway.connect((bytes) => send(CHANNELS.api, bytes))
  // A reloaded window numbers its calls afresh, and must not get the answers to its earlier ones.
  contents.on('did-start-navigation', ({ isMainFrame, isSameDocument }) => {
    if (!isMainFrame || isSameDocument) return
    connection.close()
    connection = gateway.connect((bytes) => send(CHANNELS.api, bytes))
  })

  /** Frozen copies lie in frames of the same origin, so only the top frame is heard. */
  function hear<Payload>(channel: string, listener: (payload: Payload) => void): void {
    contents.ipc.on(channel, ({ senderFrame }: IpcMainEvent, payload: Payload) => {
      if (senderFrame?.parent === null && senderFrame.origin === ORIGIN) listener(payload)
    })
  }
  hear<Uint8Array>(CHANNELS.api, (bytes) => connection.receive(bytes))
  hear<MenuGroups>(CHANNELS.menu, (groups) => {
    const template = menuTemplate(groups, (id) => {
      contents.focus()
      send(CHANNELS.menu, id)
    })
    Menu.setApplicationMenu(Menu.buildFromTemplate(template))
  })

  // This also rejects if the window is closed or reloaded meanwhile. `watchWindow` hears of real failures.
  window.loadURL(`${ORIGIN}/#${TOKEN}`).catch(() => {})
}
