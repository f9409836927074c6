import type { ProtocolMapping } from 'devtools-protocol/types/protocol-mapping.js'
import type { Logins } from '../fetch/logins.ts'

type Commands = ProtocolMapping.Commands
type Events = ProtocolMapping.Events

export type DevToolsCommand = keyof Commands
export type Params<C extends DevToolsCommand> = Commands[C]['paramsType'][0]
export type CommandResult<C extends DevToolsCommand> = Commands[C]['returnType']

/** The DevTools protocol on one target: a tab, or a frame that lives in another process. */
export interface DevToolsSession {
  /** Rejects when the time limit passes, or when the target crashes or closes. */
  send<C extends DevToolsCommand>(command: C, params?: Params<C>, seconds?: number): Promise<CommandResult<C>>
  /** Returns the function that stops listening. */
  on<E extends keyof Events>(event: E, listener: (params: Events[E][0]) => void): () => void
  /** The session of a target that `Target.setAutoAttach` attached in flat mode. */
  child(sessionId: string): DevToolsSession
}

export interface Tab extends DevToolsSession {
  /** Why the tab can no longer be used, once it has crashed or closed. */
  readonly failure: Error | undefined
  /** How long a page may take to load. */
  loadSeconds: number
  /** Waits for `work`, but rejects with the message `late` after so many seconds, or as soon as the tab fails. */
  within<T>(work: Promise<T>, seconds: number, late: string): Promise<T>
  close(): Promise<void>
}

/**
 * `saved` tabs reach no network at all. `live` tabs reach the web, and keep their cookies in memory only. So do
 * `personal` ones, which check the personal web and share no cookie with the others.
 */
export type TabKind = 'saved' | 'live' | 'personal'

/** What a host supplies: blank, hidden tabs. */
export interface Browser {
  /** Those that its live tabs have. */
  logins?: Logins
  openTab(kind: TabKind): Promise<Tab>
  /** Throws a UserError that says what to do if this browser must not visit the address. */
  checkAddress(url: string): void
  close(): Promise<void>
}
