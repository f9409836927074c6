import { count } from '../../../engine/wording.ts'
import { type ExportChoice, exportWorkspace, pagesToExport } from '../../export/export.ts'
import type { ExportReport } from '../../export/export-job.ts'
import { type ImportRequest, importInto } from '../../import/import.ts'
import { forgetImport, type UnfinishedImport, unfinishedImports } from '../../import/import-journal.ts'
import { type ImportResult, ImportRun, summariseImport } from '../../import/import-run.ts'
import { chosenRanker } from '../../workspace/analyses.ts'
import type { App } from '../app.ts'

export type ImportOutcome = ImportResult & { summary: string }

export function createService(app: App) {
  return {
    /** A cancelled import resolves too, with what it had done. */
    import: (request: ImportRequest): Promise<ImportOutcome> =>
      app.tasks.run('import', 'Importing', async (task) => {
        // A command may have added the pages that these labels belong to a moment ago.
        await app.workspace.refresh()
        const result = await importInto(new ImportRun(app.workspace, app.capturer(), task), request)
        return { ...result, summary: summariseImport(result) }
      }),

    unfinishedImports: (): Promise<UnfinishedImport[]> => unfinishedImports(app.workspace),

    forgetImport: (id: string): Promise<void> => forgetImport(app.workspace, id),

    previewExport(choice: ExportChoice): { pages: number; among: number; modelLabelled: number } {
      const { chosen, modelLabelled } = pagesToExport(app.workspace, choice)
      return { pages: chosen.length, among: (choice.pages ?? app.workspace.pages()).length, modelLabelled }
    },

    export: (request: ExportChoice & { out: string }): Promise<ExportReport & { summary: string }> =>
      app.tasks.run('export', 'Exporting', async (task) => {
        const { workspace } = app
        await workspace.refresh()
        const report = await exportWorkspace(workspace, request, {
          ...task,
          ranker: await chosenRanker(workspace),
          capturer: app.capturer(),
        })
        const failed = report.failures.length ? `, with ${count(report.failures.length, 'failure')}` : ''
        return {
          ...report,
          summary: `Exported ${report.pages ? count(report.pages, 'page') : 'the categories'}${failed}.`,
        }
      }),
  }
}
