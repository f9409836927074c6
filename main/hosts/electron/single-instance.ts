import { randomUUID } from 'node:crypto'
import { existsSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { app, type BrowserWindow } from 'electron'
import { removeFile } from '../../disk/retrying.ts'
import type { News } from './news.ts'

// A profile serves one process, so a second launch hands its workspace to the first. Electron also refuses the lock
// where nobody listens: the first is closing, or the lock is another machine's. So the first shows that it has heard,
// by removing a file that the second has made.

interface Launch {
  folder: string
  receipt: string
}

const TRIES = 20
const PAUSE_MILLISECONDS = 500

const fileOf = ({ receipt }: Launch): string => join(app.getPath('userData'), basename(receipt))

/** Undefined if this process has the profile, and is to open the window itself. */
export async function handOver(folder = ''): Promise<News | undefined> {
  const launch: Launch = { folder, receipt: `launch-${randomUUID()}` }
  writeFileSync(fileOf(launch), '')
  try {
    for (let tries = 0; tries < TRIES; tries++) {
      if (app.requestSingleInstanceLock({ ...launch })) return undefined
      await sleep(PAUSE_MILLISECONDS)
      if (!existsSync(fileOf(launch))) return { kind: 'handed-over' }
    }
  } finally {
    await removeFile(fileOf(launch))
  }
  const reason = `A process that does not answer holds ${app.getPath('userData')}. If Pagewalk runs nowhere else, remove that folder.`
  return { kind: 'locked', reason }
}

export function onHandOver(window: BrowserWindow, openFolder: (folder: string) => void): void {
  app.on('second-instance', async (_event, _arguments, _folder, data) => {
    const launch = data as Launch
    if (window.isDestroyed() || !existsSync(fileOf(launch))) return
    if (window.isMinimized()) window.restore()
    window.focus()
    if (launch.folder) openFolder(launch.folder)
    await removeFile(fileOf(launch))
  })
}
