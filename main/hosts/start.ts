import { App } from '../api/app.ts'
import type { Host } from '../api/host.ts'
import { Capturer } from '../browser/capturer.ts'
import { loggedIn } from '../browser/logged-in.ts'
import { userLogins } from '../fetch/logins.ts'
import { readModel } from '../ranking/model-files.ts'
import { outliveStrayErrors } from '../strays.ts'
import { openStartingWorkspace } from '../workspace/first-run.ts'

/** Opens the named workspace, else the last one, else a first one with the sample pages. */
export async function startApp(host: Host, folder: string | undefined): Promise<App> {
  outliveStrayErrors()
  // The first screen needs the model, and reports it there if it cannot be read.
  readModel().catch(() => {})
  const capturer = new Capturer(loggedIn(host.browser, userLogins.browse))
  try {
    return new App(host, capturer, await openStartingWorkspace(folder, () => capturer))
  } catch (error) {
    await host.browser.close()
    throw error
  }
}
