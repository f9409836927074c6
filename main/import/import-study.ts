import { join } from 'node:path'
import { messageOf, UserError } from '../../engine/errors.ts'
import { layersOf } from '../../engine/labels/resolve.ts'
import { withPartial } from '../disk/partial.ts'
import type { InputFile } from '../sources/input-file.ts'
import { mergeWorkspace } from '../workspace/merge.ts'
import { unzipStudy } from '../workspace/study-file.ts'
import { Workspace } from '../workspace/workspace.ts'
import type { ImportRun } from './import-run.ts'

/** How many leaves have their label from an edit that is not among `known`, for each labeller and for gold. */
function leavesLabelledSince(workspace: Workspace, known: ReadonlySet<string>): number {
  let total = 0
  if (workspace.history.edits.length === known.size) return total
  for (const { id, leaves } of workspace.pages()) {
    const { gold, byLabeller } = layersOf(workspace.eventsOn(id), leaves)
    for (const layer of [gold, ...byLabeller.values()])
      total += layer.filter((label) => label && !label.implied && !known.has(label.id.replace(/\.\d+$/, ''))).length
  }
  return total
}

/** Merges another workspace in. `source` is what the user calls it. */
export async function importWorkspace(run: ImportRun, folder: string, source = folder): Promise<void> {
  const { signal, workspace } = run
  const other = await Workspace.open(folder)
  await workspace.refresh()
  const known = new Set(workspace.history.edits.map(({ id }) => id))
  const { pages, summary, problems } = await mergeWorkspace(workspace, other, {
    signal,
    onProgress: (done, total) => run.progress(source, { done, total }),
  })
  run.result.added += pages
  run.result.labels += leavesLabelledSince(workspace, known)
  run.problem('note', source, summary)
  for (const problem of problems) run.problem('failed', source, problem.replaceAll(folder, source))
}

export function importStudy(run: ImportRun, file: InputFile): Promise<void> {
  run.progress(file.path)
  // In the workspace, whose disk must have room for the study anyway.
  return withPartial(join(run.workspace.folder, 'study'), async (folder) => {
    await unzipStudy(file, folder, run.signal)
    await importWorkspace(run, folder, file.path).catch((error) => {
      if (error instanceof UserError) error.message = messageOf(error).replaceAll(folder, file.path)
      throw error
    })
  })
}
