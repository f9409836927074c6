import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import { MachineError, messageOf } from '../../engine/errors.ts'
import { atExit } from '../at-exit.ts'
import { Capturer } from '../browser/capturer.ts'
import { withPartial } from '../disk/partial.ts'
import { userFolder } from '../paths.ts'
import { inWords } from '../system-error.ts'
import { AS_ROOT, AS_ROOT_ADVICE, type ChromiumOptions, isRoot, openChromium, tryBrowser } from './chromium/browser.ts'
import { browserAdvice, NoBrowser } from './chromium/choose.ts'
import { browserCandidates } from './chromium/find.ts'
import { serveWorkbench } from './chromium/server.ts'
import { openAppWindow } from './chromium/window.ts'
import { hasDisplay } from './display.ts'
import { electronBinary, electronPackage } from './electron/binary.ts'
import { electronAdvice, findElectron } from './electron/launcher.ts'
import { superviseElectron } from './electron/supervise.ts'
import { remember } from './memory.ts'
import { inTime, START_SECONDS } from './program.ts'
import { startApp } from './start.ts'
import { StartFailure } from './start-failure.ts'
import { trialCapture, trialScreenshot } from './trial.ts'

export interface Check {
  name: 'Data folder' | 'Browser' | 'Sandbox' | 'Capture' | 'Screenshot' | 'Chromium window' | 'Electron'
  status: 'ok' | 'warning' | 'failed' | 'skipped'
  detail: string
  advice?: string
}

export interface Diagnosis {
  /** Commands can capture, and the workbench opens: in a window, if there is a display. */
  ok: boolean
  opensIn: 'electron' | 'chromium' | 'address' | 'nowhere'
  canCapture: boolean
  checks: Check[]
}

type Finding = Omit<Check, 'name'>
/** Says whether the check passed. */
type Report = (name: Check['name'], finding: Finding) => boolean

const ok = (detail: string): Finding => ({ status: 'ok', detail })
const skipped = (detail: string, advice?: string): Finding => ({ status: 'skipped', detail, advice })
const failed = (error: unknown, advice?: string): Finding => ({ status: 'failed', detail: messageOf(error), advice })

const NO_DISPLAY = skipped('There is no display.')
const NEEDS_BROWSER = skipped('It needs a browser.')
const ANOTHER_BROWSER = 'Update the browser, or set PAGEWALK_BROWSER to another.'

/** Gives the first that starts. */
async function checkBrowsers(options: ChromiumOptions, report: Report): Promise<string | undefined> {
  const failures: StartFailure[] = []
  const candidates = browserCandidates()
  let chosen: string | undefined
  for (const program of candidates) {
    try {
      report('Browser', ok(`${program} starts (${await tryBrowser(program, options)}).`))
      chosen ??= program
    } catch (error) {
      if (error instanceof StartFailure) failures.push(error)
      const isLastHope = !chosen && program === candidates.at(-1)
      report('Browser', failed(error, isLastHope ? browserAdvice(failures) : undefined))
    }
  }
  if (candidates.length === 0) report('Browser', failed('None was found.', browserAdvice([])))
  return chosen
}

function sandboxFinding({ noSandbox }: ChromiumOptions): Finding {
  if (noSandbox) return { status: 'warning', detail: 'It is off, as you asked. Visit only pages that you trust.' }
  if (isRoot()) return { status: 'warning', detail: AS_ROOT, advice: AS_ROOT_ADVICE }
  return ok('The browser runs with its sandbox.')
}

async function checkCapture(options: ChromiumOptions, report: Report): Promise<boolean> {
  const browser = openChromium(options)
  const capturer = new Capturer(browser)
  let name: Check['name'] = 'Capture'
  try {
    const snapshot = await trialCapture(capturer)
    report(name, ok('A trial page was laid out and frozen.'))
    name = 'Screenshot'
    await trialScreenshot(capturer, snapshot)
    return report(name, ok('Its picture shows the page.'))
  } catch (error) {
    return report(name, failed(error, ANOTHER_BROWSER))
  } finally {
    await browser.close()
  }
}

