import type { TaskState } from '../tasks/tasks.ts'

/**
 * What main tells every window, by name. A service declares its own events beside its methods:
 *
 *     declare module '../events.ts' {
 *       interface Events { labelsChanged: { pageId: string } }
 *     }
 */
export interface Events {
  /** Another workspace is open now. */
  workspaceSwitched: { folder: string }
  tasksChanged: TaskState[]
}

export type Emit = <E extends keyof Events>(event: E, payload: Events[E]) => void
