import { count } from '../../engine/wording.ts'
import { withPartial } from '../disk/partial.ts'
import { writeWhole } from '../disk/whole.ts'
import type { Task } from '../tasks/tasks.ts'
import { describeDamage } from '../workspace/log-folder.ts'
import { mergeWorkspace } from '../workspace/merge.ts'
import { zipStudy } from '../workspace/study-file.ts'
import { Workspace } from '../workspace/workspace.ts'
import type { ExportReport } from './export-job.ts'

/** Zips a fresh merge and not the folder itself, so it holds all that copies share, without credentials or stray files. */
export async function exportStudy(workspace: Workspace, out: string, { signal, report }: Task): Promise<ExportReport> {
  const result: ExportReport = { pages: 0, notes: workspace.damage.map(describeDamage), failures: [] }
  const { history, store } = workspace
  const removed = [...store.records.keys()].filter((id) => history.isRemoved(id) && !history.successorOf(id)).length
  await writeWhole(out, 'file', (path) =>
    withPartial(path, async (folder) => {
      const copy = await Workspace.open(folder, { create: true })
      const { pages, problems } = await mergeWorkspace(copy, workspace, {
        withoutRemoved: true,
        signal,
        onProgress: (done, total) => report({ done, total, detail: 'Gathering the pages' }),
      })
      result.pages = pages
      result.failures = problems.filter((problem) => !result.notes.includes(problem))
      report({ done: pages, total: pages, detail: 'Writing the zip' })
      await zipStudy(folder, path, signal)
    }),
  )
  if (removed) result.notes.push(`Left out, with their labels: ${count(removed, 'removed page')}.`)
  return result
}
