import { dirname, join } from 'node:path'
import { MachineError } from '../../../engine/errors.ts'
import manifest from '../../../package.json' with { type: 'json' }
import { atExit } from '../../at-exit.ts'
import { isRoot } from '../chromium/browser.ts'
import { recall, remember } from '../memory.ts'
import type { StartFailure } from '../start-failure.ts'
import { electronBinary, electronPackage, electronVersion } from './binary.ts'
import { superviseElectron } from './supervise.ts'

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const
const SLOW_MILLISECONDS = 10_000
/** Under npm, one Ctrl+C comes twice: from the terminal, and passed on. */
const SECOND_PRESS_MILLISECONDS = 1000

const RETRYING = 'To try Electron again, run “pagewalk doctor”.'

/** An Electron that can be tried here. */
export interface Electron {
  binary: string
  /** How this version of it last fared with this version of Pagewalk. Undefined if it was never tried. */
  record: { failure?: string } | undefined
  note(failure?: string): Promise<void>
}

/** Undefined if it is missing, or would lack its sandbox without the user's leave. */
export function findElectron({ noSandbox = false }): Electron | undefined {
  const [folder, binary] = [electronPackage(), electronBinary()]
  if (!folder || !binary || (isRoot() && !noSandbox)) return undefined
  const build = [manifest.version, electronVersion(folder), binary, ...(noSandbox ? ['--no-sandbox'] : [])].join(' ')
  const record = recall('electron')
  return {
    binary,
    record: record?.build === build ? record : undefined,
    note: (failure) => remember('electron', { build, failure }),
  }
}

export function electronAdvice({ program, lacksSandbox }: StartFailure): string | undefined {
  if (!lacksSandbox) return undefined
  const helper = `'${join(dirname(program), 'chrome-sandbox').replaceAll("'", `'\\''`)}'`
  return `To give it one, run: sudo chown root ${helper} && sudo chmod 4755 ${helper}`
}

/** Runs the workbench in Electron until it is closed. False, after saying why, if Chromium must take its place. */
export async function runElectron(options: { workspace?: string; noSandbox: boolean }): Promise<boolean> {
  const electron = findElectron(options)
  if (!electron) return false
  const { binary, record, note } = electron
  if (record?.failure && process.env.PAGEWALK_HOST !== 'electron') {
    console.error(`The workbench opens in Chromium, as Electron failed before: ${record.failure}. ${RETRYING}`)
    return false
  }

  const trial = !record || Boolean(record.failure)
  const slow = setTimeout(() => console.error('Still waiting for Electron. Ctrl+C stops it.'), SLOW_MILLISECONDS)
  let noted: Promise<void> | undefined
  const running = superviseElectron(binary, {
    ...options,
    trial,
    onOutput: (line) => console.error(line),
    onStep(step) {
      if (step === 'called') clearTimeout(slow)
      if (step === 'ready' && trial) noted = note()
    },
  })

  let firstPress: number | undefined
  function interrupt(): void {
    if (firstPress === undefined) running.stop()
    else if (Date.now() - firstPress > SECOND_PRESS_MILLISECONDS) running.kill()
    firstPress ??= Date.now()
  }
  for (const signal of SIGNALS) process.on(signal, interrupt)
  const forget = atExit(running.kill)
  const outcome = await running.outcome.finally(async () => {
    clearTimeout(slow)
    await noted
    forget()
    for (const signal of SIGNALS) process.off(signal, interrupt)
  })

  if (outcome.kind === 'handed-over') console.error('Pagewalk is open already, and its window has taken over.')
  if (outcome.kind === 'unopened')
    console.error('The window was closed before it had loaded. If it stayed empty, set PAGEWALK_HOST=chromium.')
  if (!('failure' in outcome)) return true
  const { kind, failure } = outcome
  if (kind === 'crashed') throw new MachineError(`Electron stopped unexpectedly: ${failure.reason}.`)
  if (kind === 'failed') await note(failure.reason)
  const lines = [
    `Electron failed: ${failure.reason}.`,
    electronAdvice(failure),
    kind === 'failed' ? `The workbench opens in Chromium from now on. ${RETRYING}` : 'The workbench opens in Chromium.',
  ]
  console.error(lines.filter(Boolean).join('\n'))
  return false
}
