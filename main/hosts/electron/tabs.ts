import { BrowserWindow, type Session, session, type WebContents, WebContentsView, type WebPreferences } from 'electron'
import { VIEWPORT } from '../../../engine/page/page.ts'
import { createTab, tabClosed, tabCrashed } from '../../browser/connection.ts'
import type { NativeView } from '../../browser/live-view.ts'
import type { Browser, Tab, TabKind } from '../../browser/tab.ts'
import { loopbackOnly } from '../../fetch/loopback.ts'
import { upstreamRules } from '../../fetch/upstream.ts'

const sessions = new Map<TabKind, Promise<Session>>()

/** Without `persist:`, a partition keeps cookies and caches in memory. */
async function untrustedSession(kind: TabKind): Promise<Session> {
  const partition = session.fromPartition(kind)
  // Electron grants every permission unless both handlers are set.
  partition.setPermissionRequestHandler((_contents, _permission, answer) => answer(false))
  partition.setPermissionCheckHandler(() => false)
  partition.on('will-download', (event) => event.preventDefault())
  if (kind === 'saved') {
    // The protocol answers every request. A proxy on a port that cannot exist stops sockets and early connections.
    await partition.setProxy({ proxyRules: 'http://127.0.0.1:0', proxyBypassRules: '<-loopback>' })
  } else {
    // The system's proxy would find the hosts that the resolver is told not to.
    await partition.setProxy(upstreamRules() ?? { mode: loopbackOnly() ? 'direct' : 'system' })
  }
  return partition
}

async function untrustedPreferences(kind: TabKind): Promise<WebPreferences> {
  const partition = sessions.get(kind) ?? untrustedSession(kind)
  sessions.set(kind, partition)
  return {
    session: await partition,
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
    spellcheck: false,
    disableDialogs: true,
  }
}

async function attach(contents: WebContents, destroy: () => void): Promise<Tab> {
  // Electron would otherwise stay, without a word, on a page that asks not to be left.
  contents.on('will-prevent-unload', (event) => event.preventDefault())
  contents.setWindowOpenHandler(() => ({ action: 'deny' }))
  contents.on('will-navigate', (event) => {
    if (!/^https?:/.test(event.url)) event.preventDefault()
  })
  // Commands wait for ever on contents that have never navigated.
  await contents.loadURL('about:blank')
  const protocol = contents.debugger
  protocol.attach()
  const connection = createTab({
    send: (method, params, sessionId) =>
      sessionId ? protocol.sendCommand(method, params, sessionId) : protocol.sendCommand(method, params),
    close: async () => {
      if (!contents.isDestroyed()) destroy()
    },
  })
  // The tab's own events come with an empty session id.
  protocol.on('message', (_event, method, params, sessionId) =>
    connection.receive(method, params, sessionId || undefined),
  )
  protocol.on('detach', () => connection.fail(tabClosed()))
  // A failed tab sends no more commands, which matters: emulating a device in a crashed page can end the whole app.
  contents.on('render-process-gone', () => connection.fail(tabCrashed()))
  // A page must be measured as its frozen copy is shown, whatever the system's scroll bars and theme.
  const { tab } = connection
  await tab.send('Emulation.setScrollbarsHidden', { hidden: true })
  await tab.send('Emulation.setEmulatedMedia', { features: [{ name: 'prefers-color-scheme', value: 'light' }] })
  return tab
}

export function electronBrowser(): Browser {
  const windows = new Set<BrowserWindow>()
  return {
    async openTab(kind) {
      // A hidden window draws nothing, and a screenshot of it hangs, unless it renders offscreen.
      const webPreferences = { ...(await untrustedPreferences(kind)), offscreen: true, backgroundThrottling: false }
      const window = new BrowserWindow({ ...VIEWPORT, useContentSize: true, show: false, webPreferences })
      windows.add(window)
      window.on('closed', () => windows.delete(window))
      window.webContents.setAudioMuted(true)
      // WebRTC goes round a proxy unless it is told not to.
      if (kind === 'saved') window.webContents.setWebRTCIPHandlingPolicy('disable_non_proxied_udp')
      return attach(window.webContents, () => window.destroy())
    },
    // Electron starts without its sandbox only when it is told to.
    checkAddress() {},
    async close() {
      for (const window of windows) window.destroy()
    },
  }
}

export function nativeView(window: BrowserWindow): NativeView {
  let view: WebContentsView | undefined
  let bounds: Parameters<NativeView['place']>[0]

  function place(next: typeof bounds): void {
    bounds = next
    // The keys must not go on to a hidden page. One that has closed itself leaves its view without contents.
    if (!bounds && view?.webContents?.isFocused()) window.webContents.focus()
    view?.setVisible(bounds !== undefined)
    if (!bounds) return
    const { x, y, width, height } = bounds
    view?.setBounds({ x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(height) })
  }

  // A window that loads afresh, as it does for another workspace, has not put the view away.
  window.webContents.on('did-navigate', () => place(undefined))

  return {
    place,
    async openTab() {
      const opened = new WebContentsView({ webPreferences: await untrustedPreferences('live') })
      view = opened
      window.contentView.addChildView(opened)
      place(bounds)
      return attach(opened.webContents, () => {
        window.contentView.removeChildView(opened)
        opened.webContents.close()
        view = undefined
      })
    },
  }
}
