import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { beforeEach, describe, expect, test, vi } from 'vitest'
import { UserError } from '../../../engine/errors.ts'
import { StartFailure } from '../../../main/hosts/start-failure.ts'
import { ensureBrowser } from '../../../main/setup/browser.ts'
import { ensureHost } from '../../../main/setup/host.ts'
import { scratchFolder } from '../../support/workspaces.ts'

// Nothing is really downloaded, installed or started. `gives` says which browser a step brings, named for how it fares.
const machine = vi.hoisted(() => ({}))
vi.mock('../../../main/hosts/display.ts', () => ({ hasDisplay: () => true }))
vi.mock('../../../main/hosts/electron/binary.ts', () => ({ electronPackage: () => machine.folder }))
vi.mock('../../../main/hosts/electron/launcher.ts', () => ({ findElectron: () => machine.electron }))
vi.mock('../../../main/hosts/chromium/browser.ts', () => ({
  isRoot: () => machine.root,
  async tryBrowser(program) {
    machine.ran.push(`try ${program}`)
    if (program !== 'good') throw new StartFailure(program, 'it failed', program === 'unsandboxed')
  },
}))
vi.mock('../../../main/hosts/chromium/find.ts', () => ({
  browserCandidates: () => machine.browsers,
  browsersToTry: () => machine.browsers,
  downloadFolder: 'downloads',
}))
vi.mock('../../../main/setup/run.ts', () => ({
  run(program, args) {
    const step = program === 'apt-get' ? `apt ${args[0]}` : 'download'
    machine.ran.push(step)
    if (machine.gives[step]) machine.browsers.unshift(machine.gives[step])
    return step in machine.gives
  },
}))
vi.mock('../../../main/setup/electron.ts', () => ({
  async downloadElectron() {
    if (machine.electron) return
    machine.ran.push('electron')
    throw new UserError('No network.')
  },
}))

beforeEach(() => {
  Object.assign(machine, {
    folder: scratchFolder(),
    root: false,
    electron: undefined,
    browsers: [],
    gives: {},
    ran: [],
  })
  vi.stubEnv('PAGEWALK_BROWSER', '')
  vi.spyOn(console, 'error').mockImplementation(() => {})
})

describe.runIf(process.platform === 'linux')('a browser', () => {
  test.each([
    ['that is there is used', { browsers: ['good'] }, ['try good']],
    ['is downloaded', { browsers: ['bad'], gives: { download: 'good' } }, ['try bad', 'download', 'try good']],
    [
      'comes from Debian, as root, if the download does not run',
      { root: true, gives: { download: 'bad', 'apt install': 'good' } },
      ['download', 'try bad', 'apt update', 'apt install', 'try good'],
    ],
  ])('%s, and is tried only once', async (_, state, steps) => {
    Object.assign(machine, state)
    await ensureBrowser()
    await ensureBrowser()
    expect(machine.ran).toEqual(steps)
  })

  test('that cannot be had gives the line to run', async () => {
    await expect(ensureBrowser()).rejects.toThrow('sudo apt-get install chromium')
    expect(machine.ran).toEqual(['download'])
  })

  test('that lacks its sandbox is not accepted, nor downloaded again', async () => {
    machine.gives.download = 'unsandboxed'
    for (const _ of [1, 2]) await expect(ensureBrowser()).rejects.toThrow('--no-sandbox')
    expect(machine.ran).toEqual(['download', 'try unsandboxed', 'try unsandboxed'])
  })
})

describe('npm start', () => {
  test('tries to download Electron once', async () => {
    machine.browsers = ['good']
    await ensureHost()
    await ensureHost()
    expect([machine.ran, existsSync(join(machine.folder, 'download-failed'))]).toEqual([['electron', 'try good'], true])
  })

  test('goes on without a browser if Electron may do, and looks for none once it has', async () => {
    machine.electron = {}
    await ensureHost()
    machine.electron = { record: {} }
    await ensureHost()
    expect(machine.ran).toEqual(['download'])
  })

  test('stops if neither will do, but leaves room for --no-sandbox', async () => {
    machine.electron = { record: { failure: 'it crashed' } }
    await expect(ensureHost()).rejects.toThrow('No browser')
    machine.browsers = ['unsandboxed']
    await expect(ensureHost()).resolves.toBeUndefined()
  })
})
