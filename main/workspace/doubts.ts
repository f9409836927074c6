import { once } from 'node:events'
import { Worker } from 'node:worker_threads'
import pLimit from 'p-limit'
import { workerFile } from '../paths.ts'
import { chosenRanker, methodInUse, methodOn, rankerKey } from './analyses.ts'
import { isBlindPage } from './blind.ts'
import type { Workspace } from './workspace.ts'

const IDLE_MILLISECONDS = 5000

const inTurn = pLimit(1)
let running: { worker: Worker; key: string; idle?: NodeJS.Timeout } | undefined

function stop(): void {
  running?.worker.terminate()
  running = undefined
}

/** How unsure the chosen ranker is of each page that is not blind. It ranks on another thread, which ends when idle. */
export function measureDoubts(
  workspace: Workspace,
  ids: string[],
): Promise<{ rankerKey: string; doubts: Map<string, number> }> {
  return inTurn(async () => {
    const [chosen, ranker] = await Promise.all([rankerKey(workspace), chosenRanker(workspace)])
    const { folder } = workspace
    const inUse = methodInUse(workspace, workspace.preferences)
    clearTimeout(running?.idle)
    if (running?.key !== chosen + folder) stop()
    running ??= { worker: new Worker(workerFile('doubt'), { workerData: { folder, ranker } }), key: chosen + folder }
    try {
      const doubts = new Map<string, number>()
      for (const id of ids.filter((id) => !isBlindPage(workspace, id))) {
        // The worker fails softly on a page that cannot be read, and so does this.
        const onPage = await methodOn(workspace, id, inUse).catch(() => ({
          method: inUse,
          outside: null,
        }))
        const own = await workspace.predictions.readOwn(id, workspace.scheme).catch(() => undefined)
        running.worker.postMessage({ record: workspace.page(id), own, ...onPage })
        doubts.set(id, (await once(running.worker, 'message'))[0])
      }
      running.worker.unref()
      running.idle = setTimeout(stop, IDLE_MILLISECONDS).unref()
      return { rankerKey: chosen, doubts }
    } catch (error) {
      stop()
      throw error
    }
  })
}