/** Gives the browser that showed it. */
async function checkAppWindow(options: ChromiumOptions, report: Report): Promise<string | undefined> {
  const app = await startApp({ browser: openChromium(options) }, join(userFolder(), 'empty'))
  const server = await serveWorkbench(Promise.resolve(app))
  const window = openAppWindow(server, options)
  try {
    const program = await window.opened
    await inTime(server.called, () => new MachineError(`The workbench did not load in ${START_SECONDS} seconds.`))
    report('Chromium window', ok(`The workbench loads in ${program}.`))
    return program
  } catch (error) {
    const advice = 'Start Pagewalk from your desktop, or run “pagewalk --no-window” and visit its address.'
    report('Chromium window', failed(error instanceof NoBrowser ? error.findings : error, advice))
    return undefined
  } finally {
    await window.close()
    server.close()
    await app.close()
  }
}

async function electronFinding(options: ChromiumOptions): Promise<Finding> {
  if (process.env.PAGEWALK_HOST === 'chromium') return skipped('PAGEWALK_HOST is chromium.')
  if (!hasDisplay()) return NO_DISPLAY
  if (!electronPackage()) return skipped('It is not installed, and not needed.')
  if (!electronBinary())
    return skipped('It is not downloaded, and not needed.', 'To have it, run “npm run setup -- electron”.')
  const electron = findElectron(options)
  if (!electron) return skipped('As root it runs only with --no-sandbox.')

  let isReady = false
  const running = superviseElectron(electron.binary, {
    ...options,
    workspace: join(userFolder(), 'empty'),
    trial: true,
    onStep(step) {
      isReady = step === 'ready'
      if (isReady) running.kill()
    },
  })
  const outcome = await running.outcome.finally(atExit(running.kill))
  if (isReady) return ok('The workbench loads, and a trial capture and its picture work.')
  if (!('failure' in outcome)) return skipped('Its window was closed before the trial had ended.')
  return failed(outcome.failure, electronAdvice(outcome.failure))
}

/** The trials get a data folder of their own inside the user's, so that they meet its limits and change nothing. */
async function inTrialFolder(work: () => Promise<void>): Promise<void> {
  const named = process.env.PAGEWALK_HOME
  const home = userFolder()
  await withPartial(join(home, 'doctor'), async (folder) => {
    await mkdir(folder, { recursive: true })
    process.env.PAGEWALK_HOME = folder
    await work().finally(() => {
      process.env.PAGEWALK_HOME = named ?? ''
    })
  })
}

/** Tries all that a launch depends on, and lets later launches use what worked. */
export async function diagnose(options: ChromiumOptions, onCheck: (check: Check) => void): Promise<Diagnosis> {
  const checks: Check[] = []
  const report: Report = (name, finding) => {
    checks.push({ name, ...finding })
    onCheck({ name, ...finding })
    return finding.status === 'ok'
  }
  const home = userFolder()
  let browser: string | undefined
  let electron: Finding | undefined
  let [canCapture, hasWindow] = [false, false]

  async function checkChromium(): Promise<void> {
    browser = await checkBrowsers(options, report)
    if (!browser) return void report('Capture', NEEDS_BROWSER)
    await remember('browser', browser)
    report('Sandbox', sandboxFinding(options))
    canCapture = await checkCapture(options, report)
  }

  try {
    await inTrialFolder(async () => {
      report('Data folder', ok(`${home} can be written to.`))
      await checkChromium()
      if (!hasDisplay() || !browser) report('Chromium window', hasDisplay() ? NEEDS_BROWSER : NO_DISPLAY)
      else {
        const shownBy = await checkAppWindow(options, report)
        hasWindow = shownBy !== undefined
        browser = shownBy ?? browser
      }
      electron = await electronFinding(options)
      report('Electron', electron)
    })
  } catch (error) {
    if (checks.length > 0) throw error
    const advice = 'Allow writing to it, or set PAGEWALK_HOME to another folder.'
    report('Data folder', failed(`${home} cannot be written to: ${inWords(error)}.`, advice))
    await checkChromium()
    return { ok: false, opensIn: 'nowhere', canCapture, checks }
  }

  if (browser) await remember('browser', browser)
  const hasElectron = electron?.status === 'ok'
  if (hasElectron) await findElectron(options)?.note()
  // Where no window opens at all, the display is more likely at fault.
  else if (electron?.status === 'failed' && hasWindow) await findElectron(options)?.note('it failed its trial')
  const opensIn = hasElectron ? 'electron' : hasWindow ? 'chromium' : 'address'
  return { ok: canCapture && (opensIn !== 'address' || !hasDisplay()), opensIn, canCapture, checks }
}
