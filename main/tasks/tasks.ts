import { UserError } from '../../engine/errors.ts'

export interface Progress {
  done?: number
  /** Left out while it is unknown. */
  total?: number
  detail?: string
}

export interface TaskState extends Progress {
  id: string
  title: string
}

export interface Task {
  signal: AbortSignal
  /** May be called as often as is handy. */
  report(progress: Progress): void
}

const REPORT_MILLISECONDS = 100

/** Long work that the status bar shows, and can cancel, whichever screen is open. */
export class Tasks {
  private readonly running = new Map<
    string,
    { state: TaskState; controller: AbortController; ended: Promise<unknown> }
  >()
  private readonly outcomes = new Map<string, Promise<string>>()
  private timer: NodeJS.Timeout | undefined

  constructor(private readonly onChange: (states: TaskState[]) => void) {}

  /** One task of an id runs at a time. Work that throws after it was cancelled rejects with an AbortError. */
  async run<T>(id: string, title: string, work: (task: Task) => Promise<T>): Promise<T> {
    const earlier = this.running.get(id)
    if (earlier) throw new UserError(`“${earlier.state.title}” is still going on. Wait for it, or cancel it.`)
    const state: TaskState = { id, title }
    const controller = new AbortController()
    const report = (progress: Progress): void => {
      Object.assign(state, progress)
      this.timer ??= setTimeout(() => this.announce(), REPORT_MILLISECONDS)
    }
    const ended = Promise.resolve().then(() => work({ signal: controller.signal, report }))
    this.running.set(id, { state, controller, ended })
    this.announce()
    const result = ended.catch((error) => Promise.reject(controller.signal.aborted ? controller.signal.reason : error))
    const outcome = result.then((value) => (value as { summary?: string })?.summary ?? `“${title}” has ended.`)
    this.outcomes.set(id, outcome)
    outcome.catch(() => {})
    try {
      return await result
    } finally {
      this.running.delete(id)
      this.announce()
    }
  }

  /** How the latest task of an id ends, for a window that did not start it: its result's `summary`, or its failure. */
  async outcome(id: string): Promise<string | undefined> {
    return this.outcomes.get(id)
  }

  list(): TaskState[] {
    return [...this.running.values()].map(({ state }) => state)
  }

  cancel(id: string): void {
    this.running.get(id)?.controller.abort()
  }

  /** Resolves once they have all stopped. */
  async cancelAll(): Promise<void> {
    const tasks = [...this.running.values()]
    for (const { controller } of tasks) controller.abort()
    await Promise.allSettled(tasks.map(({ ended }) => ended))
    this.outcomes.clear()
  }

  private announce(): void {
    clearTimeout(this.timer)
    this.timer = undefined
    this.onChange(this.list())
  }
}
