import { type ChildProcess, spawn, spawnSync } from 'node:child_process'
import { type Duplex, PassThrough, type Readable } from 'node:stream'
import { messageOf } from '../../engine/errors.ts'

/** How long a step of starting may take. A first start may wait for a virus scanner, or unpack a snap. */
export const START_SECONDS = 60

/** The processes that it started may hold its error output open for ever. */
const LAST_WORDS_MILLISECONDS = 200

export interface Ending {
  status: number | null
  signal: NodeJS.Signals | null
  /** The end of its error output, or why it could not be run. */
  lastWords: string
}

/** A browser or Electron, running. */
export interface Program {
  errors: Readable
  /** Those that were asked for beyond the standard three. */
  pipes: Duplex[]
  ended: Promise<Ending>
  /** Signals its first process alone. */
  signal(name: NodeJS.Signals): void
  /** Ends it at once, with every process that it has started. */
  kill(): void
}

const notRun = (error: unknown): Ending => ({ status: null, signal: null, lastWords: messageOf(error) })

/** Never throws: a program that cannot be run is one that ends at once. */
export function startProgram(file: string, args: string[], { env = process.env, pipes = 0 } = {}): Program {
  // In a group of their own, all its processes can be ended at once.
  const detached = process.platform !== 'win32'
  let child: ChildProcess
  try {
    child = spawn(file, args, { env, detached, stdio: ['ignore', 'ignore', ...Array(1 + pipes).fill('pipe')] })
  } catch (error) {
    // Node throws, and raises no event, for such as a damaged program or one for another processor.
    const [errors, ...others] = Array.from({ length: 1 + pipes }, () => new PassThrough())
    return { errors, pipes: others, ended: Promise.resolve(notRun(error)), signal() {}, kill() {} }
  }
  const errors = (child.stderr as Readable).setEncoding('utf8')
  let lastWords = ''
  let wasKilled = false
  errors.on('data', (text: string) => {
    // After a fatal error come a long stack and the registers.
    if (!/:FATAL:.*\n/.test(lastWords)) lastWords = (lastWords + text).slice(-16_000)
  })

  const ended = new Promise<Ending>((resolve) => {
    child.on('error', (error) => resolve(notRun(error)))
    child.once('exit', (status, signal) => {
      const finish = (): void => {
        clearTimeout(timer)
        resolve({ status, signal, lastWords })
      }
      const timer = setTimeout(finish, LAST_WORDS_MILLISECONDS)
      if (wasKilled || errors.closed) finish()
      else errors.once('close', finish)
    })
  }).finally(() => {
    for (const pipe of child.stdio) pipe?.destroy()
  })

  function kill(): void {
    wasKilled = true
    if (!child.pid) return
    try {
      if (detached) process.kill(-child.pid, 'SIGKILL')
      // Windows soon gives the id of a process that has ended to another.
      else if (child.exitCode === null && child.signalCode === null)
        spawnSync('taskkill', ['/pid', `${child.pid}`, '/T', '/F'], { windowsHide: true })
    } catch {
      // It has gone already.
    }
  }

  return { errors, pipes: child.stdio.slice(3) as Duplex[], ended, signal: (name) => void child.kill(name), kill }
}

/** Waits for a step of starting, but no longer than `START_SECONDS`. */
export function inTime<T>(step: Promise<T>, late: () => Error): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(late()), START_SECONDS * 1000)
    step.then(resolve, reject).finally(() => clearTimeout(timer))
  })
}
