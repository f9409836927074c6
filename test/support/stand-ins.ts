import { spawnSync } from 'node:child_process'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { onTestFinished, vi } from 'vitest'
import { packageRoot } from '../../main/paths.ts'

export function writeProgram(path, script) {
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, `#!/bin/sh\n${script}\n`, { mode: 0o755 })
  return path
}

/** Waits by the real clock, and leaves a false one where it is. */
export async function until(holds) {
  while (!holds()) await sleep(20)
}

export const isRunning = (pid) =>
  /^[^Z]/.test(spawnSync('ps', ['-o', 'stat=', '-p', pid], { encoding: 'utf8' }).stdout.trim())

/** Makes a stand-in the Electron that launches find. Its log has a line for each thing that it does. */
export function standInElectron(folder, fault = '') {
  const file = join(folder, 'electron.log')
  writeFileSync(file, '')
  const program = join(packageRoot, 'test', 'support', 'stand-in-electron', 'program.ts')
  const binary = writeProgram(
    join(folder, 'dist', 'electron'),
    `cd "${packageRoot}" && exec "${process.execPath}" --import tsx "${program}" "$@"`,
  )
  const env = { ELECTRON_OVERRIDE_DIST_PATH: dirname(binary), STAND_IN_LOG: file, FAULT: fault, PAGEWALK_HOST: '' }
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value)
  const log = () => readFileSync(file, 'utf8').split('\n')
  const processes = () => log().flatMap((line) => /^process (\d+)$/.exec(line)?.[1] ?? [])
  // Once Electron is ready, the launcher leaves alone what that has started.
  onTestFinished(() => {
    for (const pid of processes().filter(isRunning)) spawnSync('kill', [pid])
  })
  return { binary, log, processes, logs: (line) => until(() => log().includes(line)) }
}

/** A browser whose window only comes for its address and stays. Without a window, it is the real one. */
export function standInBrowser(path, real, before = '') {
  const visit = `fetch(process.argv.find((flag) => flag.startsWith('--app=')).slice(6)); setInterval(() => {}, 1000)`
  return writeProgram(
    path,
    `echo "$@" >> "${path}.log"\n${before}\ncase "$*" in *--app=*) exec "${process.execPath}" -e "${visit}" -- "$@";; esac
PATH="${process.env.PATH}" exec "${real}" "$@"`,
  )
}
