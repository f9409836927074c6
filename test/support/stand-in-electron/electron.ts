// As much of Electron as a launch uses. Hidden windows are tabs of a real Chromium; the workbench's window is made up.
import { EventEmitter, once } from 'node:events'
import { appendFileSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { encode as encodePng } from 'fast-png'
import { encode } from '../../../main/api/protocol.ts'
import { findChromium } from '../../../main/hosts/chromium/find.ts'
import { launchChromium } from '../../../main/hosts/chromium/launch.ts'

export const fault = process.env.FAULT
export const note = (...lines) => appendFileSync(process.env.STAND_IN_LOG, `${lines.join('\n')}\n`)

const having = (...methods) =>
  Object.assign(new EventEmitter(), Object.fromEntries(methods.map((name) => [name, () => {}])))
const newSession = () => having('setPermissionRequestHandler', 'setPermissionCheckHandler', 'setProxy')

const paths = {}
const ready = once(process, 'stand-in-ready')
export const becomeReady = () => process.emit('stand-in-ready')

export const app = Object.assign(new EventEmitter(), {
  whenReady: () => ready,
  setPath: (name, path) => (paths[name] = path),
  getPath: (name) => paths[name],
  exit: (status) => process.exit(status),
  requestSingleInstanceLock(data) {
    const [lock, letter] = ['lock', 'letter'].map((name) => join(paths.userData, name))
    if (fault === 'locked') return false
    if (existsSync(lock) && fault === 'second') {
      writeFileSync(letter, JSON.stringify(data))
      process.kill(Number(readFileSync(lock, 'utf8')), 'SIGUSR2')
      return false
    }
    process.on('SIGUSR2', () => app.emit('second-instance', {}, [], '', JSON.parse(readFileSync(letter, 'utf8'))))
    process.on('exit', () => rmSync(lock, { force: true }))
    writeFileSync(lock, `${process.pid}`)
    return true
  },
})

export const dialog = {
  showErrorBox: (_title, text) => note(`dialog ${text}`),
  showMessageBox: async (_window, { message }) => note(`dialog ${message}`),
}
export const Menu = having('setApplicationMenu')
export const protocol = having('handle', 'registerSchemesAsPrivileged')
export const session = { fromPartition: newSession }
export const [nativeTheme, shell, WebContentsView] = [{}, {}, class {}]

function loadWorkbench(window) {
  const contents = window.webContents
  note('load')
  if (fault === 'preload') return contents.emit('preload-error', {}, 'preload.cjs', new Error('No such module'))
  if (fault === 'load') return contents.emit('did-fail-load', {}, -2, 'ERR_FAILED', '', true)
  if (fault === 'closed') return window.destroy()
  if (fault === 'dead') return
  if (fault !== 'crash') {
    const senderFrame = { parent: null, origin: 'pagewalk://app' }
    contents.ipc.emit('api', { senderFrame }, encode({ id: 1, service: 'tasks', method: 'list', args: [] }))
    note('call')
  }
  if (fault?.startsWith('crash')) contents.emit('render-process-gone', {}, { reason: 'crashed' })
}

async function becomeTab({ debugger: protocol }) {
  note('tab')
  if (fault === 'stuck-tab') await new Promise(() => {})
  if (fault === 'no-tab') throw new Error('No renderer')
  const chromium = await launchChromium(findChromium(), ['--no-sandbox', '--host-resolver-rules=MAP * ~NOTFOUND'], {
    onEvent: ({ method, params, sessionId }) =>
      sessionId && protocol.emit('message', {}, method, params, sessionId === protocol.own ? '' : sessionId),
  })
  const { targetId } = await chromium.send('Target.createTarget', { url: 'about:blank' })
  protocol.own = (await chromium.send('Target.attachToTarget', { targetId, flatten: true })).sessionId
  const blank = Buffer.from(encodePng({ width: 1, height: 1, data: new Uint8Array(4) })).toString('base64')
  protocol.sendCommand = async (method, params, sessionId = protocol.own) =>
    fault === 'blank' && method === 'Page.captureScreenshot'
      ? { data: blank }
      : chromium.send(method, params, sessionId)
  protocol.once('detach', chromium.close)
}

export class BrowserWindow extends EventEmitter {
  #isDestroyed = false
  isDestroyed = () => this.#isDestroyed
  isMinimized = () => false
  focus = () => note('focus')
  webContents = Object.assign(having('setWindowOpenHandler', 'setWebRTCIPHandlingPolicy', 'setAudioMuted', 'send'), {
    session: newSession(),
    ipc: new EventEmitter(),
    debugger: having('attach'),
    isDestroyed: this.isDestroyed,
    loadURL: () => becomeTab(this.webContents),
    reload: () => setImmediate(loadWorkbench, this),
  })

  constructor() {
    super()
    if (fault === 'throw') throw new TypeError('Something of ours is undefined')
  }

  async loadURL() {
    // Electron answers this signal by closing its windows.
    process.once('SIGTERM', () => this.destroy())
    setImmediate(loadWorkbench, this)
    if (fault === 'closed') throw new Error('ERR_FAILED (-2)')
  }

  destroy() {
    this.#isDestroyed = true
    this.webContents.debugger.emit('detach')
    note('closed')
    this.emit('closed')
  }
}
