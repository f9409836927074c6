import { EventEmitter } from 'node:events'
import { setImmediate } from 'node:timers/promises'
import { createStore } from 'zustand/vanilla'
import { App } from '../../main/api/app.ts'
import { decode, encode } from '../../main/api/protocol.ts'
import { createService as labelService } from '../../main/api/services/label.ts'
import { createService as workspaceService } from '../../main/api/services/workspace.ts'
import { startLabelling } from '../../renderer/screens/label/work/labelling.ts'
import { Shell } from '../../renderer/shell/shell.ts'
import { Mirror } from '../../renderer/store/mirror.ts'
import { NO_FILTER, queueOf } from '../../renderer/store/page-filter.ts'

export const BROKEN = 'The disk is away.'

/** The real services, without a host. */
export function startMain(workspace) {
  const app = new App({ browser: { close() {} } } as never, undefined as never, workspace)
  return { app, services: { label: labelService(app), workspace: workspaceService(app) } }
}

const carried = (value) => decode(encode(value))

/**
 * The objects behind a window's Label screen, on a pipe and a clock that move only when the test says so. Main may take
 * calls in any order; what it sends arrives in order, as on a socket.
 */
export class PipedWindow {
  /** Those that main has yet to take. */
  calls = []
  /** Replies and events that have yet to arrive. */
  incoming = []
  timers = new Set()
  toasts = []
  wantsReload = false
  shell = new Shell()
  view = createStore(() => ({ off: [] }))

  /** `storage` is what outlasts a reload. */
  constructor({ app, services }, storage = new Map()) {
    const events = new EventEmitter()
    const onEvent = (event, listener) => {
      events.on(event, listener)
      return () => events.off(event, listener)
    }
    const remote = (service) =>
      Object.fromEntries(
        Object.entries(service).map(([name, method]) => [
          name,
          (...args) =>
            new Promise((resolve, reject) => this.calls.push({ name, method, args: carried(args), resolve, reject })),
        ]),
      )
    const api = { label: remote(services.label), workspace: remote(services.workspace) }
    const clock = {
      now: () => 0,
      after: (_, act) => {
        this.timers.add(act)
        return () => this.timers.delete(act)
      },
    }
    const write = (rows) => rows.map((row) => storage.set(row.id, row))
    this.close = app.listen((event, payload) => this.incoming.push(() => events.emit(event, payload)))
    this.mirror = new Mirror({ api, onEvent, clock, storage: { read: async () => [...storage.values()], write } })
    const queue = () => {
      const { info, rows } = this.mirror.state.getState()
      return info && rows ? queueOf([...rows.values()], NO_FILTER, info.preferences, new Map()) : []
    }
    const toast = (message, action) => this.toasts.push({ message, action })
    const reload = () => {
      this.wantsReload = true
    }
    const { shell, mirror, view } = this
    const needs = { api, onEvent, clock, shell, mirror, view, queue, toast, toastError: toast, reload }
    Object.assign(this, startLabelling(needs))
  }

  get isQuiet() {
    return !this.calls.length && !this.incoming.length
  }

  show(pageId) {
    this.shell.show({ pageId })
    this.session.follow()
    this.trail.follow()
  }

  /** Main takes a call. It may fail `before` or `after` it has taken effect. */
  async serve(at = 0, failure = undefined) {
    const [{ method, args, resolve, reject }] = this.calls.splice(at, 1)
    try {
      const result = failure === 'before' ? undefined : carried(await method(...args))
      if (failure) throw new Error(BROKEN)
      this.incoming.push(() => resolve(result))
    } catch (error) {
      this.incoming.push(() => reject(error))
    }
  }

  async receive() {
    this.incoming.shift()()
    await setImmediate()
  }

  /** Every timer that is set goes off. */
  async wait() {
    for (const act of [...this.timers]) if (this.timers.delete(act)) act()
    await setImmediate()
  }

  /** Lets all traffic through. `failureOf` tells how a call fails, by its name. */
  async settle(failureOf = () => undefined) {
    await setImmediate()
    while (!this.isQuiet) await (this.incoming.length ? this.receive() : this.serve(0, failureOf(this.calls[0].name)))
  }
}
