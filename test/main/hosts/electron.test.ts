import { join } from 'node:path'
import { app as electronApp } from 'electron'
import { expect, test, vi } from 'vitest'
import { decode, encode } from '../../../main/api/protocol.ts'
import { LiveView } from '../../../main/browser/live-view.ts'
import { menuTemplate } from '../../../main/hosts/electron/menu.ts'
import { run } from '../../../main/hosts/electron/run.ts'
import { electronBrowser, nativeView } from '../../../main/hosts/electron/tabs.ts'
import { createWindow, showWorkbench } from '../../../main/hosts/electron/window.ts'
import { startApp } from '../../../main/hosts/start.ts'
import { scratchFolder } from '../../support/workspaces.ts'

// These check our side of the host against a stand-in. test/e2e/electron.spec.ts runs the real thing where it can.
const windows = vi.hoisted(() => [])
vi.mock('electron', async () => {
  const { EventEmitter } = await import('node:events')
  const fake = (...methods) =>
    Object.assign(new EventEmitter(), Object.fromEntries(methods.map((name) => [name, vi.fn()])))
  const fakeSession = (name) =>
    Object.assign(fake('setPermissionRequestHandler', 'setPermissionCheckHandler', 'setProxy'), { name })
  const userAgent = 'Mozilla/5.0 (KHTML, like Gecko) pagewalk/0.1.0 Chrome/140.0.7339.41 Electron/38.0.0 Safari/537.36'
  const fakeContents = () =>
    Object.assign(
      fake('setWindowOpenHandler', 'setWebRTCIPHandlingPolicy', 'setAudioMuted', 'loadURL', 'reload', 'send'),
      { isDestroyed: vi.fn(), isFocused: vi.fn(), focus: vi.fn() },
      {
        session: fakeSession(''),
        ipc: fake(),
        debugger: Object.assign(fake('attach'), {
          sendCommand: vi.fn(async () => ({ frameTree: { frame: { id: 'top' } }, result: { value: userAgent } })),
        }),
      },
    )
  class BrowserWindow extends EventEmitter {
    loadURL = vi.fn(async () => {})
    webContents = fakeContents()
    contentView = fake('addChildView')
    constructor(options) {
      super()
      windows.push(Object.assign(this, { options }))
    }
  }
  class WebContentsView {
    setVisible = vi.fn()
    setBounds = vi.fn()
    webContents = fakeContents()
  }
  return {
    app: fake('setPath'),
    BrowserWindow,
    WebContentsView,
    Menu: fake('setApplicationMenu'),
    session: { fromPartition: fakeSession },
    protocol: fake('handle', 'registerSchemesAsPrivileged'),
    nativeTheme: {},
  }
})

vi.mock('../../../main/hosts/electron/single-instance.ts', () => ({ handOver: async () => ({ kind: 'handed-over' }) }))

const sent = (contents, command) => contents.debugger.sendCommand.mock.calls.findLast(([name]) => name === command)?.[1]

function prevents(emitter, name, details = {}, ...more) {
  const event = { ...details, preventDefault: vi.fn() }
  emitter.emit(name, event, ...more)
  return event.preventDefault.mock.calls.length > 0
}

const refuses = (contents, url) => prevents(contents, 'will-navigate', { url })

test('a page gets a sandbox, a partition in memory, and no permission, popup or other scheme', async () => {
  await electronBrowser().openTab('live')
  const { options, webContents } = windows.at(-1)
  const { session, ...preferences } = options.webPreferences
  expect(preferences).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false })
  expect(preferences).not.toHaveProperty('preload')
  expect(session.name).toBe('live')
  expect(session.setPermissionCheckHandler.mock.lastCall[0]()).toBe(false)
  expect(
    await new Promise((answer) => session.setPermissionRequestHandler.mock.lastCall[0](webContents, 'media', answer)),
  ).toBe(false)
  expect(webContents.setWindowOpenHandler.mock.lastCall[0]()).toEqual({ action: 'deny' })
  expect(['https://news.example/', 'pagewalk://app/'].map((url) => refuses(webContents, url))).toEqual([false, true])
})

test('a saved page has no way to the network, and is laid out as its frozen copy is', async () => {
  await electronBrowser().openTab('saved')
  const { options, webContents } = windows.at(-1)
  expect(options.webPreferences.session.setProxy).toHaveBeenCalledWith({
    proxyRules: 'http://127.0.0.1:0',
    proxyBypassRules: '<-loopback>',
  })
  expect(webContents.setWebRTCIPHandlingPolicy).toHaveBeenCalledWith('disable_non_proxied_udp')
  expect(sent(webContents, 'Emulation.setScrollbarsHidden')).toEqual({ hidden: true })
  expect(sent(webContents, 'Emulation.setEmulatedMedia').features).toMatchObject([{ value: 'light' }])
})

