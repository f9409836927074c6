import { type ReactNode, useEffect } from 'react'
import { useDrop } from '../files/drop.tsx'
import { useCommands } from '../shell/commands.ts'
import { useTask } from '../shell/tasks.tsx'
import { ExportDialog } from './export-dialog.tsx'
import { ImportDialog } from './import-dialog.tsx'
import { openExport, openImport, startAfresh, useTransfer } from './state.ts'
import './transfer.css'

export default function Transfer(): ReactNode {
  const open = useTransfer(({ open }) => open)
  useCommands([
    { id: 'import', title: 'Import pages or labels…', group: 'File', keys: 'mod+i', run: () => openImport() },
    { id: 'export', title: 'Export…', group: 'File', keys: 'mod+e', run: openExport },
  ])
  // An import that another window starts outdates this one's report.
  const isImporting = useTask('import') !== undefined
  useEffect(() => {
    if (isImporting) startAfresh()
  }, [isImporting])
  useDrop('Drop to import', openImport, { fallback: true })
  if (open === 'import') return <ImportDialog />
  return open === 'export' ? <ExportDialog /> : null
}
