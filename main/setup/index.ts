import { messageOf } from '../../engine/errors.ts'
import { ensureBrowser } from './browser.ts'
import { ensureBuild } from './build.ts'
import { downloadElectron } from './electron.ts'
import { ensureHost } from './host.ts'
import { adoptProxy } from './proxy.ts'

const STEPS: Record<string, () => unknown> = {
  build: ensureBuild,
  browser: ensureBrowser,
  electron: downloadElectron,
  host: ensureHost,
}

// `npm run setup -- STEP…` gets a checkout ready. Each step does nothing if it has been done.
try {
  adoptProxy()
  for (const step of process.argv.slice(2)) await STEPS[step]()
} catch (error) {
  console.error(messageOf(error))
  process.exitCode = 1
}
