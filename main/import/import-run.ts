import { withoutCredentials } from '../../engine/page/credentials.ts'
import type { Snapshot } from '../../engine/page/page.ts'
import { count } from '../../engine/wording.ts'
import type { Capturer } from '../browser/capturer.ts'
import type { Task } from '../tasks/tasks.ts'
import type { AddOptions } from '../workspace/page-store.ts'
import type { Workspace } from '../workspace/workspace.ts'

export interface ImportProblem {
  /** A page or file that failed, a label that found no place, or something left out that is no fault. */
  kind: 'failed' | 'unresolved' | 'duplicate' | 'removed' | 'note'
  source: string
  message: string
}

export interface ImportResult {
  added: number
  /** The first pages that were added or found to be there, by id. */
  pages: string[]
  /** Pages that an earlier, unfinished run of the same import brought in. */
  resumed: number
  /** Leaves that got a label, as Pages counts them: once for each labeller, and for gold. */
  labels: number
  /** Pages that were given outside predictions, if that is what was imported. */
  predicted?: number
  /** Pages that were marked as finished. */
  finished: number
  /** Categories that labels use and the scheme lacks. Those labels are unresolved. */
  unknownCategories: string[]
  addedCategories: string[]
  counts: Record<ImportProblem['kind'], number>
  /** The first of each kind; `counts` has their full number. */
  problems: ImportProblem[]
  cancelled: boolean
}

const LISTED_PER_KIND = 2000

export const HOW_TO_RESTORE = 'To restore it, choose the status Removed on the Pages screen.'

export function summariseImport(result: ImportResult): string {
  const { added, resumed, labels, finished, addedCategories, counts, cancelled } = result
  const parts = [
    result.predicted !== undefined && `Predictions for ${count(result.predicted, 'page')} added`,
    (added || (!labels && result.predicted === undefined)) && `${count(added, 'page')} added`,
    labels && `${count(labels, 'leaf', 'leaves')} labelled`,
    addedCategories.length && `${count(addedCategories.length, 'category', 'categories')} added`,
    finished && `${count(finished, 'page')} marked as finished`,
    resumed && `${resumed.toLocaleString('en')} imported before`,
    counts.duplicate && count(counts.duplicate, 'duplicate'),
    counts.removed && `${counts.removed.toLocaleString('en')} left removed`,
    counts.failed && `${counts.failed.toLocaleString('en')} failed`,
    counts.unresolved && `${counts.unresolved.toLocaleString('en')} unresolved`,
  ]
  return `${cancelled ? 'Stopped: ' : ''}${parts.filter(Boolean).join(', ')}.`
}

export function describeUnknownCategories(names: string[]): string {
  return `The scheme lacks ${count(names.length, 'category', 'categories')}, whose labels were not imported: ${names.map((name) => `“${name}”`).join(', ')}.`
}

/** What the parts of one import share. */
export class ImportRun {
  readonly signal: AbortSignal
  readonly result: ImportResult = {
    added: 0,
    pages: [],
    resumed: 0,
    labels: 0,
    finished: 0,
    unknownCategories: [],
    addedCategories: [],
    counts: { failed: 0, unresolved: 0, duplicate: 0, removed: 0, note: 0 },
    problems: [],
    cancelled: false,
  }
  /** How many pages there are, once that is known. */
  total: number | undefined

  constructor(
    readonly workspace: Workspace,
    readonly capturer: Capturer,
    private readonly task: Task,
    private readonly onProblem?: (problem: ImportProblem) => void,
  ) {
    this.signal = task.signal
  }

  found(page: string, isNew: boolean): void {
    if (isNew) this.result.added++
    if (this.result.pages.length < LISTED_PER_KIND) this.result.pages.push(page)
  }

  /** Adds a page unless it is there already, and returns its id. One that was removed stays removed. */
  async add(snapshot: Snapshot, name: string, options: AddOptions): Promise<string> {
    const { record, duplicate } = await this.workspace.addPage(snapshot, { ...options, keepRemoved: true })
    if (this.workspace.history.isRemoved(record.id)) {
      this.problem('removed', name, `It was removed from the workspace, and stays so. ${HOW_TO_RESTORE}`)
      return record.id
    }
    if (duplicate) this.problem('duplicate', name, `The workspace has it already, from ${record.source}.`)
    else for (const note of snapshot.notes ?? []) this.problem('note', name, note)
    this.found(record.id, !duplicate)
    return record.id
  }

  problem(kind: ImportProblem['kind'], source: string, message: string): void {
    const problem = { kind, source: withoutCredentials(source), message: withoutCredentials(message) }
    if (this.result.counts[kind]++ < LISTED_PER_KIND) this.result.problems.push(problem)
    this.onProblem?.(problem)
  }

  /** `part` is the progress of a step that counts its own pages. */
  progress(detail: string, part?: { done: number; total: number }): void {
    const { added, resumed, counts } = this.result
    const done = added + resumed + counts.duplicate + counts.removed + counts.failed
    this.task.report({
      done,
      total: this.total && Math.max(this.total, done),
      ...part,
      detail: withoutCredentials(detail),
    })
  }
}
