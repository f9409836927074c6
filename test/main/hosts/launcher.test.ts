import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeEach, describe, expect, test, vi } from 'vitest'
import { findChromium } from '../../../main/hosts/chromium/find.ts'
import { findElectron, runElectron } from '../../../main/hosts/electron/launcher.ts'
import { superviseElectron } from '../../../main/hosts/electron/supervise.ts'
import { remember } from '../../../main/hosts/memory.ts'
import { packageRoot } from '../../../main/paths.ts'
import { writeUnder } from '../../support/archives.ts'
import { startCli } from '../../support/cli.ts'
import { isRunning, standInBrowser, standInElectron, until } from '../../support/stand-ins.ts'
import { scratchFolder } from '../../support/workspaces.ts'

// The built app runs in a stand-in for Electron's binary, which is a shell script.
describe.skipIf(process.platform === 'win32')('the launcher', () => {
  let folder
  let options
  let said
  beforeEach(() => {
    folder = scratchFolder()
    options = { workspace: join(folder, 'study'), noSandbox: true }
    said = ''
    vi.spyOn(console, 'error').mockImplementation((line) => (said += `${line}\n`))
    // For the profiles of browsers that are killed with the stand-in.
    vi.stubEnv('TMPDIR', folder)
    vi.stubEnv('DISPLAY', 'none')
    return () => vi.useRealTimers()
  })

  const record = () => findElectron(options).record
  const allGone = (electron) => until(() => !electron.processes().some(isRunning))
  const open = (workspace = options.workspace, env = {}) => startCli(['open', workspace, '--no-sandbox'], { env })

  test.each([
    ['sandbox', /does not let it use its sandbox.*sudo chmod 4755 '.*chrome-sandbox'/s],
    ['silent-exit', 'it ended with status 0'],
    ['missing-module', 'cannot find package env-paths'],
    ['throw', 'something of ours is undefined'],
    ['preload', 'preload script failed: No such module'],
    ['load', 'could not be loaded (ERR_FAILED)'],
    ['crash', 'crashed while it loaded'],
    ['no-tab', 'the trial capture failed. No renderer'],
    ['blank', 'picture of the trial page is blank'],
  ])('gives way to Chromium after %s, ends every process, and says why', async (fault, reason) => {
    const electron = standInElectron(folder, fault)
    expect(await runElectron(options)).toBe(false)
    expect(said.slice(said.indexOf('Electron failed: '))).toMatch(reason)
    expect(said).toContain(record().failure)
    await allGone(electron)
  })

  test('reloads a window that crashed, but not without end', async () => {
    const electron = standInElectron(folder, 'crash-again')
    await findElectron(options).note()
    expect(await runElectron(options)).toBe(false)
    expect(record().failure).toContain('keeps crashing')
    expect(electron.log().filter((line) => line === 'load')).toHaveLength(3)
  })

  test.each([
    ['hang', [], 'it did not run Pagewalk in 60 seconds'],
    ['dead', ['loaded'], 'its window did not load in 60 seconds'],
    ['stuck-tab', ['loaded', 'called'], 'its trial capture did not finish in 60 seconds'],
  ])('gives each step a minute of its own: %s', async (fault, steps, reason) => {
    const electron = standInElectron(folder, fault)
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
    const taken = []
    const onStep = (step) => taken.push(step) && vi.advanceTimersByTime(59_000)
    const { outcome } = superviseElectron(electron.binary, { ...options, trial: true, onStep })
    if (steps.length === 0) onStep('none')
    else vi.advanceTimersByTime(59_000)
    await until(() => electron.processes().length === 2 && taken.length >= steps.length)
    vi.advanceTimersByTime(1000)
    expect(await outcome).toMatchObject({ kind: 'failed', failure: { reason } })
    await allGone(electron)
  })

  test('remembers a failure for this version, until it is told to try again', async () => {
    const electron = standInElectron(folder, 'silent-exit')
    const starts = async () => {
      await runElectron(options)
      return electron.processes().length / 2
    }
    expect([await starts(), await starts()]).toEqual([1, 1])
    expect(said).toMatch(/Electron failed before: it ended with status 0.*pagewalk doctor/)
    await remember('electron', { ...record(), build: 'an earlier one' })
    expect(await starts()).toBe(2)
    vi.stubEnv('PAGEWALK_HOST', 'electron')
    expect(await starts()).toBe(3)
  })

  test('opens the Chromium host instead', async () => {
    standInElectron(folder, 'preload')
    const browser = standInBrowser(join(folder, 'browser'), findChromium())
    const { output, kill } = open(options.workspace, { PAGEWALK_BROWSER: browser })
    await until(() => output.stdout.includes('http://127.0.0.1:') && existsSync(`${browser}.log`))
    expect(await kill('SIGINT')).toMatchObject({ status: 0, stderr: expect.stringContaining('opens in Chromium') })
  })

  test('makes the trial once, hands a second launch to the first, and closes the window at Ctrl+C', async () => {
    const electron = standInElectron(folder)
    const first = open()
    await until(record)
    const second = await open(join(folder, 'other'), { FAULT: 'second' }).ended
    expect(second).toMatchObject({ status: 0, stdout: '', stderr: expect.stringContaining('open already') })
    await until(() => existsSync(join(folder, 'other', 'workspace.json')))
    expect(await first.kill('SIGINT')).toMatchObject({ status: 0, stdout: '' })
    expect(electron.log()).toEqual(expect.arrayContaining(['tab', 'focus']))
    expect(record().failure).toBeUndefined()

    const again = standInElectron(folder)
    const later = open()
    await again.logs('call')
    await later.kill('SIGINT')
    expect(again.log()).toContain('trial false')
    await allGone(electron)
  })

  test('does not take a lock that nobody answers for a hand-over, nor hold it against Electron', async () => {
    standInElectron(folder, 'locked')
    expect(await runElectron(options)).toBe(false)
    expect([said, record()]).toEqual([expect.stringContaining('does not answer holds'), undefined])
  })

  test('takes neither a closed window nor Ctrl+C during the wait for a failure', async () => {
    standInElectron(folder, 'closed')
    expect(await runElectron(options)).toBe(true)
    expect(said).toContain('closed before it had loaded')

    const electron = standInElectron(folder, 'dead')
    const { kill } = open()
    await electron.logs('load')
    expect(await kill('SIGINT')).toMatchObject({ status: 0, stdout: '' })
    await allGone(electron)
    expect(record()).toBeUndefined()
  })

  test('blames a workspace that cannot be opened, not Electron', async () => {
    standInElectron(folder, 'dead')
    writeUnder(options.workspace, 'letter.txt', 'Not a workspace')
    await expect(runElectron(options)).rejects.toThrow(options.workspace)
    expect(record()).toBeUndefined()
  })

  test('never starts Electron as root unasked', async () => {
    const electron = standInElectron(folder)
    vi.spyOn(process, 'getuid').mockReturnValueOnce(0)
    expect([await runElectron({ noSandbox: false }), electron.processes()]).toEqual([false, []])
  })

  test.each([
    ['missing-module', 'Cannot find package'],
    ['preload', "The window's preload script failed"],
  ])('is missing from the desktop app, which shows %s in a dialog and ends with 1', async (fault, reason) => {
    const { binary } = standInElectron(folder, fault)
    expect(await once(spawn(binary, [packageRoot, options.workspace], { stdio: 'ignore' }), 'exit')).toEqual([1, null])
    expect(readFileSync(process.env.STAND_IN_LOG, 'utf8')).toContain(`dialog ${reason}`)
  })
})
