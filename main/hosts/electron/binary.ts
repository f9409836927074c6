import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join, resolve } from 'node:path'
import { loopbackOnly } from '../../fetch/loopback.ts'
import { packageRoot } from '../../paths.ts'
import { isRoot, ONLY_LOOPBACK } from '../chromium/browser.ts'

/** Electron's npm package, unless PAGEWALK_HOST=chromium. Importing it would start a download, so nothing here does. */
export function electronPackage(): string | undefined {
  if (process.env.PAGEWALK_HOST === 'chromium') return undefined
  try {
    return dirname(createRequire(import.meta.url).resolve('electron/package.json'))
  } catch {
    return undefined
  }
}

/** The package's installer names the program in path.txt once it has unpacked it. */
export function electronBinary(folder = electronPackage()): string | undefined {
  if (!folder || !existsSync(join(folder, 'path.txt'))) return undefined
  const binary = join(folder, 'dist', readFileSync(join(folder, 'path.txt'), 'utf8'))
  return existsSync(binary) ? binary : undefined
}

/** An Electron that fails sooner than this never showed its window. */
const START_MILLISECONDS = 10_000

/** Runs the workbench in Electron until it is closed. False if Electron is missing, or cannot start on this system. */
export async function runElectron(
  options: { workspace?: string; noSandbox: boolean },
  binary = electronBinary(),
): Promise<boolean> {
  if (!binary || (isRoot() && !options.noSandbox)) return false
  const args = [
    packageRoot,
    ...(options.noSandbox ? ['--no-sandbox'] : []),
    ...(loopbackOnly() ? [ONLY_LOOPBACK] : []),
    ...(options.workspace ? [resolve(options.workspace)] : []),
  ]
  // Terminals inside Electron apps may set this, which would turn ours into a plain Node.
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env
  const started = Date.now()
  const [status] = await once(spawn(binary, args, { env, stdio: 'inherit' }), 'exit').catch(() => [1])
  if (status !== 0 && Date.now() - started < START_MILLISECONDS) {
    console.error('Electron could not start, so the workbench opens in Chromium.')
    return false
  }
  process.exitCode = status ?? 1
  return true
}
