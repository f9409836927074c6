import { setTimeout } from 'node:timers/promises'
import type { LabelEvent, Stamped } from '../../engine/labels/events.ts'
import { meaningOf } from '../../engine/labels/scheme-state.ts'
import { type LabelSummary, summarise } from '../../engine/labels/summary.ts'
import manifest from '../../package.json' with { type: 'json' }
import { hashOf } from '../hash.ts'
import type { PageRecord } from './page-store.ts'
import type { Workspace } from './workspace.ts'

/** A page as the window lists it. */
export interface PageRow extends Omit<PageRecord, 'fingerprint' | 'capture' | 'listing'>, LabelSummary {
  removed: boolean
  successor?: string
  /** Changes whenever the row would, so that the window can keep rows between launches. */
  stamp: string
}

/** Every stamp starts with this. Raise the last number when rows change shape within a release. */
export const ROW_FORMAT = `${manifest.version}/2 `

function stampOf({ history, scheme }: Workspace, { id, capture, time }: PageRecord): string {
  const edits = history.editsOn(id).map((edit) => edit.id + history.authorOf(edit).name)
  return ROW_FORMAT + hashOf([capture, time, meaningOf(scheme), ...edits].join(), 12)
}

function rowOf(workspace: Workspace, record: PageRecord, stamp: string): PageRow {
  const { fingerprint, capture, listing, ...shown } = record
  const { id, leaves } = record
  const summary = summarise(workspace.eventsOn(id), leaves, workspace.scheme)
  const removed = workspace.history.isRemoved(id)
  return { ...shown, ...summary, removed, successor: workspace.history.successorOf(id), stamp }
}

/** Calls from the window get their turn this often while thousands of rows are made. */
const SLICE_MILLISECONDS = 8

/** How to bring rows up to date that have these stamps, by id: for some pages, or else for all. */
export async function rowChanges(
  workspace: Workspace,
  stamps: ReadonlyMap<string, string | undefined>,
  all: boolean,
): Promise<{ rows: PageRow[]; gone: string[] }> {
  const { records } = workspace.store
  const rows: PageRow[] = []
  let sliceStart = performance.now()
  for (const id of [...(all ? records : stamps).keys()]) {
    const record = records.get(id)
    const stamp = record && stampOf(workspace, record)
    if (record && stamp && stamp !== stamps.get(id)) rows.push(rowOf(workspace, record, stamp))
    if (performance.now() - sliceStart > SLICE_MILLISECONDS) {
      await setTimeout(1)
      sliceStart = performance.now()
    }
  }
  return { rows, gone: [...stamps.keys()].filter((id) => !records.has(id)) }
}

/** Labels whose page is not in the workspace, as when a colleague sent their log without their pages. */
export function orphansOf(workspace: Workspace): Stamped<LabelEvent>[] {
  return workspace.history
    .pages()
    .filter((id) => !workspace.store.records.has(id))
    .flatMap((id) => workspace.eventsOn(id).filter((event) => event.type === 'label'))
}
