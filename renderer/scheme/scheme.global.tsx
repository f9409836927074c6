import { type ReactNode, useState } from 'react'
import { useCommands } from '../shell/commands.ts'
import { CategoriesDialog } from './categories-dialog.tsx'
import './scheme.css'

export default function SchemeDialogs(): ReactNode {
  const [dialog, setDialog] = useState<ReactNode>()
  const close = (): void => setDialog(undefined)

  async function openNew(): Promise<void> {
    // Loaded late, as it brings the validator with it.
    const { NewWorkspaceDialog } = await import('./new-workspace-dialog.tsx')
    setDialog(<NewWorkspaceDialog onClose={close} />)
  }

  useCommands([
    { id: 'workspace.new', title: 'New workspace…', group: 'File', run: openNew },
    {
      id: 'workspace.categories',
      title: 'Categories…',
      group: 'Edit',
      run: () => setDialog(<CategoriesDialog onClose={close} />),
    },
  ])
  return dialog
}
