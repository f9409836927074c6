import { setImmediate } from 'node:timers/promises'
import { MachineError, messageOf, UserError } from '../../engine/errors.ts'
import type { Stamp } from '../../engine/formats/exported-page.ts'
import { EXPORT_FORMATS, type ExportFormat } from '../../engine/formats/formats.ts'
import { type TruthOptions, truthLayer } from '../../engine/labels/truth.ts'
import type { Ranker } from '../../engine/methods/rank.ts'
import { schemeOf } from '../../engine/model/model.ts'
import { namesOf, sharesCategories } from '../../engine/scheme/scheme.ts'
import { count } from '../../engine/wording.ts'
import type { Capturer } from '../browser/capturer.ts'
import { screenshotFrozen } from '../browser/screenshot.ts'
import { writeWhole } from '../disk/whole.ts'
import { isSystemError } from '../system-error.ts'
import type { Task } from '../tasks/tasks.ts'
import { describeDamage } from '../workspace/log-folder.ts'
import type { PageRecord } from '../workspace/page-store.ts'
import type { Workspace } from '../workspace/workspace.ts'
import { type ExportJob, type ExportReport, prettyJson, type Writer, writeInto } from './export-job.ts'
import { exportStudy } from './export-study.ts'
import { exportedPage, factsOf, layersOn } from './exported-pages.ts'
import {
  writeJsonLines,
  writeLabelStudio,
  writeLabelStudioConfig,
  writeScheme,
  writeWebAnnotations,
} from './label-writers.ts'
import { writeCoco, writeFathom, writeWebis } from './page-writers.ts'
import { stampOf } from './stamp.ts'
import { writeArff, writeCsv, writeHuggingFace, writeParquet } from './table-writers.ts'

const WRITERS: Record<Exclude<ExportFormat, 'study'>, Writer> = {
  jsonl: writeJsonLines,
  csv: writeCsv,
  parquet: writeParquet,
  arff: writeArff,
  coco: writeCoco,
  'label-studio': writeLabelStudio,
  'label-studio-config': writeLabelStudioConfig,
  'web-annotation': writeWebAnnotations,
  webis: writeWebis,
  fathom: writeFathom,
  'hugging-face': writeHuggingFace,
  scheme: writeScheme,
}

const PREDICTING: ExportFormat[] = ['jsonl', 'csv', 'parquet', 'arff', 'label-studio', 'hugging-face']

export interface ExportChoice extends TruthOptions {
  format: ExportFormat
  /** Takes pages without labels too. */
  allPages?: boolean
  /** Only these pages, by id. */
  pages?: string[]
}

/** The pages that an export would hold, and how many it leaves out because only a model labelled them. */
export function pagesToExport(
  workspace: Workspace,
  choice: ExportChoice,
): { chosen: { record: PageRecord; labelled: boolean }[]; modelLabelled: number } {
  const { format, labeller, allPages, pages } = choice
  if (format === 'study') {
    if (labeller !== undefined || pages)
      throw new UserError('A study holds every page and everyone’s labels. For a part of them, choose another format.')
    return { chosen: workspace.pages().map((record) => ({ record, labelled: true })), modelLabelled: 0 }
  }
  const names = workspace.history.labellers().map(({ name }) => name)
  if (labeller !== undefined && !names.includes(labeller)) {
    throw new UserError(`The workspace has no labeller "${labeller}". It has: ${names.join(', ') || 'none'}.`)
  }
  let modelLabelled = 0
  if (EXPORT_FORMATS[format].labels === 'none') return { chosen: [], modelLabelled }
  const candidates = (pages?.map((id) => workspace.page(id)) ?? workspace.pages()).map((record) => {
    const layers = layersOn(workspace, record, labeller)
    const counted =
      EXPORT_FORMATS[format].labels === 'all'
        ? [layers.gold, ...layers.byLabeller.values()]
        : [truthLayer(layers, choice)]
    const labelled = counted.some((layer) => layer.some(Boolean))
    if (!labelled && truthLayer(layers, { models: true }).some(Boolean)) modelLabelled++
    return { record, labelled }
  })
  return { chosen: candidates.filter(({ labelled }) => labelled || allPages), modelLabelled }
}

