import type { Readable } from 'node:stream'
import type { Protocol } from 'devtools-protocol'
import { PassingError } from '../../../engine/errors.ts'
import { atExit } from '../../at-exit.ts'
import { tabClosed } from '../../browser/connection.ts'
import { inTime, START_SECONDS, startProgram } from '../program.ts'
import { failureOf, StartFailure } from '../start-failure.ts'
import { removeProfile, removeProfileNow, temporaryProfile } from './profile.ts'
import { COMMON_FLAGS, HEADLESS_FLAGS } from './switches.ts'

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
  /** Such as `Chrome/140.0.7339.41`. */
  product: string
  send(method: string, params: object, sessionId?: string): Promise<unknown>
  close(): Promise<void>
}

interface LaunchOptions {
  onEvent?(message: Message): void
  /** Not called for a browser that never started. */
  onExit?(error: Error): void
  /** Ends the browser, also while it starts. */
  signal?: AbortSignal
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

/** Resolves once the browser answers, and fails with a `StartFailure` if it never does. */
export async function launchChromium(
  program: string,
  flags: string[],
  { onEvent, onExit, signal }: LaunchOptions = {},
): Promise<ChromiumProcess> {
  signal?.throwIfAborted()
  const profile = temporaryProfile(program)
  const args = [...COMMON_FLAGS, ...HEADLESS_FLAGS, `--user-data-dir=${profile}`, ...flags]
  const { pipes, ended, kill } = startProgram(program, args, { pipes: 2 })
  const [input, output] = pipes
  const calls = new Map<number, { sessionId?: string; resolve(result: unknown): void; reject(error: Error): void }>()
  let lastId = 0
  let started = false
  let failure: Error | undefined

  const forget = atExit(() => {
    kill()
    removeProfileNow(profile)
  })
  signal?.addEventListener('abort', kill)
  const exited = ended.then(async (ending) => {
    // One that was ended from outside, as for want of memory, may well start the next time.
    const stopped = started || ending.signal === 'SIGKILL' || ending.signal === 'SIGTERM'
    failure = stopped ? new PassingError('The browser stopped unexpectedly.') : failureOf(program, ending)
    for (const call of calls.values()) call.reject(failure)
    if (started) onExit?.(failure)
    signal?.removeEventListener('abort', kill)
    // None of its processes may write to a profile that is being removed.
    kill()
    await removeProfile(profile).finally(forget)
  })

  // A broken pipe means that the browser is gone, which its exit reports.
  for (const pipe of pipes) pipe.on('error', () => {})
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
    if (message.id === undefined) return onEvent?.(message)
    const call = calls.get(message.id)
    calls.delete(message.id)
    if (message.error) call?.reject(new Error(message.error.message))
    else call?.resolve(message.result)
  })

  const send: ChromiumProcess['send'] = (method, params, sessionId) =>
    new Promise((resolve, reject) => {
      if (failure) return reject(failure)
      calls.set(++lastId, { sessionId, resolve, reject })
      input.write(`${JSON.stringify({ id: lastId, method, params, sessionId })}\0`)
    })
  async function close(): Promise<void> {
    // The profile is thrown away, so there is nothing for a slow, orderly exit to save.
    if (!failure) kill()
    await exited
  }

  try {
    const late = (): Error => new StartFailure(program, `it gave no answer in ${START_SECONDS} seconds`)
    const { product } = (await inTime(send('Browser.getVersion', {}), late)) as Protocol.Browser.GetVersionResponse
    return { product, send, close }
  } catch (error) {
    await close()
    throw error
  }
}
