import { mkdirSync } from 'node:fs'
import { resolve } from 'node:path'
import { app, dialog, Menu, protocol } from 'electron'
import { messageOf, UserError } from '../../../engine/errors.ts'
import { Capturer } from '../../browser/capturer.ts'
import { userFolder } from '../../paths.ts'
import { isSystemError } from '../../system-error.ts'
import { openStartingWorkspace } from '../../workspace/first-run.ts'
import { startApp } from '../start.ts'
import { nativeDialogs } from './dialogs.ts'
import type { News } from './news.ts'
import { handOver, onHandOver } from './single-instance.ts'
import { electronBrowser, nativeView } from './tabs.ts'
import { watchWindow } from './watch.ts'
import { createWindow, SCHEME, showWorkbench } from './window.ts'

interface Launcher {
  tell(news: News): void
  trial: boolean
}

async function makeTrial(): Promise<void> {
  const { trialCapture, trialScreenshot } = await import('../trial.ts')
  const browser = electronBrowser()
  const capturer = new Capturer(browser)
  try {
    await trialScreenshot(capturer, await trialCapture(capturer))
  } catch (cause) {
    throw new Error(`The trial capture failed. ${messageOf(cause)}`, { cause })
  } finally {
    await browser.close()
  }
}

async function open(folder: string | undefined, { tell, trial }: Launcher): Promise<News | undefined> {
  const window = createWindow()
  const closed = new Promise<void>((resolve) => window.once('closed', () => resolve()))
  const host = { browser: electronBrowser(), dialogs: nativeDialogs(window), nativeView: nativeView(window) }
  const starting = startApp(host, folder)
  const refused = new Promise<News>((resolve, reject) =>
    starting.catch((error) =>
      error instanceof UserError || isSystemError(error)
        ? resolve({ kind: 'refused', reason: error.message })
        : reject(error),
    ),
  )
  onHandOver(window, async (wanted) => {
    try {
      const workbench = await starting
      await workbench.setWorkspace(await openStartingWorkspace(wanted, () => workbench.capturer()))
    } catch (error) {
      dialog.showErrorBox('Pagewalk could not open the workspace', messageOf(error))
    }
  })

  const { called, broken } = watchWindow(window)
  showWorkbench(window, starting)
  const working = called.then(async () => {
    tell({ kind: 'called' })
    if (trial) await makeTrial()
    tell({ kind: 'ready' })
    return broken
  })
  const refusal = await Promise.race([closed, refused, broken, working])
  if (refusal) return refusal
  tell({ kind: 'closed' })
  await (await starting).close()
  return undefined
}

/** Runs the app until its window has closed and its tasks have stopped, or until there is other news to end with. */
export async function run(launcher: Launcher): Promise<News | undefined> {
  // Run from source, the first argument is the app's own folder.
  const named = process.argv.slice(1).filter((argument) => !argument.startsWith('-'))[process.defaultApp ? 1 : 0]
  const folder = named && resolve(named)

  // These count only before the app is ready. A scheme that is not standard gets no IndexedDB.
  const privileges = { standard: true, secure: true, supportFetchAPI: true, codeCache: true }
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges }])
  const profile = resolve(userFolder(), 'electron')
  mkdirSync(profile, { recursive: true })
  app.setPath('userData', profile)
  Menu.setApplicationMenu(null)

  // Electron would otherwise show the user's first certificate to any site that asks for one.
  app.on('select-client-certificate', (event, _contents, _url, _certificates, choose) => {
    event.preventDefault()
    choose()
  })
  // A session fetches a dictionary from Google even if no view checks spelling.
  app.on('session-created', (session) => session.setSpellCheckerLanguages([]))

  // The app ends when this function does.
  app.on('window-all-closed', () => {})
  app.on('will-quit', (event) => event.preventDefault())

  const news = await handOver(folder)
  if (news) return news
  await app.whenReady()
  return open(folder, launcher)
}
