import { spawn } from 'node:child_process'
import { existsSync, mkdtempSync, readlinkSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import type { Readable, Writable } from 'node:stream'
import { MachineError, PassingError, type UserError } from '../../../engine/errors.ts'
import { atExit } from '../../at-exit.ts'
import { tabClosed } from '../../browser/connection.ts'
import { savingError } from '../../system-error.ts'
import { findChromium } from './find.ts'

/** Keeps Chromium from calling home and from doing work that nobody sees. */
export const QUIET_FLAGS = [
  '--no-first-run',
  '--no-default-browser-check',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-default-apps',
  '--disable-extensions',
  '--disable-component-extensions-with-background-pages',
  '--disable-sync',
  '--disable-breakpad',
  '--disable-quic',
  '--password-store=basic',
  '--use-mock-keychain',
]

/** For `--disable-features`. Each window would otherwise load two pages for an address bar that nobody sees. */
export const UNUSED_FEATURES = [
  'Translate,MediaRouter,OptimizationHints,BackForwardCache,PaintHolding,AutofillServerCommunication',
  'WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,InitialWebUI',
  // An http: address is visited as given. Nobody could answer the warning that these put before a site without HTTPS.
  'HttpsUpgrades,HttpsFirstBalancedMode,HttpsFirstBalancedModeAutoEnable,HttpsFirstModeIncognito',
].join()

const HEADLESS_FLAGS = [
  '--headless',
  '--remote-debugging-pipe',
  '--no-startup-window',
  '--disable-gpu',
  '--disable-dev-shm-usage',
  '--hide-scrollbars',
  // Pages would otherwise choose their layout for touch screens, and their colours by the desktop's theme.
  '--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4,preferredColorScheme=1',
  '--mute-audio',
  '--disable-background-timer-throttling',
  '--disable-backgrounding-occluded-windows',
  '--disable-renderer-backgrounding',
]

export interface Message {
  id?: number
  method?: string
  params?: unknown
  sessionId?: string
  result?: unknown
  error?: { message: string }
}

/** A headless Chromium and the protocol pipe to it. */
export interface ChromiumProcess {
  send(method: string, params: object, sessionId?: string): Promise<unknown>
  close(): Promise<void>
}

interface Listeners {
  onEvent(message: Message): void
  onExit(error: Error): void
}

/** The pipe ends each message with a zero byte. */
function readMessages(pipe: Readable, onMessage: (message: Message) => void): void {
  let start = ''
  pipe.setEncoding('utf8').on('data', (chunk: string) => {
    const pieces = chunk.split('\0')
    pieces[0] = start + pieces[0]
    start = pieces.pop() as string
    for (const piece of pieces) onMessage(JSON.parse(piece))
  })
}

function startError(program: string, output: string): UserError {
  return new MachineError(
    /sandbox/i.test(output)
      ? "Chromium could not start its sandbox on this system. Install your system's own Chromium or Chrome, or pass --no-sandbox for pages that you trust."
      : `The browser ${program} did not start. ${output.trim().split('\n').at(-1)}`.trim(),
  )
}

function makeProfile(): string {
  try {
    return mkdtempSync(join(tmpdir(), 'pagewalk-browser-'))
  } catch (error) {
    throw savingError(tmpdir(), error)
  }
}

export function launchChromium(flags: string[], { onEvent, onExit }: Listeners): ChromiumProcess {
  const program = findChromium()
  if (!program) {
    throw new MachineError(
      'No Chromium, Chrome or Edge was found. Install one, or set PAGEWALK_BROWSER to its program.',
    )
  }
  const profile = makeProfile()
  // In a group of their own, all its processes can be ended at once, and none writes to a profile that is being removed.
  const detached = process.platform !== 'win32'
  const child = spawn(program, [...QUIET_FLAGS, ...HEADLESS_FLAGS, `--user-data-dir=${profile}`, ...flags], {
    stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
    detached,
  })
  const [, , errors, input, output] = child.stdio as [null, null, Readable, Writable, Readable]
  const calls = new Map<number, { sessionId?: string; resolve(result: unknown): void; reject(error: Error): void }>()
  let lastId = 0
  let lastWords = ''
  let started = false
  let closed = false
  let failure: Error | undefined

  const removeProfile = (): void => {
    try {
      // A browser that is killed leaves the folder of its socket behind, beside the profile.
      const socket = join(profile, 'SingletonSocket')
      const folder = existsSync(socket) ? dirname(readlinkSync(socket)) : ''
      if (dirname(folder) === dirname(profile)) rmSync(folder, { recursive: true, force: true })
      rmSync(profile, { recursive: true, force: true, maxRetries: 3 })
    } catch {
      // A process of the browser's may still be writing there; the system clears its temporary folder.
    }
  }
  const kill = (): void => {
    try {
      if (child.pid) process.kill(detached ? -child.pid : child.pid, 'SIGKILL')
    } catch {
      // It has gone already.
    }
  }
  const abandon = (): void => {
    kill()
    removeProfile()
  }
  const forget = atExit(abandon)

  const exited = new Promise<Error>((resolve) => {
    child.once('error', (error) => resolve(new MachineError(`The browser ${program} did not start: ${error.message}`)))
    child.once('exit', (_, signal) => {
      const wasKilled = !closed && (signal === 'SIGKILL' || signal === 'SIGTERM')
      resolve(
        started || wasKilled ? new PassingError('The browser stopped unexpectedly.') : startError(program, lastWords),
      )
    })
  }).then((error) => {
    failure = error
    for (const call of calls.values()) call.reject(error)
    onExit(error)
    for (const pipe of [errors, input, output]) pipe.destroy()
    abandon()
    forget()
  })

  errors.on('data', (chunk: Buffer) => {
    lastWords = (lastWords + chunk).slice(-4000)
  })
  // A broken pipe means that the browser is gone, which its exit reports.
  for (const pipe of [input, output]) pipe.on('error', () => {})
  readMessages(output, (message) => {
    started = true
    if (message.method === 'Target.detachedFromTarget') {
      const { sessionId } = message.params as { sessionId: string }
      for (const [id, call] of calls) {
        if (call.sessionId !== sessionId) continue
        calls.delete(id)
        call.reject(tabClosed())
      }
    }
    if (message.id === undefined) return onEvent(message)
    const call = calls.get(message.id)
    calls.delete(message.id)
    if (message.error) call?.reject(new Error(message.error.message))
    else call?.resolve(message.result)
  })

  return {
    send: (method, params, sessionId) =>
      new Promise((resolve, reject) => {
        if (failure) return reject(failure)
        calls.set(++lastId, { sessionId, resolve, reject })
        input.write(`${JSON.stringify({ id: lastId, method, params, sessionId })}\0`)
      }),
    async close() {
      // The profile is thrown away, so there is nothing for a slow, orderly exit to save.
      closed = true
      if (!failure) kill()
      await exited
    },
  }
}
