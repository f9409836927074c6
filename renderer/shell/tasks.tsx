import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import { create } from 'zustand'
import type { TaskState } from '../../main/tasks/tasks.ts'
import { api, onEvent } from '../api/api.ts'
import { IconButton } from '../ui/button.tsx'
import { ProgressBar } from '../ui/states.tsx'
import { toast, toastError } from '../ui/toasts.tsx'

const useTasks = create<{ tasks: TaskState[] }>(() => ({ tasks: [] }))

/** The ids of the running tasks. They outlast a reload, during which a task may end. */
const RUNNING_KEY = 'running tasks'
const beforeReload: string[] = JSON.parse(sessionStorage.getItem(RUNNING_KEY) ?? '[]')

function setTasks(tasks: TaskState[]): void {
  useTasks.setState({ tasks })
  sessionStorage.setItem(RUNNING_KEY, JSON.stringify(tasks.map(({ id }) => id)))
}

onEvent('tasksChanged', setTasks)
api.tasks.list().then((tasks) => {
  setTasks(tasks)
  // No call of this window waits for these, so nothing else would tell how they end.
  for (const id of new Set([...beforeReload, ...tasks.map((task) => task.id)]))
    api.tasks.outcome(id).then((summary) => summary && toast(summary), toastError)
})

/** The progress of `app.tasks.run(id, …)`, while it runs. */
export function useTask(id: string): TaskState | undefined {
  return useTasks(({ tasks }) => tasks.find((task) => task.id === id))
}

export function RunningTasks(): ReactNode {
  return useTasks().tasks.map(({ id, title, done, total, detail }) => (
    <div key={id} className="status-task row" title={detail}>
      <span className="truncate">{title}</span>
      <ProgressBar label={title} done={done} total={total} />
      <IconButton icon={X} label={`Cancel: ${title}`} onClick={() => api.tasks.cancel(id)} />
    </div>
  ))
}
