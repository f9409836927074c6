import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest'
import { MachineError } from '../../../engine/errors.ts'
import { openChromium } from '../../../main/hosts/chromium/browser.ts'
import { browserCandidates, findChromium } from '../../../main/hosts/chromium/find.ts'
import { serveWorkbench } from '../../../main/hosts/chromium/server.ts'
import { openAppWindow } from '../../../main/hosts/chromium/window.ts'
import { isRunning, standInBrowser, until, writeProgram } from '../../support/stand-ins.ts'
import { scratchFolder } from '../../support/workspaces.ts'

vi.mock('env-paths', () => ({ default: () => ({ cache: '/no/downloads' }) }))

const real = findChromium()
const NO_SANDBOX = `case "$*" in *--version*) exit 0;; esac
echo '[1:1:FATAL:zygote_host_impl_linux.cc:128] No usable sandbox!' >&2; exit 133`

describe.runIf(process.platform === 'linux')('choosing a browser', () => {
  let folder
  let bin
  beforeEach(() => {
    folder = scratchFolder()
    bin = join(folder, 'bin')
    vi.spyOn(console, 'error').mockImplementation(() => {})
    return () => vi.useRealTimers()
  })

  const browserAt = (name, before) => standInBrowser(join(bin, name), real, before)
  const startsOf = (program) =>
    existsSync(`${program}.log`) ? readFileSync(`${program}.log`, 'utf8').trim().split('\n') : []
  function onlyOurs() {
    vi.stubEnv('PATH', [bin, bin].join(delimiter))
    vi.stubEnv('PAGEWALK_BROWSER', '')
  }
  async function openTab() {
    const browser = openChromium()
    await browser.openTab('saved').finally(() => browser.close())
  }
  async function openWindow() {
    const server = await serveWorkbench(new Promise(() => {}), 0)
    const window = openAppWindow({ ...server, hasUsualPort: true }, {})
    onTestFinished(() => window.close().finally(server.close))
    return window.opened
  }

  test('costs no start of its own, and a browser that fails is passed over from then on', async () => {
    const [broken, working] = [browserAt('chromium', NO_SANDBOX), browserAt('google-chrome')]
    onlyOurs()
    await openTab()
    await openTab()
    expect([startsOf(broken).length, startsOf(working).length]).toEqual([1, 2])
    expect(console.error).toHaveBeenLastCalledWith(expect.stringMatching(/its sandbox.* uses .*google-chrome/))
    expect(startsOf(working)[0]).toContain('--do-not-de-elevate --edge-skip-compat-layer-relaunch')
  })

  test('never gives up the sandbox, and says what is wrong with each and what to do', async () => {
    const programs = [
      browserAt('chromium', NO_SANDBOX),
      browserAt('microsoft-edge', 'echo "libnss3.so: missing" >&2; exit 127'),
    ]
    onlyOurs()
    const user = vi.spyOn(process, 'getuid').mockReturnValue(1000)
    const error = await openTab().catch((error) => error)
    user.mockRestore()
    expect(error).toBeInstanceOf(MachineError)
    expect(error.message).toMatch(/chromium did not start: .* sandbox.*edge did not start: .*libnss3.*snap install/)
    expect(programs.flatMap(startsOf).map((flags) => flags.includes('--no-sandbox'))).toEqual([false, false])
  })

  test('says what to install if there is none, and keeps to the one that is named', async () => {
    onlyOurs()
    await expect(openTab()).rejects.toThrow(/No browser was found.*apt-get install chromium/)
    browserAt('chromium')
    for (const mistyped of ['chrome', 'chromium/chrome']) {
      vi.stubEnv('PAGEWALK_BROWSER', join(bin, mistyped))
      await expect(openTab()).rejects.toThrow(/no such program.*PAGEWALK_BROWSER/)
    }
  })

  test('ends one that never answers, with all that it has started', async () => {
    const pids = join(folder, 'pids')
    const program = browserAt('chromium', `/bin/sleep 600 & echo $$ $! > "${pids}"; wait`)
    vi.stubEnv('PAGEWALK_BROWSER', program)
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
    const opening = openTab()
    await until(() => existsSync(pids) && readFileSync(pids, 'utf8'))
    vi.advanceTimersByTime(60_000)
    await expect(opening).rejects.toThrow('no answer in 60 seconds')
    await until(() => !readFileSync(pids, 'utf8').trim().split(' ').some(isRunning))
  })

  test('takes the snap last, and puts its profiles where it may write', async () => {
    const confined = 'case "$*" in *--user-data-dir=$HOME/snap/chromium/common/*) ;; *) exit 21;; esac'
    const snap = standInBrowser(join(folder, 'snap-tools', 'snap'), real, confined)
    const other = browserAt('google-chrome', 'exit 1')
    symlinkSync(snap, join(bin, 'chromium'))
    writeProgram(join(bin, 'chromium-browser'), 'exit 1; exec /snap/bin/chromium "$@"')
    onlyOurs()
    vi.stubEnv('HOME', folder)
    expect(browserCandidates()).toEqual([other, join(bin, 'chromium')])
    await openTab()
    expect(readdirSync(join(folder, 'snap', 'chromium', 'common'))).toEqual([])
    expect(await openWindow()).toBe(join(bin, 'chromium'))
  })

  test('goes on to the next if one shows no window', async () => {
    browserAt('chromium', 'case "$*" in *--app=*) exit 21;; esac')
    const working = browserAt('google-chrome')
    onlyOurs()
    expect(await openWindow()).toBe(working)
  })
})
