import { existsSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'

/** Electron's npm package, unless PAGEWALK_HOST=chromium. Importing it would start a download, so nothing here does. */
export function electronPackage(): string | undefined {
  if (process.env.PAGEWALK_HOST === 'chromium') return undefined
  try {
    return dirname(createRequire(import.meta.url).resolve('electron/package.json'))
  } catch {
    return undefined
  }
}

export function electronVersion(folder: string): string {
  return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')).version
}

/** Found as the package finds it. Its installer names the program in path.txt once it has unpacked it. */
export function electronBinary(folder = electronPackage()): string | undefined {
  if (!folder) return undefined
  const name = existsSync(join(folder, 'path.txt')) && readFileSync(join(folder, 'path.txt'), 'utf8')
  const elsewhere = process.env.ELECTRON_OVERRIDE_DIST_PATH
  const binary = elsewhere ? join(elsewhere, name || 'electron') : name && join(folder, 'dist', name)
  return binary && existsSync(binary) ? binary : undefined
}