test('no site gets a certificate, and no session a dictionary', async () => {
  vi.stubEnv('PAGEWALK_HOME', scratchFolder())
  run({ tell() {}, trial: false })
  const choose = vi.fn()
  expect(prevents(electronApp, 'select-client-certificate', {}, null, 'news.example:443', [{}], choose)).toBe(true)
  expect(choose.mock.calls).toEqual([[]])
  const session = { setSpellCheckerLanguages: vi.fn() }
  electronApp.emit('session-created', session)
  expect(session.setSpellCheckerLanguages).toHaveBeenCalledWith([])
})

test('the live view keeps to its bounds, can be left, and gives way when the window loads afresh', async () => {
  const window = createWindow()
  const live = new LiveView(electronBrowser(), nativeView(window), () => {})
  await live.place({ x: 48.4, y: 40, width: 640, height: 500 })
  await live.go('https://news.example/')
  const [view] = window.contentView.addChildView.mock.lastCall
  expect(view.setBounds).toHaveBeenLastCalledWith({ x: 48, y: 40, width: 640, height: 500 })
  expect(sent(view.webContents, 'Emulation.setDeviceMetricsOverride')).toMatchObject({
    width: 1280,
    scale: 0.5,
    dontSetVisibleSize: true,
  })
  expect(sent(view.webContents, 'Emulation.setUserAgentOverride').userAgent).toBe(
    'Mozilla/5.0 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36',
  )
  expect(sent(view.webContents, 'Emulation.setFocusEmulationEnabled')).toEqual({ enabled: true })
  expect(prevents(view.webContents, 'will-prevent-unload')).toBe(true)

  view.webContents.isFocused.mockReturnValue(true)
  window.webContents.emit('did-navigate')
  expect(view.setVisible.mock.calls).toEqual([[true], [false]])
  expect(window.webContents.focus).toHaveBeenCalled()
})

test('a tab hears its own events, and sends nothing after a crash', async () => {
  const tab = await electronBrowser().openTab('saved')
  const { webContents } = windows.at(-1)
  const heard = vi.fn()
  tab.on('Page.loadEventFired', heard)
  webContents.debugger.emit('message', {}, 'Page.loadEventFired', { timestamp: 1 }, '')
  webContents.debugger.emit('message', {}, 'Page.loadEventFired', { timestamp: 2 }, 'frame')
  expect(heard.mock.calls).toEqual([[{ timestamp: 1 }]])
  webContents.debugger.sendCommand.mockClear()
  webContents.emit('render-process-gone')
  await expect(tab.send('Emulation.clearDeviceMetricsOverride')).rejects.toThrow('crashed')
  expect(webContents.debugger.sendCommand).not.toHaveBeenCalled()
})

test('the window stays on its own origin, and only its top frame is answered', async () => {
  const app = startApp({ browser: electronBrowser() }, join(scratchFolder(), 'workspace'))
  const window = createWindow()
  showWorkbench(window, app)
  const { webContents } = window
  expect([window.loadURL.mock.lastCall[0], 'https://news.example/'].map((url) => refuses(webContents, url))).toEqual([
    false,
    true,
  ])
  const top = { parent: null, origin: 'pagewalk://app' }
  for (const [id, senderFrame] of [
    null,
    { ...top, parent: top },
    { ...top, origin: 'https://news.example' },
    top,
  ].entries()) {
    webContents.ipc.emit('api', { senderFrame }, encode({ id, service: 'tasks', method: 'list', args: [] }))
  }
  await vi.waitFor(() => expect(webContents.send).toHaveBeenCalled(), 20_000)
  expect(webContents.send.mock.calls.map(([, bytes]) => decode(bytes))).toEqual([{ id: 3, result: [] }])
})

test.skipIf(process.platform === 'darwin')(
  'the menus show every command, and take only the keys that work everywhere',
  () => {
    const run = vi.fn()
    const command = (id, keys, whileTyping) => ({ id, title: id, keys, whileTyping, enabled: true })
    const menus = menuTemplate(
      [
        ['Label', [command('next', 'shift+ArrowDown', false)]],
        ['Go', [command('pages', 'mod+2', true)]],
      ],
      run,
    )
    const items = (label) => menus.find((menu) => menu.label === label).submenu
    expect(items('Actions')).toMatchObject([{ accelerator: 'shift+Down', registerAccelerator: false }])
    expect(items('Go')).toMatchObject([{ accelerator: 'CommandOrControl+2', registerAccelerator: true }])
    items('Go')[0].click()
    expect(run).toHaveBeenCalledWith('pages')
  },
)
