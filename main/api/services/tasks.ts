import type { TaskState } from '../../tasks/tasks.ts'
import type { App } from '../app.ts'

export function createService(app: App) {
  return {
    list: (): TaskState[] => app.tasks.list(),
    outcome: (id: string): Promise<string | undefined> => app.tasks.outcome(id),
    cancel: (id: string): void => app.tasks.cancel(id),
  }
}
