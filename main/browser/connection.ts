import { EventEmitter } from 'node:events'
import { PassingError, TimedOut } from '../../engine/errors.ts'
import { PAGE_LIMITS } from '../../engine/page/limits.ts'
import type { DevToolsSession, Tab } from './tab.ts'

/** How a host carries the protocol to one tab. `sessionId` is absent for the tab itself. */
interface Transport {
  send(method: string, params: object, sessionId: string | undefined): Promise<unknown>
  close(): Promise<void>
}

export interface Connection {
  tab: Tab
  /** The host calls this with each event of the tab and of its child sessions… */
  receive(method: string, params: unknown, sessionId?: string): void
  /** …and this when the tab crashes or goes away. */
  fail(error: Error): void
}

export function tabCrashed(): PassingError {
  return new PassingError('The browser tab crashed on this page.')
}

export function tabClosed(): PassingError {
  return new PassingError('The browser tab was closed.')
}

/** Wraps a host's transport, so that no call can wait for ever. */
export function createTab(transport: Transport): Connection {
  const events = new EventEmitter().setMaxListeners(0)
  const waiting = new Set<(error: Error) => void>()
  let failure: Error | undefined

  const fail = (error: Error): void => {
    failure ??= error
    for (const reject of waiting) reject(failure)
  }

  const within = <T>(start: () => Promise<T>, seconds: number, late: string): Promise<T> => {
    if (failure) return Promise.reject(failure)
    let stop = (): void => {}
    return new Promise<T>((resolve, reject) => {
      const timer = setTimeout(() => reject(new TimedOut(late)), seconds * 1000)
      waiting.add(reject)
      stop = () => {
        clearTimeout(timer)
        waiting.delete(reject)
      }
      start().then(resolve, reject)
    }).finally(() => stop())
  }

  const session = (id: string | undefined): DevToolsSession => ({
    send: (command, params, seconds = Math.max(PAGE_LIMITS.seconds, connection.tab.loadSeconds)) =>
      within(
        () => transport.send(command, params ?? {}, id) as Promise<never>,
        seconds,
        `The page did not answer within the limit of ${seconds} seconds.`,
      ),
    on(event, listener) {
      const name = `${id ?? ''}/${event}`
      events.on(name, listener)
      return () => events.off(name, listener)
    },
    child: session,
  })

  const connection: Connection = {
    tab: {
      ...session(undefined),
      loadSeconds: PAGE_LIMITS.seconds,
      get failure() {
        return failure
      },
      within: (work, seconds, late) => within(() => work, seconds, late),
      async close() {
        fail(tabClosed())
        await transport.close()
      },
    },
    receive(method, params, sessionId) {
      if (method === 'Inspector.targetCrashed' && !sessionId) fail(tabCrashed())
      events.emit(`${sessionId ?? ''}/${method}`, params)
    },
    fail,
  }
  return connection
}
