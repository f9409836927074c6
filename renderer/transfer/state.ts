import { create } from 'zustand'
import { isCancellation } from '../../engine/errors.ts'
import type { ImportOutcome } from '../../main/api/services/transfer.ts'
import type { ExportChoice } from '../../main/export/export.ts'
import type { ExportReport } from '../../main/export/export-job.ts'
import type { ImportRequest } from '../../main/import/import.ts'
import { api } from '../api/api.ts'
import { toast, toastError } from '../ui/toasts.tsx'

/** Some of the pages, such as those that are selected. */
export interface PageScope {
  name: 'selected' | 'listed'
  ids: string[]
}

/** Kept outside the dialogs, since the work goes on when they are closed. */
interface TransferState {
  open?: 'import' | 'export'
  draft: ImportRequest
  imported?: ImportOutcome
  choice: ExportChoice
  /** What the screen offers to export instead of all pages, narrowest first. */
  scopes: PageScope[]
  exported?: ExportReport & { out: string }
  error?: unknown
}

const EMPTY_DRAFT: ImportRequest = { sources: [], addresses: '' }

export const useTransfer = create<TransferState>(() => ({
  draft: EMPTY_DRAFT,
  choice: { format: 'jsonl' },
  scopes: [],
}))

export function changeDraft(change: Partial<ImportRequest>): void {
  useTransfer.setState(({ draft }) => ({ draft: { ...draft, ...change }, error: undefined }))
}

export function addSources(paths: string[]): void {
  changeDraft({ sources: [...new Set([...useTransfer.getState().draft.sources, ...paths])] })
}

export function openImport(paths: string[] = []): void {
  if (paths.length) startAfresh()
  addSources(paths)
  useTransfer.setState({ open: 'import' })
}

export function openExport(): void {
  useTransfer.setState({ open: 'export', error: undefined })
}

/** Puts the result of the last import away, and with it what was imported. */
export function startAfresh(): void {
  const { imported, draft } = useTransfer.getState()
  if (imported)
    useTransfer.setState({
      imported: undefined,
      draft: {
        ...draft,
        ...EMPTY_DRAFT,
        url: undefined,
        follow: undefined,
        encoding: undefined,
        predictions: undefined,
      },
    })
}

export function closeDialog(): void {
  if (useTransfer.getState().open === 'import') startAfresh()
  useTransfer.setState({ open: undefined, exported: undefined, error: undefined })
}

function fail(dialog: TransferState['open'], error: unknown): void {
  if (isCancellation(error)) return
  if (useTransfer.getState().open === dialog) useTransfer.setState({ error })
  else toastError(error)
}

export async function runImport(how: Pick<ImportRequest, 'afresh' | 'addCategories'>): Promise<void> {
  useTransfer.setState({ imported: undefined, error: undefined })
  try {
    const imported = await api.transfer.import({ ...useTransfer.getState().draft, ...how })
    useTransfer.setState({ imported })
    if (useTransfer.getState().open !== 'import') toast(imported.summary, { label: 'Show', run: () => openImport() })
  } catch (error) {
    fail('import', error)
  }
}

export async function runExport(choice: ExportChoice, out: string): Promise<void> {
  useTransfer.setState({ error: undefined })
  try {
    const report = await api.transfer.export({ ...choice, out })
    useTransfer.setState({ exported: { ...report, out } })
    if (useTransfer.getState().open !== 'export') toast(report.summary, { label: 'Show', run: openExport })
  } catch (error) {
    fail('export', error)
  }
}
