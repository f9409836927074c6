import { stat } from 'node:fs/promises'
import pLimit from 'p-limit'
import { UserError } from '../../engine/errors.ts'
import type { TruthOptions } from '../../engine/labels/truth.ts'
import { PAPER_SCHEME } from '../../engine/scheme/paper-scheme.ts'
import { isSameScheme, type Scheme } from '../../engine/scheme/scheme.ts'
import type { LabelledPage } from '../../engine/training/labelled-page.ts'
import type { Report } from '../../engine/training/progress.ts'
import { unlessMissing } from '../disk/durable.ts'
import { readOwnFile } from '../sources/own-file.ts'
import { isWorkspace } from '../workspace/format.ts'
import { describeDamage } from '../workspace/log-folder.ts'
import { Workspace } from '../workspace/workspace.ts'
import { type Capture, goldFolderPages, goldFolderScheme, type PageReader } from './gold-folder.ts'
import { pagesWithLabels, workspacePages } from './workspace-pages.ts'

export interface LabelSources extends TruthOptions {
  /** Workspaces and folders of gold files. */
  folders: string[]
  /** Of the gold folders' pages that declare none and are not UTF-8. */
  encoding?: string
  /** A file of one's own feature columns and edge terms, beside those that a workspace holds. */
  columns?: string
}

export interface LabelledPages {
  scheme: Scheme
  notes: string[]
  workspaces: Workspace[]
  /** The workspaces' pages that have labels, whether or not those count. */
  candidates: { page: string; name: string }[]
  /** Reads the pages that have labels, and keeps only what `reduce` makes of each. */
  read<Reduced>(reduce: (page: LabelledPage) => Reduced | Promise<Reduced>, report: Report): Promise<Reduced[]>
}

/** One page is laid out while another is reduced. */
export const PAGES_AT_ONCE = 2

/** `unstated` is the scheme of a folder that has no `scheme.json`. */
export async function openLabelledPages(
  sources: LabelSources,
  capture: Capture,
  unstated = PAPER_SCHEME,
): Promise<LabelledPages> {
  const notes: string[] = []
  let candidates: LabelledPages['candidates'] = []
  const workspaces: Workspace[] = []
  let readers: PageReader[] = []
  let common: Scheme | undefined
  for (const folder of new Set(sources.folders)) {
    if (!(await stat(folder).catch(unlessMissing))?.isDirectory()) throw new UserError(`There is no folder ${folder}.`)
    const workspace = (await isWorkspace(folder)) ? await Workspace.open(folder) : undefined
    const scheme = workspace?.scheme ?? (await goldFolderScheme(folder)) ?? unstated
    if (common && !isSameScheme(common, scheme))
      throw new UserError(`${folder} has other categories than ${sources.folders[0]}. Give sets of one scheme.`)
    common ??= scheme
    if (workspace) workspaces.push(workspace)
    notes.push(...(workspace?.damage.map(describeDamage) ?? []))
    if (workspace) candidates = candidates.concat(pagesWithLabels(workspace))
    readers = readers.concat(
      workspace ? workspacePages(workspace, sources) : await goldFolderPages(folder, scheme, capture, sources.encoding),
    )
  }
  const supply = sources.columns === undefined ? undefined : await readOwnFile(sources.columns, common ?? unstated)
  const supplied = (labelled: LabelledPage): LabelledPage => {
    const { id, set, name, page } = labelled
    const source = workspaces.find(({ folder }) => folder === set)?.page(id).source ?? name
    return supply ? { ...labelled, page: supply(page, { id, source }) } : labelled
  }
  return {
    scheme: common ?? unstated,
    notes,
    workspaces,
    candidates,
    async read(reduce, report) {
      const limit = pLimit(PAGES_AT_ONCE)
      const pages = await limit
        .map(readers, async (read, index) => {
          report(index / readers.length, `Reading page ${index + 1} of ${readers.length}`)
          const labelled = await read()
          return labelled ? [await reduce(supplied(labelled))] : []
        })
        .finally(limit.clearQueue)
      if (pages.some(({ length }) => length)) return pages.flat()
      const whose = sources.labeller === undefined ? '' : ` from ${sources.labeller}`
      const hint = sources.models
        ? ''
        : ' Model-labelled labels count only when asked for, and labels in dispute never do.'
      throw new UserError(`Too few labels: no page has any${whose}.${hint}`)
    },
  }
}
