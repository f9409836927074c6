import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { findChromium } from '../../../main/hosts/chromium/find.ts'
import { findElectron } from '../../../main/hosts/electron/launcher.ts'
import { writeUnder } from '../../support/archives.ts'
import { startCli } from '../../support/cli.ts'
import { standInElectron, writeProgram } from '../../support/stand-ins.ts'
import { scratchFolder } from '../../support/workspaces.ts'

async function doctor(env) {
  const { status, stdout } = await startCli(['doctor', '--json', '--no-sandbox'], { env }).ended
  const { checks, ...diagnosis } = JSON.parse(stdout)
  return { status, ...diagnosis, ...Object.fromEntries(checks.map((check) => [check.name, check.status])) }
}

describe.runIf(process.platform === 'linux')('doctor', () => {
  test('tries both hosts, lets a launch use Electron again, and touches no workspace', async () => {
    const folder = scratchFolder()
    standInElectron(folder)
    await findElectron({ noSandbox: true }).note('it crashed')
    const windowless = writeProgram(join(folder, 'browser'), `exec "${findChromium()}" --headless "$@"`)
    expect(await doctor({ DISPLAY: 'none', PAGEWALK_BROWSER: windowless, TMPDIR: folder })).toMatchObject({
      status: 0,
      opensIn: 'electron',
      Sandbox: 'warning',
      Capture: 'ok',
      Screenshot: 'ok',
      'Chromium window': 'ok',
      Electron: 'ok',
    })
    expect(findElectron({ noSandbox: true }).record).toEqual({ build: expect.any(String) })
    expect(readdirSync(process.env.PAGEWALK_HOME)).toEqual(['hosts'])
  })

  test('fails where no window opens, but not where there is no display', async () => {
    const folder = scratchFolder()
    standInElectron(folder, 'preload')
    const script = `case "$*" in *--app=*) exit 1;; esac\nexec "${findChromium()}" "$@"`
    const env = { PAGEWALK_BROWSER: writeProgram(join(folder, 'browser'), script), WAYLAND_DISPLAY: '' }
    const both = (status) => ({ opensIn: 'address', canCapture: true, 'Chromium window': status, Electron: status })
    expect(await doctor({ ...env, DISPLAY: 'none' })).toMatchObject({ status: 1, ...both('failed') })
    expect(await doctor({ ...env, DISPLAY: '' })).toMatchObject({ status: 0, ...both('skipped') })
  })

  test('says what to do about a browser and a data folder that are of no use', async () => {
    const home = writeUnder(scratchFolder(), 'a-file', '')
    const { status, stdout } = await startCli(['doctor'], { env: { PAGEWALK_BROWSER: home, PAGEWALK_HOME: home } })
      .ended
    expect(status).toBe(1)
    expect(stdout).toMatch(/FAILED +Data folder.*\n.*PAGEWALK_HOME.*\nFAILED +Browser.*\n.*PAGEWALK_BROWSER/)
  })
})
