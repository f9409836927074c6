import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { basename, delimiter, isAbsolute, join } from 'node:path'
import envPaths from 'env-paths'
import { recall } from '../memory.ts'

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'microsoft-edge']
const MAC_APPS = ['Google Chrome', 'Chromium', 'Microsoft Edge']
const WINDOWS_PROGRAMS = ['Google/Chrome/Application/chrome.exe', 'Microsoft/Edge/Application/msedge.exe']
const DOWNLOADED_PROGRAMS = ['chrome', 'chrome.exe', 'Google Chrome for Testing']

/** Where set-up puts a browser that it downloads. */
export const downloadFolder: string = join(envPaths('pagewalk', { suffix: '' }).cache, 'browser')

function installed(): string[] {
  const { PATH = '', PROGRAMFILES, LOCALAPPDATA, 'PROGRAMFILES(X86)': programFiles32 } = process.env
  if (process.platform === 'win32') {
    const folders = [PROGRAMFILES, programFiles32, LOCALAPPDATA].filter((folder) => folder !== undefined)
    return WINDOWS_PROGRAMS.flatMap((program) => folders.map((folder) => join(folder, program)))
  }
  const onPath = COMMANDS.flatMap((command) =>
    PATH.split(delimiter)
      .filter(isAbsolute)
      .map((folder) => join(folder, command)),
  )
  return [...onPath, ...MAC_APPS.map((app) => `/Applications/${app}.app/Contents/MacOS/${app}`)]
}

function downloaded(): string | undefined {
  if (!existsSync(downloadFolder)) return undefined
  const entry = readdirSync(downloadFolder, { recursive: true, withFileTypes: true }).find(
    (file) => file.isFile() && DOWNLOADED_PROGRAMS.includes(basename(file.name)),
  )
  return entry && join(entry.parentPath, entry.name)
}

/** A snap's command is a link to `snap`. Ubuntu's `chromium-browser` is a short script that runs that command. */
export function isSnap(program: string): boolean {
  try {
    if (basename(realpathSync(program)) === 'snap') return true
    return statSync(program).size < 16_000 && readFileSync(program, 'utf8').includes('/snap/bin/chromium')
  } catch {
    return false
  }
}

/**
 * The browser that PAGEWALK_BROWSER names. Otherwise each installed Chromium, Chrome and Edge, the snap last since it
 * is slow to start, and then a downloaded one.
 */
export function browserCandidates(): string[] {
  if (process.env.PAGEWALK_BROWSER) return [process.env.PAGEWALK_BROWSER]
  const present = installed().filter((file) => existsSync(file))
  const targets = present.map((file) => realpathSync(file))
  const distinct = present.filter((_, at) => targets.indexOf(targets[at]) === at)
  return [...distinct.filter((file) => !isSnap(file)), distinct.find(isSnap), downloaded()].filter(
    (file) => file !== undefined,
  )
}

/** The candidates, the one that was last chosen first. */
export function browsersToTry(): string[] {
  const chosen = recall('browser')
  return browserCandidates().sort((a, b) => Number(b === chosen) - Number(a === chosen))
}

/** The likeliest to work, for a program that starts it by itself. */
export const findChromium = (): string | undefined => browsersToTry()[0]
