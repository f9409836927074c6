import { MachineError } from '../../engine/errors.ts'
import type { Ending } from './program.ts'

/** Chromium's words, in Electron too, where the system allows it neither user namespaces nor its set-user-id helper. */
const NO_SANDBOX = /No usable sandbox|SUID sandbox helper|Failed to move to new namespace/i

const KNOWN_CAUSES: [RegExp, reason: string][] = [
  [NO_SANDBOX, 'this system does not let it use its sandbox'],
  [/Missing X server|Failed to connect to Wayland/i, 'it could not reach the display'],
  [/^spawn .*(ENOENT|ENOTDIR)$/, 'there is no such program'],
  [/^spawn .* EACCES$/, 'it is not a program that you may run'],
]

/** Every start prints such lines, whether or not it works. */
const NOISE = /dbus|crashpad|^\s*(at |#\d|$)/i

/** A browser or Electron did not get as far as working. Another may. */
export class StartFailure extends MachineError {
  constructor(
    readonly program: string,
    /** A clause, without a full stop. */
    readonly reason: string,
    readonly lacksSandbox = false,
  ) {
    super(`${program} did not start: ${reason}.`)
  }
}

function reasonOf({ status, signal, lastWords }: Ending): string {
  const known = KNOWN_CAUSES.find(([words]) => words.test(lastWords))
  if (known) return known[1]
  const lines = lastWords.split(/\r?\n/).filter((line) => !NOISE.test(line))
  // Chromium starts a line with its process, the time and the source file.
  const said = (lines.find((line) => line.includes(':FATAL:')) ?? lines.at(-1))?.replace(/^\[.*?\] /, '')
  if (status === null && !signal) return `the system could not run it (${lastWords})`
  const how = signal ? `it was ended by ${signal}` : `it ended with status ${status}`
  return said ? `${how}, saying “${said.trim().replace(/(?<=^.{200}).+/, '…')}”` : how
}

export function failureOf(program: string, ending: Ending): StartFailure {
  return new StartFailure(program, reasonOf(ending), NO_SANDBOX.test(ending.lastWords))
}
