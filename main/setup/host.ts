import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { messageOf } from '../../engine/errors.ts'
import { NoBrowser } from '../hosts/chromium/choose.ts'
import { hasDisplay } from '../hosts/display.ts'
import { electronPackage } from '../hosts/electron/binary.ts'
import { findElectron } from '../hosts/electron/launcher.ts'
import { ensureBrowser } from './browser.ts'
import { downloadElectron } from './electron.ts'

/** Only once: where the download fails, every start would otherwise wait for it. */
async function tryElectron(folder: string): Promise<void> {
  const tried = join(folder, 'download-failed')
  if (existsSync(tried)) return
  await downloadElectron(folder).catch((error) => {
    writeFileSync(tried, '')
    console.error(`${messageOf(error)}\nThe workbench opens in Chromium. To try again: npm run setup -- electron`)
  })
}

/** Gets something to show the workbench in. Until Electron has worked, that includes a browser to fall back on. */
export async function ensureHost(): Promise<void> {
  const folder = electronPackage()
  if (folder && hasDisplay()) await tryElectron(folder)
  const electron = hasDisplay() ? findElectron({}) : undefined
  if (electron?.record && !electron.record.failure) return
  try {
    await ensureBrowser()
  } catch (error) {
    if (!(error instanceof NoBrowser)) throw error
    if (electron && !electron.record)
      console.error(`Going on with Electron alone, which commands cannot use. ${error.message}`)
    // The launch may be given --no-sandbox, and otherwise says the same itself.
    else if (!error.failures.some(({ lacksSandbox }) => lacksSandbox)) throw error
  }
}
