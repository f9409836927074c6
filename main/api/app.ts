import { LRUCache } from 'lru-cache'
import { PAGE_LIMITS } from '../../engine/page/limits.ts'
import type { Capturer } from '../browser/capturer.ts'
import { loggedIn } from '../browser/logged-in.ts'
import type { Browser } from '../browser/tab.ts'
import { userLogins } from '../fetch/logins.ts'
import { Tasks } from '../tasks/tasks.ts'
import type { Workspace } from '../workspace/workspace.ts'
import type { Emit, Events } from './events.ts'
import type { Host } from './host.ts'

type Listener = (event: keyof Events, payload: unknown) => void

/** What the services of one launch share. */
export class App {
  readonly emit: Emit = (event, payload) => {
    for (const listener of this.listeners) listener(event, payload)
  }
  readonly tasks = new Tasks((states) => this.emit('tasksChanged', states))

  private readonly listeners = new Set<Listener>()
  private readonly closers: (() => unknown)[] = []
  private isClosed = false
  private readonly lentFiles = new LRUCache<string, Uint8Array>({
    maxSize: PAGE_LIMITS.resourceBytes + PAGE_LIMITS.htmlBytes,
    sizeCalculation: (bytes) => bytes.length + 1,
  })

  constructor(
    readonly host: Host,
    private readonly sharedCapturer: Capturer,
    private current: Workspace,
  ) {}

  /** The user may open another at any time, so ask again rather than keep it. */
  get workspace(): Workspace {
    return this.current
  }

  /** Cancels running tasks, and every window loads afresh. */
  async setWorkspace(workspace: Workspace): Promise<void> {
    await this.tasks.cancelAll()
    this.current = workspace
    this.emit('workspaceSwitched', { folder: workspace.folder })
  }

  browser(): Browser {
    return loggedIn(this.host.browser, userLogins.browse)
  }

  capturer(): Capturer {
    return this.sharedCapturer
  }

  /** Lets the window show a frozen copy that is in no workspace, until newer ones push it out. */
  lendFiles(files: Map<string, Uint8Array>): void {
    for (const [name, bytes] of files) this.lentFiles.set(name, bytes)
  }

  dropLentFiles(): void {
    this.lentFiles.clear()
  }

  lentFile(name: string): Uint8Array | undefined {
    return this.lentFiles.get(name)
  }

  /** Hears every event that the windows do. Returns the function that stops listening. */
  listen(listener: Listener): () => void {
    this.listeners.add(listener)
    return () => this.listeners.delete(listener)
  }

  /** Runs before the browser closes and the process ends. */
  onClose(close: () => unknown): void {
    // A service that was still loading at the end must not leave a thread that keeps the process alive.
    if (this.isClosed) Promise.allSettled([Promise.resolve().then(close)])
    else this.closers.push(close)
  }

  async close(): Promise<void> {
    await this.tasks.cancelAll()
    this.isClosed = true
    await Promise.allSettled(this.closers.map(async (close) => close()))
    await this.host.browser.close()
  }
}
