import { once } from 'node:events'
import { atExit } from '../../at-exit.ts'
import { loopbackOnly } from '../../fetch/loopback.ts'
import { inTime, START_SECONDS, startProgram } from '../program.ts'
import { failureOf, StartFailure } from '../start-failure.ts'
import { type ChromiumOptions, isRoot, ONLY_LOOPBACK } from './browser.ts'
import { withFirstBrowser } from './choose.ts'
import { removeProfile, temporaryProfile, windowProfile } from './profile.ts'
import type { WorkbenchServer } from './server.ts'
import { COMMON_FLAGS, UNUSED_FEATURES } from './switches.ts'

export interface AppWindow {
  /** The program, once it has come for the workbench. Fails with `NoBrowser` if none does. */
  opened: Promise<string>
  close(): Promise<void>
}

function flagsFor(profile: string, address: string, { noSandbox }: ChromiumOptions): string[] {
  const unsandboxed = noSandbox || isRoot()
  return [
    ...COMMON_FLAGS,
    `--user-data-dir=${profile}`,
    `--app=${address}`,
    '--window-size=1440,900',
    `--disable-features=${UNUSED_FEATURES}`,
    ...(unsandboxed ? ['--no-sandbox'] : []),
    // The last keeps a warning about these from covering the top of the window.
    ...(unsandboxed || loopbackOnly() ? [ONLY_LOOPBACK, '--no-proxy-server', '--test-type'] : []),
  ]
}

/** Shows the workbench in a Chromium window without tabs or an address bar. */
export function openAppWindow(server: WorkbenchServer, options: ChromiumOptions): AppWindow {
  // Chromium gives a profile one process, so a second launch needs a profile of its own.
  const hasLastingProfile = server.hasUsualPort
  const closing = new AbortController()
  const closed = once(closing.signal, 'abort')
  let gone: Promise<void> | undefined

  async function start(program: string): Promise<string> {
    closing.signal.throwIfAborted()
    const profile = hasLastingProfile ? windowProfile(program) : temporaryProfile(program)
    const ticket = server.ticket()
    const { ended, signal, kill } = startProgram(program, flagsFor(profile, ticket.address, options))
    gone = ended.finally(atExit(kill)).then(() => (hasLastingProfile ? undefined : removeProfile(profile)))
    const arrival = new Promise<void>((resolve, reject) => {
      ticket.used.then(resolve)
      closed.then(() => reject(closing.signal.reason))
      // Status 0 may mean that it has handed the address to a window that is left from an earlier launch.
      ended.then((ending) => (ending.status !== 0 || !hasLastingProfile) && reject(failureOf(program, ending)))
    })
    try {
      await inTime(arrival, () => new StartFailure(program, `it showed no window in ${START_SECONDS} seconds`))
    } catch (error) {
      kill()
      await gone
      throw error
    }
    // Asked to end, it saves its profile.
    closed.then(() => signal('SIGTERM'))
    return program
  }

  const opened = withFirstBrowser(start)
  const settled = opened.catch(() => {})
  return {
    opened,
    async close() {
      closing.abort()
      await settled
      await gone
    },
  }
}
