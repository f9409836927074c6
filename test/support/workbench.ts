import { type ChildProcess, execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { promisify } from 'node:util'
import { chromium, type Page } from '@playwright/test'
import { findChromium } from '../../main/hosts/chromium/find.ts'
import { UNUSED_FEATURES } from '../../main/hosts/chromium/switches.ts'
import { packageRoot } from '../../main/paths.ts'

export const LAUNCH_OPTIONS = {
  executablePath: findChromium(),
  args: [
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
    `--disable-features=${UNUSED_FEATURES}`,
  ],
}

export const CONTEXT_OPTIONS = { viewport: { width: 1280, height: 720 } }

/** The built workbench, run as a user runs it, with a home of its own. */
export class Workbench {
  /** For a test's own files; removed by `dispose`. */
  readonly scratch = mkdtempSync(join(tmpdir(), 'pagewalk-test-'))
  home = join(this.scratch, 'home')
  cli = join(packageRoot, 'out', 'main', 'cli.js')
  /** Left unset, the workbench opens its first workspace, with the sample pages. */
  workspace: string | undefined
  address = ''
  private child: ChildProcess | undefined

  private get options() {
    return { cwd: this.scratch, env: { ...process.env, PAGEWALK_HOME: this.home, PAGEWALK_LOOPBACK_ONLY: '1' } }
  }

  /** Runs another command with the same home, and returns its standard output. */
  async run(...args: string[]) {
    return (await promisify(execFile)(process.execPath, [this.cli, ...args], this.options)).stdout
  }

  /** Starts it, or starts it again on the same port, and shows it in the page if there is one. */
  async start(page?: Page) {
    await this.stop()
    const port = this.address ? new URL(this.address).port : '0'
    const args = [this.cli, 'open', ...(this.workspace ? [this.workspace] : []), '--no-window', '--port', port]
    const child = spawn(process.execPath, args, { ...this.options, stdio: ['ignore', 'pipe', 'inherit'] })
    this.child = child
    const lines = createInterface(child.stdout)[Symbol.asyncIterator]()
    this.address = (await lines.next()).value
    if (!this.address) throw new Error('The workbench ended without printing its address.')
    if (!page) return
    if (page.url() !== 'about:blank') await page.goto('about:blank')
    await page.goto(this.address)
    await page.getByRole('navigation', { name: 'Screens' }).waitFor()
  }

  async stop(signal: NodeJS.Signals = 'SIGTERM') {
    const { child } = this
    if (child?.kill(signal)) await once(child, 'exit')
    this.child = undefined
  }

  async dispose() {
    await this.stop()
    rmSync(this.scratch, { recursive: true, force: true })
  }
}

export async function goTo(page: Page, screen: string) {
  await page.getByRole('navigation', { name: 'Screens' }).getByRole('button', { name: screen, exact: true }).click()
}

/** Waits until the Label screen shows a frozen page and its blocks. */
export async function rankedPageShown(page: Page) {
  await page.locator('.frozen-page[data-ready=true]').waitFor()
  await page.getByRole('treeitem').first().waitFor()
}

/** Chooses a command in the palette. */
export async function runCommand(page: Page, title: string) {
  await page.keyboard.press('ControlOrMeta+k')
  await page.getByRole('combobox', { name: 'Find a command' }).fill(title)
  await page.keyboard.press('Enter')
}

/** Answers the open dialog of `pickFiles` or `pickSavePath`. */
export async function choosePath(page: Page, path: string) {
  await page.getByLabel('Name or path').fill(path)
  await page.keyboard.press('Enter')
}

/** For scripts outside the test runner: opens the workbench in a browser, and closes both afterwards. */
export async function withWorkbench<T>(
  settings: Partial<Pick<Workbench, 'workspace' | 'home' | 'cli'>>,
  use: (page: Page, workbench: Workbench) => Promise<T>,
) {
  const workbench = Object.assign(new Workbench(), settings)
  const browser = await chromium.launch(LAUNCH_OPTIONS)
  try {
    const page = await (await browser.newContext(CONTEXT_OPTIONS)).newPage()
    page.on('pageerror', (error) => console.error(error))
    await workbench.start(page)
    return await use(page, workbench)
  } finally {
    await browser.close()
    await workbench.dispose()
  }
}
