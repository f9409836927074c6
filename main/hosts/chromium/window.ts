import { spawn } from 'node:child_process'
import { mkdtempSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { loopbackOnly } from '../../fetch/loopback.ts'
import { userFolder } from '../../paths.ts'
import { type ChromiumOptions, isRoot, ONLY_LOOPBACK } from './browser.ts'
import { findChromium } from './find.ts'
import { QUIET_FLAGS, UNUSED_FEATURES } from './launch.ts'
import type { WorkbenchServer } from './server.ts'

const NO_WINDOW = 'No window could be opened, so visit the address above in a browser.'

/** Shows the workbench in a Chromium window without tabs or an address bar. */
export function openAppWindow(
  server: WorkbenchServer,
  { noSandbox }: ChromiumOptions,
): { close(): Promise<void> } | undefined {
  const program = findChromium()
  if (!program) return void console.error(NO_WINDOW)
  // Chromium gives a profile one process, so a second launch needs a profile of its own.
  const profile = server.hasUsualPort ? join(userFolder(), 'window') : mkdtempSync(join(tmpdir(), 'pagewalk-window-'))
  const unsandboxed = noSandbox || isRoot()
  const flags = [
    ...QUIET_FLAGS,
    `--user-data-dir=${profile}`,
    `--app=${server.ticket()}`,
    '--window-size=1440,900',
    `--disable-features=${UNUSED_FEATURES}`,
    // The second keeps a warning about the first from covering the top of the window.
    ...(unsandboxed ? ['--no-sandbox', '--test-type'] : []),
    ...(unsandboxed || loopbackOnly() ? [ONLY_LOOPBACK, '--no-proxy-server'] : []),
  ]
  const child = spawn(program, flags, { stdio: 'ignore' }).on('error', () => {})
  const ended = new Promise<void>((resolve) => {
    child.once('close', (status) => {
      if (status !== 0 && !child.killed) console.error(NO_WINDOW)
      resolve()
    })
  })
  return {
    async close() {
      child.kill()
      await ended
      if (!server.hasUsualPort) await rm(profile, { recursive: true, force: true, maxRetries: 5 })
    },
  }
}
