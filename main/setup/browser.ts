import { createRequire } from 'node:module'
import { isRoot, tryBrowser } from '../hosts/chromium/browser.ts'
import { NoBrowser, withFirstBrowser } from '../hosts/chromium/choose.ts'
import { browserCandidates, downloadFolder } from '../hosts/chromium/find.ts'
import { recall, remember } from '../hosts/memory.ts'
import { run } from './run.ts'

function download(): void {
  console.error('Downloading a browser…')
  const playwright = createRequire(import.meta.url).resolve('@playwright/test/cli')
  const env = { PLAYWRIGHT_BROWSERS_PATH: downloadFolder }
  if (!run(process.execPath, [playwright, 'install', 'chromium', '--no-shell'], { env, quiet: true }))
    console.error('The download failed.')
}

function installFromDebian(): void {
  console.error("Installing Debian's chromium…")
  const env = { DEBIAN_FRONTEND: 'noninteractive' }
  run('apt-get', ['update', '-qq'], { env })
  run('apt-get', ['install', '-y', '-qq', 'chromium'], { env })
}

/** One that is already there, else a download, else Debian's as root. Each counts only once it has really started. */
export async function ensureBrowser(): Promise<void> {
  if (browserCandidates().includes(recall('browser') ?? '')) return
  const remedies = process.env.PAGEWALK_BROWSER ? [] : [download, ...(isRoot() ? [installFromDebian] : [])]
  for (;;) {
    try {
      return await remember('browser', await withFirstBrowser((program) => tryBrowser(program).then(() => program)))
    } catch (error) {
      const remedy = remedies.shift()
      // Where one browser is denied its sandbox, a downloaded one is too.
      if (!(error instanceof NoBrowser) || !remedy || error.failures.some(({ lacksSandbox }) => lacksSandbox))
        throw error
      remedy()
    }
  }
}