function describeLabels({ labeller, models }: TruthOptions): string {
  if (labeller !== undefined) return `those of ${labeller}`
  return `gold, else what the people who labelled agree on${models ? ', else model-labelled' : ''}`
}

export async function exportWorkspace(
  workspace: Workspace,
  request: ExportChoice & { out: string },
  { ranker: given, capturer, signal, report }: Task & { ranker: Ranker; capturer: Capturer },
): Promise<ExportReport> {
  const { scheme } = workspace
  const ranker = { ...given, scheme }
  const { chosen, modelLabelled } = pagesToExport(workspace, request)
  const { format } = request
  if (format === 'study') return exportStudy(workspace, request.out, { signal, report })
  const result: ExportReport = { pages: 0, notes: workspace.damage.map(describeDamage), failures: [] }
  if (modelLabelled) {
    result.notes.push(
      `The labels of ${count(modelLabelled, 'page')} are model-labelled, and are left out unless you ask for them.`,
    )
  }
  if (chosen.length === 0 && EXPORT_FORMATS[request.format].labels !== 'none')
    throw new UserError(['There is no labelled page to export.', ...result.notes].join(' '))
  const stamp: Stamp = { ...stampOf(ranker), labels: describeLabels(request), scheme }
  let older = 0
  const written: PageRecord[] = []
  const nameOf = ({ title, url, source }: Pick<PageRecord, 'title' | 'url' | 'source'>): string =>
    title || url || source

  const job: Omit<ExportJob, 'path'> = {
    stamp,
    listed: chosen.map(({ record, labelled }) => ({ ...factsOf(record), labelled })),
    snapshot: ({ facts }) => workspace.readSnapshot(facts.id),
    screenshot: ({ facts }) =>
      capturer.withSavedTab(
        async (tab) => screenshotFrozen(tab, await workspace.readSnapshot(facts.id)),
        workspace.page(facts.id).viewport,
      ),
    note: ({ facts }, message) => result.notes.push(`${nameOf(facts)}: ${message}`),
    async eachPage(write) {
      for (const [done, { record }] of chosen.entries()) {
        report({ done, total: chosen.length, detail: nameOf(record) })
        await setImmediate(undefined, { signal })
        try {
          const page = await exportedPage(workspace, record, ranker, request)
          await write(page, done + 1)
          if (page.finished.some(({ among }) => among && namesOf(scheme).some((name) => !among.includes(name)))) older++
          written.push(record)
        } catch (error) {
          // A full disk or a missing browser would fail every other page too, and may have left half a record.
          if (isSystemError(error) || error instanceof MachineError) throw error
          result.failures.push(`${nameOf(record)}: ${messageOf(error)}`)
        }
      }
      if (written.length === 0) throw new UserError(`No page could be exported. ${result.failures[0]}`)
    },
  }

  const isFolder = EXPORT_FORMATS[request.format].extension === undefined
  await writeWhole(request.out, isFolder ? 'folder' : 'file', async (path) => {
    await WRITERS[format]({ ...job, path })
    if (!isFolder) return
    await writeInto(path, ['scheme.json'], prettyJson(scheme))
    await writeInto(path, ['pagewalk.json'], prettyJson({ ...stamp, pages: written.map(factsOf) }))
  })
  if (older && EXPORT_FORMATS[request.format].labels === 'one')
    result.notes.push(`Finished before a category was added, so the labels say nothing of it: ${count(older, 'page')}.`)
  if (PREDICTING.includes(request.format) && !sharesCategories(schemeOf(ranker.model), scheme))
    result.notes.push(
      'The model knows none of these categories, so its predictions say nothing. Choose one that was trained on them.',
    )
  return { ...result, pages: written.length }
}
